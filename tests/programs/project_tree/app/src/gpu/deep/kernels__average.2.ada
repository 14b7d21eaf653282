--  Without the project's pragma, the sum overflows.

separate (Kernels)
function Average (Left, Right : Integer) return Integer is
begin
   return (Left + Right) / 2;
end Average;
