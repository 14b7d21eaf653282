with CUDA.Storage_Models;

package Kernel is
   type Counts is array (Natural range <>) of Integer;
   type On_Device is access Counts
   with Designated_Storage_Model => CUDA.Storage_Models.Model;

   procedure Count_Slowly (Items : On_Device) with CUDA_Global;
end Kernel;
