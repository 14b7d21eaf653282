--  Arithmetic for which a GPU has no instruction gives the host's results, bit for bit.

with Complex_Numbers.Test;
with Expectations;
with Extended_Floats.Test;
with Fixed_Point.Test;
with Wide_Integers.Test;

procedure Main is
begin
   Fixed_Point.Test;
   Extended_Floats.Test;
   Wide_Integers.Test;
   Complex_Numbers.Test;
   Expectations.Conclude ("arithmetic");
end Main;
