--  Filters in one, two and three dimensions. ../cuda_c/filters.cu has the same.

with Arrays; use Arrays;

package Filters is

   subtype Intensity is Float range 0.0 .. 1.0;
   type Image is array (Positive range <>, Positive range <>) of Intensity;
   type Image_Access is access all Image;

   type Field is
     array (Integer range <>, Integer range <>, Integer range <>) of Long_Float;
   type Field_Access is access all Field;

   procedure FIR_Filter (Signal, Taps, Result : Vector_Access) with CUDA_Global;
   --  Signal is longer than Result by one less than the number of taps.

   procedure Blur (From, Into : Image_Access) with CUDA_Global;
   --  A binomial blur of 5 x 5, which repeats the pixels at the edges.

   procedure Stencil_3D (Rate : Long_Float; From, Into : Field_Access)
   with CUDA_Global;
   --  One step of the heat equation. It leaves the faces of Into alone.

end Filters;
