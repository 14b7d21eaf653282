--  Threads see each other's writes as Volatile, Atomic, barriers and GCC's atomic built-ins promise.

with Atomic_Built_Ins.Test;
with Expectations;
with Volatile_Objects.Test;

procedure Main is
begin
   Volatile_Objects.Test;
   Atomic_Built_Ins.Test;
   Expectations.Conclude ("synchronization");
end Main;
