--  Reaches the kernels by number, and says how the program is to be built. The body is generated.

with Arguments; use Arguments;

package Dispatch is
   type Build_Kind is (Surviving, Fatal, Unchecked);
   --  With --survive-failures, with no option, or with --no-checks.

   function Build return Build_Kind;
   function Seed return Integer;
   function Runs_For_A_Kernel return Positive;

   function First_Kernel return Positive;
   function Last_Kernel return Positive;

   function Arrays_Of (Kernel : Positive) return Array_Choice;

   procedure Call (Kernel : Positive; Given : Argument_Set);
   --  Does the kernel's work on the host, with checks in any build.

   procedure Launch (Kernel : Positive; Given : Argument_Set);
end Dispatch;
