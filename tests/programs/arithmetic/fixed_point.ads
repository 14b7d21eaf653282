--  Conversions between fixed and floating point. GNAT makes some of them through Long_Long_Float.

with CUDA.Storage_Pools;

package Fixed_Point is
   type Volt is delta 2.0**(-7) range -200.0 .. 200.0;
   type Money is delta 0.01 digits 9;
   type Long_Money is delta 0.0001 digits 18;
   type Thirds is delta 1.0 / 3.0 range -1.0E6 .. 1.0E6 with Small => 1.0 / 3.0;
   type Coarse is delta 2.5 range -1.0E9 .. 1.0E9 with Small => 2.5;
   type Long_Binary is delta 2.0**(-32) range -2.0**30 .. 2.0**30;

   type Kind is (Of_Volt, Of_Money, Of_Long_Money, Of_Thirds, Of_Coarse, Of_Long_Binary, Of_Duration);

   subtype Count is Long_Long_Integer;
   --  A fixed point value of any of these types, as a multiple of its small.

   type Sample is record
      Fixed_Type : Kind;
      Fixed      : Count;
      Single     : Float;
      Double     : Long_Float;
   end record;

   type Conversions is record
      From_Single, From_Double : Count;
      To_Single                : Float;
      To_Double                : Long_Float;
   end record;

   function Convert (Given : Sample) return Conversions;

   type Samples is array (Natural range <>) of Sample;
   type Samples_Access is access Samples with Storage_Pool => CUDA.Storage_Pools.Managed;
   type Results is array (Natural range <>) of Conversions;
   type Results_Access is access Results with Storage_Pool => CUDA.Storage_Pools.Managed;
   type Volt_Access is access Volt with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Convert_Each (Given : Samples_Access; Found : Results_Access) with CUDA_Global;
   procedure Quantize (Value : Float; Result : Volt_Access) with CUDA_Global;
end Fixed_Point;
