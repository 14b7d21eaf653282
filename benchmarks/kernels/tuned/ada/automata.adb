with Launch_Grid; use Launch_Grid;

package body Automata is

   procedure Life (Now, Next : Board_Access) is
      use type Interfaces.Unsigned_8;
      Y     : constant Integer := Down;
      X     : constant Integer := Across;
      Alive : Natural := 0;
   begin
      if Y in Now'Range (1) and X in Now'Range (2) then
         for DY in -1 .. 1 loop
            for DX in -1 .. 1 loop
               Alive := Alive + Natural (Now ((Y + DY) mod Now'Length (1),
                                              (X + DX) mod Now'Length (2)));
            end loop;
         end loop;
         Next (Y, X) :=
           (if Alive = 3 or else (Alive = 4 and then Now (Y, X) = 1) then 1 else 0);
      end if;
   end Life;

end Automata;
