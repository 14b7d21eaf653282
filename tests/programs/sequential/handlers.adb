with Ada.Assertions;
with Ada.Exceptions; use Ada.Exceptions;
with Ada.Numerics.Elementary_Functions;

package body Handlers is
   procedure Note (Into : Log_Access; Error : Exception_Occurrence) is
   begin
      Note (Into, Exception_Name (Error) & ": " & Exception_Message (Error));
   end Note;

   procedure Checks (Into : Log_Access; One : Integer) is
      type Variant (Is_Full : Boolean) is record
         case Is_Full is
            when True  => Value : Integer;
            when False => null;
         end case;
      end record;

      Table   : constant array (1 .. 3) of Integer := (others => One);
      Nowhere : constant access constant Integer :=
        (if One = 1 then null else new Integer'(One));
      Empty   : Variant (Is_Full => One = 0);
      Short   : String (1 .. One);
      Result  : Natural := 7;

      function Without_Return return Integer is
         pragma Warnings (Off, "*missing following this statement*");
         pragma Warnings (Off, "*Program_Error*");
      begin
         if One = 0 then
            return 1;
         end if;
      end Without_Return;
   begin
      for Kind in 1 .. 13 loop
         begin
            case Kind is
               when 1  => Result := Table (One + 3);
               when 2  => Result := Integer'Last - 1 + One + One;
               when 3  => Result := Kind / (One - 1);
               when 4  => Result := -One;
               when 5  => Result := Nowhere.all;
               when 6  => Empty.Value := One;
               when 7  => Short := (1 .. 2 * One => 'a');
               when 8  => Result := Without_Return;
               when 9  => pragma Assert (One = 0);
               when 10 => Ada.Assertions.Assert (One = 0, "not" & One'Image);
               when 11 => Result := Integer'Value ("x" & One'Image);
               when 12 => raise Storage_Error;
               when 13 => raise Too_Odd;
            end case;
            Note (Into, "no exception");
         exception
            when Error : others =>
               Note (Into, Error);
         end;
      end loop;
      Result := Result + Natural (Ada.Numerics.Elementary_Functions.Sqrt (Float (-One)));
   exception
      when Ada.Numerics.Argument_Error =>
         Note (Into, "the result is still" & Result'Image);
   end Checks;

   procedure Propagation (Into : Log_Access; One : Integer) is
      type Pair is record
         Left, Right : Integer;
      end record;

      Steps : Natural := 0;
      Kept  : Pair := (1, 2);
      Count : Integer := 5;

      function Deep (Level : Natural) return Pair with No_Inline is
      begin
         Steps := Steps + 1;
         if Level = 0 then
            raise Too_Odd with "after" & Steps'Image;
         end if;
         return Result : Pair := Deep (Level - 1) do
            Result.Left := 0;
         end return;
      exception
         when Constraint_Error | Program_Error =>
            Note (Into, "the wrong handler");
            return (0, 0);
      end Deep;

      procedure Give_Up (Changed : in out Integer) with No_Return is
         pragma Warnings (Off, "*pass-by-copy*");
         pragma Warnings (Off, "*abnormal return*");
         Local : exception;
      begin
         Changed := 6;
         raise Local with (1 .. 250 * One => 'x');
      end Give_Up;

      Indirect : constant access function (Level : Natural) return Pair := Deep'Access;
   begin
      begin
         Kept := Indirect (4 * One);
      exception
         when Error : Too_Odd =>
            Note (Into, Error);
            Note (Into, Kept.Left'Image & Kept.Right'Image);
      end;
      Give_Up (Count);
   exception
      when Error : others =>
         Note (Into, Error);
         Note (Into, "nothing is copied back:" & Count'Image);
   end Propagation;

   procedure Reraising (Into : Log_Access; One : Integer) is
      --  Each level handles another exception before it raises its own again.
      procedure Nest (Level : Natural) is
      begin
         raise Too_Odd with "level" & Level'Image;
      exception
         when others =>
            if Level > 0 then
               begin
                  Nest (Level - 1);
               exception
                  when Error : others =>
                     Note (Into, Error);
               end;
            end if;
            raise;
      end Nest;
   begin
      begin
         Nest (3 * One);
      exception
         when Error : Too_Odd =>
            raise Program_Error with "instead of " & Exception_Message (Error);
         when Program_Error =>
            Note (Into, "a handler of the same block");
      end;
   exception
      when Error : others =>
         Note (Into, Error);
   end Reraising;

   procedure Occurrences (Into : Log_Access; One : Integer) is
      Saved   : Exception_Occurrence;
      On_Heap : Exception_Occurrence_Access;
   begin
      Note (Into, Boolean'Image (Exception_Identity (Saved) = Null_Id));
      Reraise_Occurrence (Saved);
      Reraise_Occurrence (Null_Occurrence);
      begin
         Raise_Exception ((if One = 1 then Too_Odd'Identity else Null_Id), "by identity");
      exception
         when Error : others =>
            Save_Occurrence (Saved, Error);
            On_Heap := Save_Occurrence (Error);
      end;
      begin
         Raise_Exception ((if One = 0 then Too_Odd'Identity else Null_Id), "by none");
      exception
         when Error : others =>
            Note (Into, Error);
      end;
      Note (Into, Exception_Information (On_Heap.all));
      Note (Into, Exception_Name (Tasking_Error'Identity));
      Note (Into, Boolean'Image (Wide_Exception_Name (Saved) = "HANDLERS.TOO_ODD"));
      Reraise_Occurrence (Saved);
   exception
      when Error : Too_Odd =>
         Note (Into, Error);
   end Occurrences;
end Handlers;
