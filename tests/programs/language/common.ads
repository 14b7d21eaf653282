with CUDA.Storage_Pools;

package Common is
   type Log is array (0 .. 1023) of aliased Long_Long_Integer;
   type Log_Access is access Log with Storage_Pool => CUDA.Storage_Pools.Managed;

   type Colour is (Red, Green, Blue);
   type Small is range -100 .. 100 with Size => 8;

   type Mixed is record
      Flag   : Boolean;
      Weight : Long_Float;
      Tint   : Colour;
      Target : Log_Access;
   end record;

   type Pair is record
      A, B : Short_Integer;
   end record;

   type Triple is array (1 .. 3) of Float;

   type Choice (Is_Long : Boolean := False) is record
      case Is_Long is
         when True  => Long : Long_Long_Integer;
         when False => Short : Small;
      end case;
   end record;

   type Grid is array (Integer range <>, Integer range <>) of Integer;
   type Grid_Access is access Grid with Storage_Pool => CUDA.Storage_Pools.Managed;
end Common;
