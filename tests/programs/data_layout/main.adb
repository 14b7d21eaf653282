--  Kernels find their data wherever Ada has put it: in slices, behind odd bounds, packed or misaligned.

with Array_Bounds.Test;
with Calls.Test;
with Copies.Test;
with Expectations;
with Misaligned_Views.Test;

procedure Main is
begin
   Array_Bounds.Test;
   Calls.Test;
   Copies.Test;
   Misaligned_Views.Test;
   Expectations.Conclude ("data_layout");
end Main;
