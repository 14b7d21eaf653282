package body Bindgen_Calls is

   function Starts (Run : Integer) return Boolean is
      function In_C (Run : Integer) return Integer
      with Import, Convention => C, External_Name => "bindgen_starts";
      Is_Due : constant Boolean := In_C (Run) /= 0;
      Junk : String (1 .. 4096) with Volatile;
   begin
      --  The wrapper's variables will lie there. None may rely on a zero.
      Junk := (others => '?');
      return Is_Due;
   end Starts;

   procedure Got (Label : Integer; Place : System.Address; Bits : Long_Integer)
   is
      procedure In_C
        (Label : Integer; Place : System.Address; Bytes : Long_Integer)
      with Import, Convention => C, External_Name => "bindgen_got";
   begin
      In_C (Label, Place, (Bits + 7) / 8);
   end Got;

   procedure Raised (Error : Ada.Exceptions.Exception_Occurrence) is
      procedure In_C (Place : System.Address; Length : Long_Integer)
      with Import, Convention => C, External_Name => "bindgen_raised";
      Text : constant String :=
        Ada.Exceptions.Exception_Name (Error)
        & ": "
        & Ada.Exceptions.Exception_Message (Error);
   begin
      In_C (Text'Address, Text'Length);
   end Raised;

end Bindgen_Calls;
