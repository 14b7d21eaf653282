with Ada.Finalization;
with CUDA.Device;

package body Arguments.State is
   package Witnesses is
      type Witness is new Ada.Finalization.Limited_Controlled with record
         Mark : Integer := 0;
      end record;
      overriding procedure Initialize (Item : in out Witness);
      overriding procedure Finalize (Item : in out Witness);
   end Witnesses;

   package body Witnesses is
      overriding procedure Initialize (Item : in out Witness) is
      begin
         Item.Mark := 1000;
      end Initialize;

      overriding procedure Finalize (Item : in out Witness) is
      begin
         CUDA.Device.Put_Line ("finalized at ", Item.Mark + Count);
      end Finalize;
   end Witnesses;

   Only : Witnesses.Witness;

   procedure Bump is
   begin
      Count := Count + 1;
   end Bump;

   procedure Read (Into : Log_Access) is
   begin
      Into (0) := Long_Long_Integer (Only.Mark + Count);
   end Read;
end Arguments.State;
