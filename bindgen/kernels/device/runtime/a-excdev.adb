package body Ada.Exceptions.Device is
   use type System.Address;

   --  An occurrence keeps its origin, a file and a line, in its Tracebacks.
   --  The prelude's Origin takes so many of them.
   Words_Of_Origin : constant := 2;

   --  The imports are intrinsics of ../prelude/exceptions.cuh.

   function Occurrence_Buffer return Exception_Occurrence_Access
   with Import, Convention => C, External_Name => "cuda_occurrence_buffer";

   --  As in the prelude.
   Most_Bytes_Of_Occurrence : constant := 640;

   --  This fails to compile if an occurrence outgrows the prelude's buffer.
   type Buffered is record
      Occurrence : Exception_Occurrence;
   end record
   with Size => Most_Bytes_Of_Occurrence * System.Storage_Unit,
        Unreferenced, Warnings => Off;

   function Current_Identity return Exception_Id
   with Import, Convention => C, External_Name => "cuda_current_identity";

   function Copy_Current_Message (To : System.Address) return Natural
   with Import, Convention => C, External_Name => "cuda_copy_current_message";

   procedure Copy_Current_Origin (To : System.Address)
   with Import, Convention => C, External_Name => "cuda_copy_current_origin";

   procedure Propagate
     (Id      : Exception_Id;
      Message : System.Address;
      Length  : Natural;
      Origin  : System.Address)
   with Import, Convention => C, External_Name => "cuda_raise";

   procedure Check_Not_Null (Id : Exception_Id);

   procedure Check_Not_Null (Id : Exception_Id) is
   begin
      if Id = Null_Id then
         raise Constraint_Error;
      end if;
   end Check_Not_Null;

   function Name_Of_Id (Id : Exception_Id) return String is
   begin
      Check_Not_Null (Id);
      declare
         Without_Zero : constant String (1 .. Id.Name_Length - 1)
         with Import, Address => Id.Full_Name;
      begin
         return Without_Zero;
      end;
   end Name_Of_Id;

   function Name (X : Exception_Occurrence) return String is
     (Name_Of_Id (X.Id));

   generic
      type Wide is (<>);
      type Wide_Text is array (Positive range <>) of Wide;
   function Widened (Text : String) return Wide_Text;

   function Widened (Text : String) return Wide_Text is
   begin
      return Result : Wide_Text (Text'Range) do
         for Index in Text'Range loop
            Result (Index) := Wide'Val (Character'Pos (Text (Index)));
         end loop;
      end return;
   end Widened;

   function To_Wide is new Widened (Wide_Character, Wide_String);
   function To_Wide_Wide is new Widened
     (Wide_Wide_Character, Wide_Wide_String);

   function Wide_Name_Of_Id (Id : Exception_Id) return Wide_String is
     (To_Wide (Name_Of_Id (Id)));

   function Wide_Name (X : Exception_Occurrence) return Wide_String is
     (To_Wide (Name (X)));

   function Wide_Wide_Name_Of_Id (Id : Exception_Id) return Wide_Wide_String is
     (To_Wide_Wide (Name_Of_Id (Id)));

   function Wide_Wide_Name (X : Exception_Occurrence) return Wide_Wide_String
   is (To_Wide_Wide (Name (X)));

   function Message (X : Exception_Occurrence) return String is
   begin
      Check_Not_Null (X.Id);
      return X.Msg (1 .. X.Msg_Length);
   end Message;

   function Information (X : Exception_Occurrence) return String is
      Start : constant String := "raised " & Name (X);
   begin
      if X.Msg_Length = 0 then
         return Start & ASCII.LF;
      end if;
      return Start & " : " & X.Msg (1 .. X.Msg_Length) & ASCII.LF;
   end Information;

   function Identity (X : Exception_Occurrence) return Exception_Id is (X.Id);

   procedure Save
     (Target : out Exception_Occurrence; Source : Exception_Occurrence)
   is
      Length : constant Natural := Source.Msg_Length;
   begin
      Target.Id := Source.Id;
      Target.Msg_Length := Length;
      Target.Msg (1 .. Length) := Source.Msg (1 .. Length);
      Target.Tracebacks (1 .. Words_Of_Origin) :=
        Source.Tracebacks (1 .. Words_Of_Origin);
   end Save;

   function Saved
     (Source : Exception_Occurrence) return Exception_Occurrence_Access
   is
      Target : constant Exception_Occurrence_Access :=
        new Exception_Occurrence;
   begin
      Save (Target.all, Source);
      return Target;
   end Saved;

   procedure Reraise (X : Exception_Occurrence) is
   begin
      if X.Id /= Null_Id then
         Propagate
           (Id      => X.Id,
            Message => X.Msg'Address,
            Length  => X.Msg_Length,
            Origin  => X.Tracebacks'Address);
      end if;
   end Reraise;

   procedure Clear (X : out Exception_Occurrence) is
   begin
      X.Id := Null_Id;
      X.Msg_Length := 0;
   end Clear;

   procedure Reraise_Always (X : Exception_Occurrence) is
   begin
      Reraise (X);
   end Reraise_Always;

   procedure Reraise_No_Defer (X : Exception_Occurrence) is
   begin
      Reraise (X);
   end Reraise_No_Defer;

   procedure Set_Choice_Parameter
     (X : Exception_Occurrence_Access; Unused : Exception_Occurrence_Access) is
   begin
      X.Id := Current_Identity;
      X.Msg_Length := Copy_Current_Message (X.Msg'Address);
      Copy_Current_Origin (X.Tracebacks'Address);
   end Set_Choice_Parameter;

   function Current return Exception_Occurrence_Access is
   begin
      Set_Choice_Parameter (Occurrence_Buffer, Unused => null);
      return Occurrence_Buffer;
   end Current;

   procedure Raise_From_Controlled (X : Exception_Occurrence) is
      Start  : constant String := "adjust/finalize raised ";
      Text   : String (1 .. Exception_Msg_Max_Length);
      Length : Natural := 0;

      procedure Append (Part : String);
      --  Adds to Text as much as fits.

      procedure Append (Part : String) is
         Count : constant Natural :=
           Natural'Min (Part'Length, Text'Last - Length);
      begin
         Text (Length + 1 .. Length + Count) :=
           Part (Part'First .. Part'First + Count - 1);
         Length := Length + Count;
      end Append;

      Full_Name : constant String (1 .. X.Id.Name_Length - 1)
      with Import, Address => X.Id.Full_Name;

      Is_From_Inner_Object : constant Boolean :=
        X.Msg_Length >= Start'Length and then X.Msg (Start'Range) = Start;
   begin
      if not Is_From_Inner_Object then
         Append (Start);
         Append (Full_Name);
         if X.Msg_Length > 0 then
            Append (": ");
         end if;
      end if;
      Append (X.Msg (1 .. X.Msg_Length));
      Propagate
        (Id      => Program_Error'Identity,
         Message => Text'Address,
         Length  => Length,
         Origin  => X.Tracebacks'Address);
   end Raise_From_Controlled;

   procedure Raise_From_Package_Finalization
     (Unused : Exception_Occurrence_Access) is
   begin
      Raise_From_Controlled (Current.all);
   end Raise_From_Package_Finalization;

end Ada.Exceptions.Device;
