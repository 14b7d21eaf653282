--  A setting is all that decides one run of a kernel, as integers that can be changed one at a time.

package Settings is
   type Knob is
     (
      --  Where the arrays lie among the integers.
      Origin,

      --  Distances from the origin.
      Low, High, Middle, A_First, A_Last, B_First, B_Last, X_First, X_Last, Bytes_First, Bytes_Last,
      Floats_First, Floats_Last, Rows_First, Rows_Last, Columns_First, Columns_Last, Layers_First, Layers_Last,

      --  Distances from the parameter Wide, and the bounds of Ring.
      Far_First, Far_Last, Ring_First, Ring_Last,

      --  Parameters. Wide is made of two halves.
      N, M, K, Step, Big, Start, Wide_Upper, Wide_Lower,

      --  One element of the arrays stands out. These say which, and what it is.
      Spike_Place, Spike_Value, Spike_Index, Spike_Is_NaN,

      --  The other elements. The bytes are at least Least_Byte.
      Data_Seed, Least_Byte,

      --  Which parameters are one array. Maybe is null, A or B.
      B_Is_A, X_Is_A, Maybe_Is);

   type Setting is array (Knob) of Integer;

   procedure Reset (Seed : Integer);
   --  What follows depends on this seed alone.

   function Between (First, Last : Integer) return Integer;

   function Roomy_Setting return Setting;
   --  One with short loops in long arrays, which most kernels pass.

   function Any_Value (Which : Knob) return Integer;
   --  Often an extreme one. No value makes a loop between two bounds long.
end Settings;
