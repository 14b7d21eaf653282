--  A cellular automaton. ../cuda_c/automata.cu has the same one.

with Interfaces;

package Automata is

   type Board is
     array (Integer range <>, Integer range <>) of Interfaces.Unsigned_8;
   type Board_Access is access all Board;

   procedure Life (Now, Next : Board_Access) with CUDA_Global;
   --  One generation of Conway's game on a torus whose indices start at zero.

end Automata;
