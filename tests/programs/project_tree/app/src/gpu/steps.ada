package Steps is
   procedure Idle with CUDA_Global;

   generic
      Step : Integer;
   package Stepping is
      function Next (Value : Integer) return Integer;
   end Stepping;
end Steps;

package body Steps is
   procedure Idle is
   begin
      null;
   end Idle;

   package body Stepping is
      function Next (Value : Integer) return Integer is (Value + Step);
   end Stepping;
end Steps;
