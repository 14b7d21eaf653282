with CUDA.Device; use CUDA.Device;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with CUDA.Shared_Memory;

package body Atomic_Trials is
   package Shared_Cells is new CUDA.Shared_Memory (Cells);
   package Shared_Letters is new CUDA.Shared_Memory (Letters);

   procedure Contend_And_Trace (Found : in out Findings) is
   begin
      if Natural (Thread_Idx.X) = 0 then
         Shared_Cells.Data := Untouched;
      end if;
      Sync_Threads;
      Contend (Found.Contended_In_Global, Global_Index);
      Contend (Shared_Cells.Data, Global_Index);
      Sync_Threads;
      if Global_Index = 0 then
         Found.Contended_In_Shared := Shared_Cells.Data;
         Shared_Cells.Data := Untouched;
         Trace_Results (Shared_Cells.Data, Found.Trace_In_Shared);
         Trace_Results (Found.Traced, Found.Trace_In_Global);
      end if;
   end Contend_And_Trace;

   --  The first warp waits for the second. The first block never waits for the second, since
   --  nothing promises that both run at once.
   procedure Pass_Messages (Found : in out Findings; How : Protocol) is
   begin
      if Global_Index = 0 then
         Shared_Letters.Data (How) := (Text => (others => 0), Flag => 0);
      end if;
      Sync_Threads;
      case Global_Index is
         when 0 =>
            Found.From_Warp (How) := Receive (Found.For_Warp (How), How);
            Found.From_Warp_In_Shared (How) := Receive (Shared_Letters.Data (How), How);
         when 32 =>
            Send (Found.For_Warp (How), Text_For (How), How);
            Send (Shared_Letters.Data (How), Text_For (How), How);
            Send (Found.For_Block (How), Text_For (How), How);
         when Threads_Per_Block =>
            Found.From_Block (How) := Receive (Found.For_Block (How), How);
         when others =>
            null;
      end case;
   end Pass_Messages;

   procedure Run (Found : in out Findings) is
   begin
      Contend_And_Trace (Found);
      for How in Protocol loop
         Pass_Messages (Found, How);
      end loop;
   end Run;
end Atomic_Trials;
