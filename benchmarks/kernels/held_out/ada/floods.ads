--  Waves on open water. ../cuda_c/floods.cu has the same kernel.

package Floods is

   type Water is record
      Depth, Flow_X, Flow_Y : Float;
   end record;
   --  A flow is the depth times the velocity.

   type Basin is array (Integer range <>, Integer range <>) of Water;
   type Basin_Access is access all Basin;

   subtype Step_Ratio is Float range 0.0 .. 1.0;
   --  The time step over the width of a cell.

   procedure Shallow_Water (Ratio : Step_Ratio; From, Into : Basin_Access)
   with CUDA_Global;
   --  One step of finite volumes, with Rusanov's flux. The bed is flat, no cell
   --  is dry, and walls surround the basin.

end Floods;
