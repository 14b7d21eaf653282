with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Interfaces.C; use Interfaces.C;

package body Kernel is

   function Filtered (Source : Image; Y, X : Natural) return Grey is
      function Nearest (Index, Dimension : Integer) return Natural is
        (Integer'Min
           (Integer'Max (Index, 0),
            (if Dimension = 1 then Source'Last (1) else Source'Last (2))));

      Sum : Integer := 0;
   begin
      for DY in Weights'Range (1) loop
         for DX in Weights'Range (2) loop
            Sum := Sum + Filter.Data (DY, DX)
              * Integer (Source (Nearest (Y + DY, 1), Nearest (X + DX, 2)));
         end loop;
      end loop;
      return Grey (Integer'Min (abs Sum, 255));
   end Filtered;

   procedure Apply (Source, Target : Image_Access) is
      X : constant Natural :=
        Natural (Block_Idx.X * Block_Dim.X + Thread_Idx.X);
      Y : constant Natural :=
        Natural (Block_Idx.Y * Block_Dim.Y + Thread_Idx.Y);
   begin
      if Y in Target'Range (1) and X in Target'Range (2) then
         Target (Y, X) := Filtered (Source.all, Y, X);
      end if;
   end Apply;

end Kernel;
