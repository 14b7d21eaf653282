with CUDA.Device; use CUDA.Device;
with CUDA.Device_Atomic_Functions; use CUDA.Device_Atomic_Functions;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with CUDA.Shared_Memory;

package body Kernel is

   procedure Count (Text : Text_Access; Result : Counts_Access) is
      package Local is new CUDA.Shared_Memory (Counts);

      Own    : constant Character := Character'Val (Thread_Idx.X);
      Index  : Positive := Text'First + Global_Index;
      Unused : Integer;
   begin
      Local.Data (Own) := 0;
      Sync_Threads;
      while Index in Text'Range loop
         Unused := Atomic_Add (Local.Data (Text (Index))'Access, 1);
         Index := Index + Global_Size;
      end loop;
      Sync_Threads;
      Unused := Atomic_Add (Result (Own)'Access, Local.Data (Own));
   end Count;

end Kernel;
