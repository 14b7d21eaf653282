--  The body of Ada.Exceptions for the device, on ../prelude/exceptions.cuh.
--
--  A child can see the parent's private types, and it need not follow the
--  parent's spec from one GNAT to the next. Each subprogram takes the link
--  name of the one that it stands for, and has that one's contract.

private package Ada.Exceptions.Device is
   pragma Preelaborate;

   None : constant Exception_Occurrence :=
     (Msg => (others => ' '), Machine_Occurrence => System.Null_Address,
      Tracebacks => (others => System.Null_Address), others => <>)
   with Export, External_Name => "ada__exceptions__null_occurrence";

   function Name_Of_Id (Id : Exception_Id) return String
   with Export, External_Name => "ada__exceptions__exception_name";

   function Name (X : Exception_Occurrence) return String
   with Export, External_Name => "ada__exceptions__exception_name__2";

   function Wide_Name_Of_Id (Id : Exception_Id) return Wide_String
   with Export, External_Name => "ada__exceptions__wide_exception_name";

   function Wide_Name (X : Exception_Occurrence) return Wide_String
   with Export, External_Name => "ada__exceptions__wide_exception_name__2";

   function Wide_Wide_Name_Of_Id (Id : Exception_Id) return Wide_Wide_String
   with Export, External_Name => "ada__exceptions__wide_wide_exception_name";

   function Wide_Wide_Name (X : Exception_Occurrence) return Wide_Wide_String
   with Export,
        External_Name => "ada__exceptions__wide_wide_exception_name__2";

   function Message (X : Exception_Occurrence) return String
   with Export, External_Name => "ada__exceptions__exception_message";

   function Information (X : Exception_Occurrence) return String
   with Export, External_Name => "ada__exceptions__exception_information";

   function Identity (X : Exception_Occurrence) return Exception_Id
   with Export, External_Name => "ada__exceptions__exception_identity";

   procedure Save
     (Target : out Exception_Occurrence; Source : Exception_Occurrence)
   with Export, External_Name => "ada__exceptions__save_occurrence";

   function Saved
     (Source : Exception_Occurrence) return Exception_Occurrence_Access
   with Export, External_Name => "ada__exceptions__save_occurrence__2";

   procedure Reraise (X : Exception_Occurrence)
   with Export, External_Name => "ada__exceptions__reraise_occurrence";

   --  The rest is called by GNAT's expansion.

   procedure Clear (X : out Exception_Occurrence)
   with Export, External_Name => "ada__exceptions__exception_occurrenceIP";

   procedure Reraise_Always (X : Exception_Occurrence)
   with Export, External_Name => "ada__exceptions__reraise_occurrence_always";

   procedure Reraise_No_Defer (X : Exception_Occurrence)
   with Export,
        External_Name => "ada__exceptions__reraise_occurrence_no_defer";

   procedure Set_Choice_Parameter
     (X : Exception_Occurrence_Access; Unused : Exception_Occurrence_Access)
   with Export, External_Name => "__gnat_set_exception_parameter";

   function Current return Exception_Occurrence_Access
   with Export, External_Name => "system__soft_links__get_current_excep";

   procedure Raise_From_Controlled (X : Exception_Occurrence)
   with Export, Link_Name => "__gnat_raise_from_controlled_operation";
   --  As an External_Name, GNAT would find it to be the parent's too.

   procedure Raise_From_Package_Finalization
     (Unused : Exception_Occurrence_Access)
   with Export,
        External_Name => "system__soft_links__save_library_occurrence";

end Ada.Exceptions.Device;
