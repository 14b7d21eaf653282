with CUDA.Runtime_Api;
with CUDA.Stddef;

package body CUDA.Storage_Pools is
   use System.Storage_Elements;

   Attach_Globally   : constant := 1;    --  cudaMemAttachGlobal
   Natural_Alignment : constant := 256;  --  Of every block of CUDA's.

   overriding procedure Allocate
     (From      : in out Pool;
      Address   : out System.Address;
      Size      : Storage_Count;
      Alignment : Storage_Count)
   is
      --  CUDA gives null for no bytes, and an allocator must not.
      Bytes : constant Stddef.Size_T :=
        Stddef.Size_T (Storage_Count'Max (Size, 1));
   begin
      if Alignment > Natural_Alignment then
         raise Storage_Error with "CUDA aligns to at most 256 bytes";
      end if;
      Address :=
        (case From.Kind is
            when Managed_Memory =>
               Runtime_Api.Malloc_Managed (Bytes, Attach_Globally),
            when Page_Locked_Memory => Runtime_Api.Malloc_Host (Bytes));
   end Allocate;

   overriding procedure Deallocate
     (From      : in out Pool;
      Address   : System.Address;
      Size      : Storage_Count;
      Alignment : Storage_Count) is
   begin
      case From.Kind is
         when Managed_Memory     => Runtime_Api.Free (Address);
         when Page_Locked_Memory => Runtime_Api.Free_Host (Address);
      end case;
   end Deallocate;

end CUDA.Storage_Pools;
