with CUDA.Relaxed_Capture;
with CUDA.Releasing;

package body CUDA.Handles is

   procedure Destroy_Quietly (Item : Handle; Made : Origin) is
   begin
      if not Has_Ended (Made) then
         declare
            Relaxed : Relaxed_Capture.Scope;
         begin
            Releasing.Ignore (Destroy (Item));
         end;
      end if;
   end Destroy_Quietly;

end CUDA.Handles;
