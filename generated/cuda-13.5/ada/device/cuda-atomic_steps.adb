with System.Machine_Code;

package body CUDA.Atomic_Steps is
   use System.Machine_Code;

   function Apply
     (Step : Operation; Target : access Item; Expected, Value : Item)
      return Item
   is
      Place : constant System.Address := Target.all'Address;
      Old   : Item;
   begin
      --  The last operand is the width, which ends the instruction's name.
      case Step is
         when Sum =>
            Asm ("atom.add.u%3 %0, [%1], %2;",
                 Item'Asm_Output ("=r", Old),
                 (System.Address'Asm_Input ("r", Place),
                  Item'Asm_Input ("r", Value),
                  Natural'Asm_Input ("n", Item'Object_Size)),
                 Clobber => "memory", Volatile => True);
         when Float_Sum =>
            Asm ("atom.add.f%3 %0, [%1], %2;",
                 Item'Asm_Output ("=r", Old),
                 (System.Address'Asm_Input ("r", Place),
                  Item'Asm_Input ("r", Value),
                  Natural'Asm_Input ("n", Item'Object_Size)),
                 Clobber => "memory", Volatile => True);
         when Least =>
            Asm ("atom.min.s%3 %0, [%1], %2;",
                 Item'Asm_Output ("=r", Old),
                 (System.Address'Asm_Input ("r", Place),
                  Item'Asm_Input ("r", Value),
                  Natural'Asm_Input ("n", Item'Object_Size)),
                 Clobber => "memory", Volatile => True);
         when Least_Unsigned =>
            Asm ("atom.min.u%3 %0, [%1], %2;",
                 Item'Asm_Output ("=r", Old),
                 (System.Address'Asm_Input ("r", Place),
                  Item'Asm_Input ("r", Value),
                  Natural'Asm_Input ("n", Item'Object_Size)),
                 Clobber => "memory", Volatile => True);
         when Most =>
            Asm ("atom.max.s%3 %0, [%1], %2;",
                 Item'Asm_Output ("=r", Old),
                 (System.Address'Asm_Input ("r", Place),
                  Item'Asm_Input ("r", Value),
                  Natural'Asm_Input ("n", Item'Object_Size)),
                 Clobber => "memory", Volatile => True);
         when Most_Unsigned =>
            Asm ("atom.max.u%3 %0, [%1], %2;",
                 Item'Asm_Output ("=r", Old),
                 (System.Address'Asm_Input ("r", Place),
                  Item'Asm_Input ("r", Value),
                  Natural'Asm_Input ("n", Item'Object_Size)),
                 Clobber => "memory", Volatile => True);
         when Both =>
            Asm ("atom.and.b%3 %0, [%1], %2;",
                 Item'Asm_Output ("=r", Old),
                 (System.Address'Asm_Input ("r", Place),
                  Item'Asm_Input ("r", Value),
                  Natural'Asm_Input ("n", Item'Object_Size)),
                 Clobber => "memory", Volatile => True);
         when Either =>
            Asm ("atom.or.b%3 %0, [%1], %2;",
                 Item'Asm_Output ("=r", Old),
                 (System.Address'Asm_Input ("r", Place),
                  Item'Asm_Input ("r", Value),
                  Natural'Asm_Input ("n", Item'Object_Size)),
                 Clobber => "memory", Volatile => True);
         when Unequal =>
            Asm ("atom.xor.b%3 %0, [%1], %2;",
                 Item'Asm_Output ("=r", Old),
                 (System.Address'Asm_Input ("r", Place),
                  Item'Asm_Input ("r", Value),
                  Natural'Asm_Input ("n", Item'Object_Size)),
                 Clobber => "memory", Volatile => True);
         when Swap =>
            Asm ("atom.exch.b%3 %0, [%1], %2;",
                 Item'Asm_Output ("=r", Old),
                 (System.Address'Asm_Input ("r", Place),
                  Item'Asm_Input ("r", Value),
                  Natural'Asm_Input ("n", Item'Object_Size)),
                 Clobber => "memory", Volatile => True);
         when Swap_If_Equal =>
            Asm ("atom.cas.b%4 %0, [%1], %2, %3;",
                 Item'Asm_Output ("=r", Old),
                 (System.Address'Asm_Input ("r", Place),
                  Item'Asm_Input ("r", Expected),
                  Item'Asm_Input ("r", Value),
                  Natural'Asm_Input ("n", Item'Object_Size)),
                 Clobber => "memory", Volatile => True);
      end case;
      return Old;
   end Apply;

end CUDA.Atomic_Steps;
