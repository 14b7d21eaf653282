--  A step of video compression. ../cuda_c/video.cu has the same kernel.

package Video is

   type Luma is mod 2**8;
   type Frame is array (Positive range <>, Positive range <>) of Luma;
   type Frame_Access is access all Frame;

   Tile_Side : constant := 8;
   Reach     : constant := 7;

   subtype Shift is Integer range -Reach .. Reach;

   type Vector is record
      Down, Across : Shift;
   end record;
   type Vector_Field is array (Positive range <>, Positive range <>) of Vector;
   type Vector_Field_Access is access all Vector_Field;

   type Cost_Table is array (Positive range <>, Positive range <>) of Natural;
   type Cost_Table_Access is access all Cost_Table;

   procedure Motion_Search
     (Previous, Current : Frame_Access; Motion : Vector_Field_Access; Costs : Cost_Table_Access)
   with CUDA_Global;
   --  For each tile of Current, the shift to the part of Previous with the least
   --  sum of absolute differences, and that sum. Of equals, the first in reading
   --  order wins.

end Video;
