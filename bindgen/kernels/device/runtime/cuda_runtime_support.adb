package body CUDA_Runtime_Support is
   pragma Suppress (All_Checks);
   use type Address, Size;

   Longest : constant := 200;

   procedure Fail (What, File : Address; Line : Integer) is
      --  It prints the block and the thread too, and stops the kernel.
      procedure Assertion_Failed
        (Message, File : Address; Line : Integer; Unit : Address; Width : Size)
      with No_Return, Import, Convention => C, External_Name => "__assertfail";

      Unit : aliased constant String := "Ada" & ASCII.NUL;
   begin
      Assertion_Failed (What, File, Line, Unit'Address, 1);
   end Fail;

   procedure Raise_With (What, File : Address; Line : Integer; Text : String)
   is
      Name    : constant String (1 .. Longest) with Import, Address => What;
      Message : String (1 .. Longest + 3);
      Last    : Natural := 0;
   begin
      while Last < Longest and then Name (Last + 1) /= ASCII.NUL loop
         Last := Last + 1;
         Message (Last) := Name (Last);
      end loop;
      Message (Last + 1 .. Last + 2) := ": ";
      Last := Last + 2;
      for Item of Text loop
         exit when Last >= Longest;
         Last := Last + 1;
         Message (Last) := Item;
      end loop;
      Message (Last + 1) := ASCII.NUL;
      Fail (Message'Address, File, Line);
   end Raise_With;

   function Allocate (Bytes : Size) return Address is
      function Malloc (Bytes : Size) return Address
      with Import, Convention => C, External_Name => "malloc";

      Memory : constant Address := Malloc (Size'Max (Bytes, 1));
   begin
      if Memory = System.Null_Address then
         raise Storage_Error with "the device's heap is full";
      end if;
      return Memory;
   end Allocate;

   procedure Free (Memory : Address) is
      procedure C_Free (Memory : Address)
      with Import, Convention => C, External_Name => "free";
   begin
      C_Free (Memory);
   end Free;

end CUDA_Runtime_Support;
