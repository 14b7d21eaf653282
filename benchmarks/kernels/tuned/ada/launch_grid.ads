--  A thread's place in a grid of two dimensions, from zero.

package Launch_Grid is
   function Across return Natural;
   function Down return Natural;
end Launch_Grid;
