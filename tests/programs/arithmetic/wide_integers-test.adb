with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Expectations; use Expectations;
with Random_Bits; use Random_Bits;

procedure Wide_Integers.Test is
   --  Few bits with a last one far below them put a conversion to a float at a tie, or just past it.
   function Random_Value (Width : Natural) return Signed is
      Kept      : constant Natural := Natural'Min (Width, (if Below (2) = 0 then 25 else 54));
      Sparse    : constant Unsigned := Shift_Left (Next (Kept), Width - Kept) or Next (Natural'Min (Width, 1));
      Magnitude : constant Signed := Signed (if Below (2) = 0 then Sparse else Next (Width));
   begin
      return (if Below (2) = 0 then Magnitude else -Magnitude);
   end Random_Value;

   function Random_Sample return Sample is
      Left_Width : constant Natural := Below (128);
      Left       : constant Signed := Random_Value (Left_Width);
      Right      : constant Signed := Random_Value (Below (128));
   begin
      return
        (Left   => Left,
         Right  => (if Right = 0 then -1 else Right),
         Factor => Random_Value (127 - Left_Width),
         Places => Below (140),
         Single => Float (Left) / 2.0,
         Double => Long_Float (Left) / 2.0,
         Result => 0);
   end Random_Sample;

   Blocks   : constant := 16;
   Threads  : constant := 64;
   Items    : constant Samples_Access := new Samples (0 .. Blocks * Threads - 1);
   Operands : constant Vector_Access := new Vector'(0, 2**70, 3);
begin
   pragma CUDA_Execute (Multiply (Operands), 1, 1);
   Device_Synchronize;
   Expect (Operands (0) = 3 * 2**70, "a product of 128 bits");

   for Item of Items.all loop
      Item := Random_Sample;
   end loop;
   for What in Operation loop
      pragma CUDA_Execute (Apply_To_Each (What, Items), Blocks, Threads);
      Device_Synchronize;
      for Item of Items.all loop
         Expect (Item.Result = Apply (What, Item), What'Image & " of " & Item.Left'Image & " and " & Item.Right'Image);
      end loop;
   end loop;
end Wide_Integers.Test;
