with CUDA.Device; use CUDA.Device;
with System.Machine_Code; use System.Machine_Code;

package body Kernels is
   --  Each use has a block of its own, so the predicate's name may repeat.
   function Choose (Condition, If_Set, If_Zero : Integer) return Integer with CUDA_Device;
   function Choose (Condition, If_Set, If_Zero : Integer) return Integer is
      Result : Integer;
   begin
      Asm ("{ .reg .pred is_set; setp.ne.s32 is_set, %1, 0; selp.s32 %0, %2, %3, is_set; }",
           Outputs => Integer'Asm_Output ("=r", Result),
           Inputs  =>
             (Integer'Asm_Input ("r", Condition),
              Integer'Asm_Input ("r", If_Set),
              Integer'Asm_Input ("r", If_Zero)));
      return Result;
   end Choose;

   procedure Use_Each_Operand (Items : Warp_Values_Access) is
      Item : Values renames Items (Global_Index);
   begin
      Asm ("add.f32 %0, %1, %1;",
           Float'Asm_Output ("=r", Item.Single), Float'Asm_Input ("r", Item.Single));
      Asm ("mul.f64 %0, %1, %1;",
           Long_Float'Asm_Output ("=r", Item.Double), Long_Float'Asm_Input ("r", Item.Double));

      --  A conversion takes a register that is wider than its type, so these hold for any width.
      Asm ("cvt.s8.s32 %0, %1;",
           Integer_8'Asm_Output ("=r", Item.Signed_Byte), Integer'Asm_Input ("r", Item.Updated));
      Asm ("cvt.u16.u8 %0, %1;",
           Integer_16'Asm_Output ("=r", Item.Short), Unsigned_8'Asm_Input ("r", Item.Unsigned_Byte));
      Asm ("neg.s16 %0, %1;",
           Integer_16'Asm_Output ("=r", Item.Short), Integer_16'Asm_Input ("r", Item.Short));
      Asm ("shl.b64 %0, %1, 8;",
           Integer_64'Asm_Output ("=r", Item.Long), Integer_64'Asm_Input ("r", Item.Long));

      Asm ("ld.u32 %0, [%1];",
           Integer'Asm_Output ("=r", Item.Loaded), System.Address'Asm_Input ("r", Item.Pointed_At'Address),
           Clobber => "memory", Volatile => True);
      Asm ("add.s32 %0, %1, %2;",
           Integer'Asm_Output ("=r", Item.With_Constant),
           (Integer'Asm_Input ("r", Item.Loaded), Integer'Asm_Input ("n", 1000)));
      Asm ("add.s32 %0, %0, %1;",
           Integer'Asm_Output ("+r", Item.Updated), Integer'Asm_Input ("r", Item.Loaded));
      Asm ("mov.u32 %0, %%laneid;", Integer'Asm_Output ("=r", Item.Lane), Volatile => True);
      Item.Chosen := Choose (Item.Lane mod 2, 10, 20) + Choose (Item.Lane / 16, 1, 2);
   end Use_Each_Operand;

   procedure Sum_Over_Warp (Items : Warp_Values_Access) is
      Sum : Integer;
   begin
      Asm ("redux.sync.add.s32 %0, %1, 0xffffffff;",
           Integer'Asm_Output ("=r", Sum), Integer'Asm_Input ("r", Items (Global_Index).Pointed_At),
           Volatile => True);
      Items (Global_Index).Loaded := Sum;
   end Sum_Over_Warp;
end Kernels;
