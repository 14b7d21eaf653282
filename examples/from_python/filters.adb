with CUDA.Runtime_Api; use CUDA.Runtime_Api;

package body Filters is

   procedure Clamp (From : Source; Into : Target; Within : Limits) is
      Row    : constant Natural := Natural (Block_Idx.X);
      Column : Natural := Natural (Thread_Idx.X);
   begin
      while Column in From'Range (2) loop
         Into (Row, Column) :=
           Float'Max (Within.Low, Float'Min (Within.High, From (Row, Column)));
         Column := Column + Natural (Block_Dim.X);
      end loop;
   end Clamp;

end Filters;
