--  Kernels on pictures and volumes. ../cuda_c/imaging.cu has the same ones.

with Colours;

package Imaging is

   type Layer is array (Positive range <>, Positive range <>) of Colours.Colour;
   type Layer_Access is access all Layer;

   type Picture is array (Positive range <>, Positive range <>) of Float;
   type Picture_Access is access all Picture;

   type Volume is
     array (Integer range <>, Integer range <>, Integer range <>) of Float;
   type Volume_Access is access all Volume;

   type Position is record
      Z, Y, X : Float;
   end record;
   type Positions is array (Positive range <>) of Position;
   type Positions_Access is access all Positions;

   type Samples is array (Positive range <>) of Float;
   type Samples_Access is access all Samples;

   procedure Composite (Front, Back, Result : Layer_Access) with CUDA_Global;
   --  Lays Front over Back, by the alpha of Front.

   procedure Median (From, Into : Picture_Access) with CUDA_Global;
   --  The median of 3 x 3 pixels. The edges are copied.

   procedure Resample
     (Source : Volume_Access; Places : Positions_Access; Result : Samples_Access)
   with CUDA_Global;
   --  Trilinear interpolation. Each place lies before the last voxel of each axis.

end Imaging;
