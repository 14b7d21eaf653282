with Interfaces.C; use Interfaces.C;
with function_pointers_h; use function_pointers_h;

procedure Main is
   D : aliased dispatch;
   function Own (A, B : int) return int is (A * B) with Convention => C;
begin
   dispatch_fill (D'Access);
   pragma Assert (int_add (1, 2) = 3);
   pragma Assert (pick (1) (5, 3) = 2);
   pragma Assert (apply (Own'Access, 4, 5) = 20);
   pragma Assert (apply (null, 4, 5) = -1);
   pragma Assert (D.op (1) (9, 4) = 5);
   pragma Assert (D.choose ('x') (1.5, 2.0) = 3.0);
end Main;
