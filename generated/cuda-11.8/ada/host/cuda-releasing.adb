with CUDA.Runtime_Api;

package body CUDA.Releasing is

   procedure Free_Quietly (Memory : System.Address) is
   begin
      Runtime_Api.Free (Memory);
   exception
      when others =>
         null;
   end Free_Quietly;

end CUDA.Releasing;
