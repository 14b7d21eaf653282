--  The body of Ada.Exceptions for the device, on ../prelude/exceptions.cuh.
--
--  A child can see the parent's private types, and it need not follow the
--  parent's spec from one GNAT to the next. Each subprogram takes the link
--  name of the one that it stands for.
--
--  All are for the device alone, and none waits for another thread. "The
--  current exception" is the latest that the calling thread has raised.

private package Ada.Exceptions.Device is
   pragma Preelaborate;

   None : constant Exception_Occurrence :=
     (Msg => (others => ' '), Machine_Occurrence => System.Null_Address,
      Tracebacks => (others => System.Null_Address), others => <>)
   with Export, External_Name => "ada__exceptions__null_occurrence";
   --  Null_Occurrence.

   function Name_Of_Id (Id : Exception_Id) return String
   with Export, External_Name => "ada__exceptions__exception_name";
   --  Exception_Name: the full name, in capitals. Raises Constraint_Error for
   --  Null_Id.

   function Name (X : Exception_Occurrence) return String
   with Export, External_Name => "ada__exceptions__exception_name__2";
   --  The same for the exception of X. Raises Constraint_Error for
   --  Null_Occurrence.

   function Wide_Name_Of_Id (Id : Exception_Id) return Wide_String
   with Export, External_Name => "ada__exceptions__wide_exception_name";

   function Wide_Name (X : Exception_Occurrence) return Wide_String
   with Export, External_Name => "ada__exceptions__wide_exception_name__2";

   function Wide_Wide_Name_Of_Id (Id : Exception_Id) return Wide_Wide_String
   with Export, External_Name => "ada__exceptions__wide_wide_exception_name";

   function Wide_Wide_Name (X : Exception_Occurrence) return Wide_Wide_String
   with Export,
        External_Name => "ada__exceptions__wide_wide_exception_name__2";
   --  These four differ from Name_Of_Id and Name only in the type of their
   --  result. Each byte of the name becomes one character: none is decoded.

   function Message (X : Exception_Occurrence) return String
   with Export, External_Name => "ada__exceptions__exception_message";
   --  Exception_Message, of at most 200 characters. Raises Constraint_Error
   --  for Null_Occurrence.

   function Information (X : Exception_Occurrence) return String
   with Export, External_Name => "ada__exceptions__exception_information";
   --  Exception_Information: "raised NAME : message" and a line feed, with no
   --  colon if the message is empty, and never a traceback. Raises
   --  Constraint_Error for Null_Occurrence.

   function Identity (X : Exception_Occurrence) return Exception_Id
   with Export, External_Name => "ada__exceptions__exception_identity";
   --  Exception_Identity. It is Null_Id for Null_Occurrence. Raises nothing.

   procedure Save
     (Target : out Exception_Occurrence; Source : Exception_Occurrence)
   with Export, External_Name => "ada__exceptions__save_occurrence";
   --  The procedure Save_Occurrence: copies the identity, the message and the
   --  place of the raise. Raises nothing.

   function Saved
     (Source : Exception_Occurrence) return Exception_Occurrence_Access
   with Export, External_Name => "ada__exceptions__save_occurrence__2";
   --  The function Save_Occurrence: the same into a new object on the device's
   --  heap, which is the caller's to free. Raises Storage_Error if the heap is
   --  full.

   procedure Reraise (X : Exception_Occurrence)
   with Export, External_Name => "ada__exceptions__reraise_occurrence";
   --  Reraise_Occurrence: raises X again, with its message and its first
   --  place. Does nothing for Null_Occurrence.

   --  The rest is called by GNAT's expansion.

   procedure Clear (X : out Exception_Occurrence)
   with Export, External_Name => "ada__exceptions__exception_occurrenceIP";
   --  The default initialization of an occurrence: makes X a null one. Raises
   --  nothing.

   procedure Reraise_Always (X : Exception_Occurrence)
   with Export, External_Name => "ada__exceptions__reraise_occurrence_always";

   procedure Reraise_No_Defer (X : Exception_Occurrence)
   with Export,
        External_Name => "ada__exceptions__reraise_occurrence_no_defer";
   --  Both are the same as Reraise, since the device has no abort to defer.

   procedure Set_Choice_Parameter
     (X : Exception_Occurrence_Access; Unused : Exception_Occurrence_Access)
   with Export, External_Name => "__gnat_set_exception_parameter";
   --  At the start of a handler `when X : ...`, copies the current exception
   --  into X.all. X must not be null. Raises nothing.

   function Current return Exception_Occurrence_Access
   with Export, External_Name => "system__soft_links__get_current_excep";
   --  A copy of the current exception, of which there must be one. It lies in
   --  the thread's one buffer, so the next call overwrites it. Raises nothing.

   procedure Raise_From_Controlled (X : Exception_Occurrence)
   with Export, Link_Name => "__gnat_raise_from_controlled_operation";
   --  For an exception X that has left an Adjust or a Finalize, and so is not
   --  null. Always raises Program_Error, at the place of X. Its message is
   --  "adjust/finalize raised NAME: message", or that of X if it starts so
   --  already.
   --
   --  As an External_Name, GNAT would find the name to be the parent's too.

   procedure Raise_From_Package_Finalization
     (Unused : Exception_Occurrence_Access)
   with Export,
        External_Name => "system__soft_links__save_library_occurrence";
   --  For an exception in the finalization of a package's objects. The host's
   --  runtime keeps it for later. This raises Program_Error at once, as
   --  Raise_From_Controlled does for the current exception.

end Ada.Exceptions.Device;
