function CUDA.Algorithms.Warp_Scan
  (Value : Element; Own : Device.Lane; Takes_Part : Boolean) return Element
is
   Total    : Element := Value;
   Of_Other : Element;
begin
   --  The mask of a shuffle may name lanes that a short warp does not have.
   for Level in 0 .. 4 loop
      Of_Other := Lanes.Shuffle_Up (Total, By => 2**Level);
      if Own >= 2**Level and Takes_Part then
         Total := Combine (Of_Other, Total);
      end if;
   end loop;
   return Total;
end CUDA.Algorithms.Warp_Scan;
