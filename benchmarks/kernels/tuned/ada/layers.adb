with CUDA.Runtime_Api;
with Launch_Grid; use Launch_Grid;

package body Layers is

   procedure Convolution_Layer
     (Input   : Feature_Maps_Access;
      Filters : Filter_Bank_Access;
      Bias    : Vector_Access;
      Output  : Feature_Maps_Access)
   is
      Map : constant Positive := Natural (CUDA.Runtime_Api.Block_Idx.Z) + 1;
      Y   : constant Positive := Down + 1;
      X   : constant Positive := Across + 1;
      Sum : Float;
   begin
      if Y not in Output'Range (2) or else X not in Output'Range (3) then
         return;
      end if;
      Sum := Bias (Map);
      for Channel in Input'Range (1) loop
         for DY in Filter'Range (1) loop
            for DX in Filter'Range (2) loop
               if Y + DY in Input'Range (2) and then X + DX in Input'Range (3) then
                  Sum := Sum
                    + Filters (Map, Channel) (DY, DX) * Input (Channel, Y + DY, X + DX);
               end if;
            end loop;
         end loop;
      end loop;
      Output (Map, Y, X) := Float'Max (Sum, 0.0);
   end Convolution_Layer;

end Layers;
