--  Inline PTX as users write it. It needs a GPU, and a build for sm_80 or later.

with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Expectations; use Expectations;
with Interfaces; use Interfaces;
with Kernels; use Kernels;

procedure Main is
   Items : constant Warp_Values_Access := new Warp_Values;
begin
   for Lane in Items'Range loop
      Items (Lane) :=
        (Single        => 1.25,
         Double        => 1.0 + 2.0**(-20),
         Signed_Byte   => 0,
         Unsigned_Byte => 200,
         Short         => 0,
         Long          => 2**40 + 1,
         Pointed_At    => Lane,
         Updated       => -5,
         others        => -1);
   end loop;

   pragma CUDA_Execute (Use_Each_Operand (Items), 1, 32);
   Device_Synchronize;
   for Lane in Items'Range loop
      declare
         Item : Values renames Items (Lane);
      begin
         Expect (Item.Single = 2.5, "a Float");
         Expect (Item.Double = 1.0 + 2.0**(-19) + 2.0**(-40), "a Long_Float");
         Expect (Item.Signed_Byte = -5, "an output of 8 bits");
         Expect (Item.Short = -200, "an input of 8 bits, and operands of 16");
         Expect (Item.Long = 2**48 + 256, "operands of 64 bits");
         Expect (Item.Loaded = Lane, "an address");
         Expect (Item.With_Constant = Lane + 1000, "a constant");
         Expect (Item.Updated = Lane - 5, "an operand that is read and written");
         Expect (Item.Lane = Lane, "a special register");
         Expect
           (Item.Chosen = (if Lane mod 2 = 1 then 10 else 20) + (if Lane >= 16 then 1 else 2),
            "a block with a predicate of its own");
      end;
   end loop;

   pragma CUDA_Execute (Sum_Over_Warp (Items), 1, 32);
   Device_Synchronize;
   Expect ((for all Item of Items.all => Item.Loaded = 31 * 32 / 2), "an instruction of sm_80");
   Conclude ("inline_ptx");
end Main;
