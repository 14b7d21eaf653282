--  What a scenario has to say, on the host or in a kernel.

with CUDA.Storage_Pools;

package Logs is
   type Log is record
      Length : Natural := 0;
      Text   : String (1 .. 2_000);
   end record;

   type Log_Access is access all Log
   with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Note (Into : Log_Access; Text : String);
   --  Appends the text and a bar.
end Logs;
