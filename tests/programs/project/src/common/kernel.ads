with CUDA.Storage_Models;

package Kernel is
   type Vector is array (Integer range <>) of Float;

   Queued : CUDA.Storage_Models.CUDA_Async_Storage_Model;

   type On_Device is access Vector
   with Designated_Storage_Model => CUDA.Storage_Models.Model;
   type Unified is access Vector
   with Designated_Storage_Model => CUDA.Storage_Models.Unified_Model;
   type Pagelocked is access Vector
   with Designated_Storage_Model => CUDA.Storage_Models.Pagelocked_Model;
   type On_Stream is access Vector with Designated_Storage_Model => Queued;

   procedure Add (A : On_Device; B : Unified; C : Pagelocked; D : On_Stream; Sum : On_Device)
   with CUDA_Global;
end Kernel;
