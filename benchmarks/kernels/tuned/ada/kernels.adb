with Ada.Numerics.Elementary_Functions; use Ada.Numerics.Elementary_Functions;
with CUDA.Device; use CUDA.Device;
with CUDA.Device_Atomic_Functions; use CUDA.Device_Atomic_Functions;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with CUDA.Shared_Memory;

package body Kernels is
   subtype Float4 is CUDA.Vector_Types.Float4;

   package Float_Lanes is new Shuffles (Float);
   package Integer_Lanes is new Shuffles (Integer);

   function TX return Natural is (Natural (Thread_Idx.X));
   function TY return Natural is (Natural (Thread_Idx.Y));
   function BX return Natural is (Natural (Block_Idx.X));
   function BY return Natural is (Natural (Block_Idx.Y));

   procedure Vector_Add (A, B, Sum : Vector) is
      I : constant Natural := Global_Index;
   begin
      if I in Sum'Range then
         Sum (I) := A (I) + B (I);
      end if;
   end Vector_Add;

   procedure Saxpy (A : Float; X, Y : Vector) is
      I : constant Natural := Global_Index;
   begin
      if I in Y'Range then
         Y (I) := A * X (I) + Y (I);
      end if;
   end Saxpy;

   procedure Reduce (Values, Total : Vector) is
      I   : Natural := Global_Index;
      Sum : Float := 0.0;
   begin
      while I <= Values'Last loop
         Sum := Sum + Values (I);
         I := I + Global_Size;
      end loop;
      for Level in reverse 0 .. 4 loop
         Sum := Sum + Float_Lanes.Shuffle_Down (Sum, 2**Level);
      end loop;
      if Lane_Id = 0 then
         Sum := Atomic_Add (Total (0)'Access, Sum);
      end if;
   end Reduce;

   --  Prefix sums within each block of 256 threads.
   procedure Scan (Values, Sums : Counts) is
      type Per_Warp is array (0 .. 7) of Integer;
      package Totals is new CUDA.Shared_Memory (Per_Warp);

      I     : constant Natural := Global_Index;
      Sum   : Integer := Values (I);
      Other : Integer;
   begin
      for Level in 0 .. 4 loop
         Other := Integer_Lanes.Shuffle_Up (Sum, 2**Level);
         if TX mod 32 >= 2**Level then
            Sum := Sum + Other;
         end if;
      end loop;
      if TX mod 32 = 31 then
         Totals.Data (TX / 32) := Sum;
      end if;
      Sync_Threads;
      for Warp in Per_Warp'Range loop
         if Warp < TX / 32 then
            Sum := Sum + Totals.Data (Warp);
         end if;
      end loop;
      Sums (I) := Sum;
   end Scan;

   procedure Transpose (From, Into : Matrix) is
      type Padded is array (0 .. 31, 0 .. 32) of Float;
      package Tile is new CUDA.Shared_Memory (Padded);
   begin
      for Step in 0 .. 3 loop
         Tile.Data (TY + 8 * Step, TX) :=
           From (32 * BY + TY + 8 * Step, 32 * BX + TX);
      end loop;
      Sync_Threads;
      for Step in 0 .. 3 loop
         Into (32 * BX + TY + 8 * Step, 32 * BY + TX) :=
           Tile.Data (TX, TY + 8 * Step);
      end loop;
   end Transpose;

   procedure Stencil (From, Into : Matrix) is
      X : constant Natural := 32 * BX + TX;
      Y : constant Natural := 8 * BY + TY;
   begin
      if Y in 1 .. From'Last (1) - 1 and X in 1 .. From'Last (2) - 1 then
         Into (Y, X) := 0.2 * (From (Y, X) + From (Y - 1, X) + From (Y + 1, X)
                               + From (Y, X - 1) + From (Y, X + 1));
      end if;
   end Stencil;

   procedure Histogram (Values : Data; Bins : Counts) is
      subtype All_Bins is Integers (0 .. 255);
      package Local is new CUDA.Shared_Memory (All_Bins);

      I      : Natural := Global_Index;
      Unused : Integer;
   begin
      Local.Data (TX) := 0;
      Sync_Threads;
      while I <= Values'Last loop
         Unused := Atomic_Add (Local.Data (Natural (Values (I)))'Access, 1);
         I := I + Global_Size;
      end loop;
      Sync_Threads;
      Unused := Atomic_Add (Bins (TX)'Access, Local.Data (TX));
   end Histogram;

   procedure N_Body (Places, Pulls : Bodies) is
      subtype Group is Quads (0 .. 255);
      package Tile is new CUDA.Shared_Memory (Group);

      Own  : constant Float4 := Places (Global_Index);
      Pull : Float4 := (others => 0.0);
   begin
      for Step in 0 .. Places'Length / 256 - 1 loop
         Tile.Data (TX) := Places (256 * Step + TX);
         Sync_Threads;
         for Other of Tile.Data loop
            declare
               DX : constant Float := Other.X - Own.X;
               DY : constant Float := Other.Y - Own.Y;
               DZ : constant Float := Other.Z - Own.Z;
               R2 : constant Float := DX * DX + DY * DY + DZ * DZ + 0.01;
               F  : constant Float := Other.W / (R2 * Sqrt (R2));
            begin
               Pull := (Pull.X + DX * F, Pull.Y + DY * F, Pull.Z + DZ * F, 0.0);
            end;
         end loop;
         Sync_Threads;
      end loop;
      Pulls (Global_Index) := Pull;
   end N_Body;

   function Normal (D : Float) return Float is
      K    : constant Float := 1.0 / (1.0 + 0.2316419 * abs D);
      Tail : constant Float := 0.39894228 * Exp (-(0.5 * D * D))
        * K * (0.31938153 + K * (-0.356563782 + K * (1.781477937
               + K * (-1.821255978 + K * 1.330274429))));
   begin
      return (if D > 0.0 then 1.0 - Tail else Tail);
   end Normal;

   procedure Black_Scholes (Price, Strike, Years, Call, Put : Vector) is
      Rate       : constant := 0.02;
      Volatility : constant := 0.3;
      I          : constant Natural := Global_Index;
   begin
      if I in Price'Range then
         declare
            S      : constant Float := Price (I);
            X      : constant Float := Strike (I);
            T      : constant Float := Years (I);
            Spread : constant Float := Volatility * Sqrt (T);
            D      : constant Float :=
              (Log (S / X) + (Rate + 0.5 * Volatility**2) * T) / Spread;
            N1     : constant Float := Normal (D);
            N2     : constant Float := Normal (D - Spread);
            Today  : constant Float := X * Exp (-(Rate * T));
         begin
            Call (I) := S * N1 - Today * N2;
            Put (I) := Today * (1.0 - N2) - S * (1.0 - N1);
         end;
      end if;
   end Black_Scholes;

   procedure Tiled_Product (A, B, C : Matrix) is
      type Square is array (0 .. 31, 0 .. 31) of Float;
      package Left is new CUDA.Shared_Memory (Square);
      package Right is new CUDA.Shared_Memory (Square);

      Row    : constant Natural := 32 * BY + TY;
      Column : constant Natural := 32 * BX + TX;
      Sum    : Float := 0.0;
   begin
      for Step in 0 .. A'Length (2) / 32 - 1 loop
         Left.Data (TY, TX) := A (Row, 32 * Step + TX);
         Right.Data (TY, TX) := B (32 * Step + TY, Column);
         Sync_Threads;
         for K in 0 .. 31 loop
            Sum := Sum + Left.Data (TY, K) * Right.Data (K, TX);
         end loop;
         Sync_Threads;
      end loop;
      C (Row, Column) := Sum;
   end Tiled_Product;

   --  A block of 16 x 16 threads makes 64 x 64 elements, each thread 4 x 4.
   procedure Register_Product (A, B, C : Matrix) is
      type Tall is array (0 .. 63, 0 .. 15) of Float;
      type Wide is array (0 .. 15, 0 .. 63) of Float;
      package Left is new CUDA.Shared_Memory (Tall);
      package Right is new CUDA.Shared_Memory (Wide);

      Sums : array (0 .. 3, 0 .. 3) of Float := (others => (others => 0.0));
   begin
      for Step in 0 .. A'Length (2) / 16 - 1 loop
         for Part in 0 .. 3 loop
            Left.Data (TY + 16 * Part, TX) :=
              A (64 * BY + TY + 16 * Part, 16 * Step + TX);
            Right.Data (TY, TX + 16 * Part) :=
              B (16 * Step + TY, 64 * BX + TX + 16 * Part);
         end loop;
         Sync_Threads;
         for K in 0 .. 15 loop
            for I in 0 .. 3 loop
               for J in 0 .. 3 loop
                  Sums (I, J) := Sums (I, J)
                    + Left.Data (4 * TY + I, K) * Right.Data (K, 4 * TX + J);
               end loop;
            end loop;
         end loop;
         Sync_Threads;
      end loop;
      for I in 0 .. 3 loop
         for J in 0 .. 3 loop
            C (64 * BY + 4 * TY + I, 64 * BX + 4 * TX + J) := Sums (I, J);
         end loop;
      end loop;
   end Register_Product;

end Kernels;
