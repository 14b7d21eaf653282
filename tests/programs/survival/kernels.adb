with Ada.Finalization;
with CUDA.Device;                  use CUDA.Device;
with CUDA.Device_Atomic_Functions; use CUDA.Device_Atomic_Functions;
with CUDA.Runtime_Api;

package body Kernels is
   package Integers is new Shuffles (Integer);

   procedure Count (Counter : access Integer) is
      Unused : constant Integer := Atomic_Add (Counter, 1);
   begin
      null;
   end Count;

   package Guards is
      type Guard (Shared : Board_Access) is
        new Ada.Finalization.Limited_Controlled with null record;
      overriding procedure Finalize (Item : in out Guard);
   end Guards;

   package body Guards is
      overriding procedure Finalize (Item : in out Guard) is
      begin
         Count (Item.Shared.Finalized'Access);
      end Finalize;
   end Guards;

   procedure Check (Failing : Integer; Shared : Board_Access) is
   begin
      if Global_Index = Failing then
         declare
            Unused : Guards.Guard (Shared);
         begin
            raise Bad_Sample with "number" & Failing'Image;
         end;
      end if;
   end Check;

   procedure Work (How : Waiting; Failing : Integer; Shared : Board_Access) is
      Is_Supplier : constant Boolean := Global_Index = 37;
      Value       : Integer := Global_Index;
   begin
      if How /= On_Lock then
         Check ((if How = All_Fail then Global_Index else Failing), Shared);
      end if;
      case How is
         when Nobody | All_Fail =>
            return;
         when At_Barrier =>
            CUDA.Runtime_Api.Sync_Threads;
            if Global_Index >= 64 then
               return;
            end if;
         when In_Warp =>
            Value := Integers.Shuffle (Value, From => 5);
            if Global_Index not in 32 .. 63 then
               return;
            end if;
         when On_Volatile =>
            if Is_Supplier then
               Shared.Flag := 1;
            end if;
            while Shared.Flag = 0 loop
               null;
            end loop;
         when On_Atomic =>
            if Is_Supplier then
               Shared.Lock := 1;
            end if;
            while Shared.Lock = 0 loop
               null;
            end loop;
         when On_Lock =>
            while Atomic_Exch (Shared.Lock'Unrestricted_Access, 1) /= 0 loop
               null;
            end loop;
            Check (Failing, Shared);
            Shared.Lock := 0;
            return;
      end case;
      Count (Shared.Went_On'Access);
   end Work;
end Kernels;
