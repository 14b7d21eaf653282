with System; use System;

package body Atomic_Words is
   function Load (Place : Address; How : Order) return Word;
   pragma Import (Intrinsic, Load, "__atomic_load_n");
   function Exchange (Place : Address; Value : Word; How : Order) return Word;
   pragma Import (Intrinsic, Exchange, "__atomic_exchange_n");
   function Compare_Exchange
     (Place, Expected : Address; Value : Word; Weak : Boolean; Success, Failure : Order) return Boolean;
   pragma Import (Intrinsic, Compare_Exchange, "__atomic_compare_exchange_n");

   function Fetch_Add (Place : Address; Value : Word; How : Order) return Word;
   pragma Import (Intrinsic, Fetch_Add, "__atomic_fetch_add");
   function Add_Fetch (Place : Address; Value : Word; How : Order) return Word;
   pragma Import (Intrinsic, Add_Fetch, "__atomic_add_fetch");
   function Fetch_Sub (Place : Address; Value : Word; How : Order) return Word;
   pragma Import (Intrinsic, Fetch_Sub, "__atomic_fetch_sub");
   function Sub_Fetch (Place : Address; Value : Word; How : Order) return Word;
   pragma Import (Intrinsic, Sub_Fetch, "__atomic_sub_fetch");
   function Fetch_And (Place : Address; Value : Word; How : Order) return Word;
   pragma Import (Intrinsic, Fetch_And, "__atomic_fetch_and");
   function And_Fetch (Place : Address; Value : Word; How : Order) return Word;
   pragma Import (Intrinsic, And_Fetch, "__atomic_and_fetch");
   function Fetch_Or (Place : Address; Value : Word; How : Order) return Word;
   pragma Import (Intrinsic, Fetch_Or, "__atomic_fetch_or");
   function Or_Fetch (Place : Address; Value : Word; How : Order) return Word;
   pragma Import (Intrinsic, Or_Fetch, "__atomic_or_fetch");
   function Fetch_Xor (Place : Address; Value : Word; How : Order) return Word;
   pragma Import (Intrinsic, Fetch_Xor, "__atomic_fetch_xor");
   function Xor_Fetch (Place : Address; Value : Word; How : Order) return Word;
   pragma Import (Intrinsic, Xor_Fetch, "__atomic_xor_fetch");
   function Fetch_Nand (Place : Address; Value : Word; How : Order) return Word;
   pragma Import (Intrinsic, Fetch_Nand, "__atomic_fetch_nand");
   function Nand_Fetch (Place : Address; Value : Word; How : Order) return Word;
   pragma Import (Intrinsic, Nand_Fetch, "__atomic_nand_fetch");

   function Sync_Fetch_Add (Place : Address; Value : Word) return Word;
   pragma Import (Intrinsic, Sync_Fetch_Add, "__sync_fetch_and_add");
   function Sync_Add_Fetch (Place : Address; Value : Word) return Word;
   pragma Import (Intrinsic, Sync_Add_Fetch, "__sync_add_and_fetch");
   function Sync_Fetch_Sub (Place : Address; Value : Word) return Word;
   pragma Import (Intrinsic, Sync_Fetch_Sub, "__sync_fetch_and_sub");
   function Sync_Sub_Fetch (Place : Address; Value : Word) return Word;
   pragma Import (Intrinsic, Sync_Sub_Fetch, "__sync_sub_and_fetch");
   function Sync_Fetch_And (Place : Address; Value : Word) return Word;
   pragma Import (Intrinsic, Sync_Fetch_And, "__sync_fetch_and_and");
   function Sync_And_Fetch (Place : Address; Value : Word) return Word;
   pragma Import (Intrinsic, Sync_And_Fetch, "__sync_and_and_fetch");
   function Sync_Fetch_Or (Place : Address; Value : Word) return Word;
   pragma Import (Intrinsic, Sync_Fetch_Or, "__sync_fetch_and_or");
   function Sync_Or_Fetch (Place : Address; Value : Word) return Word;
   pragma Import (Intrinsic, Sync_Or_Fetch, "__sync_or_and_fetch");
   function Sync_Fetch_Xor (Place : Address; Value : Word) return Word;
   pragma Import (Intrinsic, Sync_Fetch_Xor, "__sync_fetch_and_xor");
   function Sync_Xor_Fetch (Place : Address; Value : Word) return Word;
   pragma Import (Intrinsic, Sync_Xor_Fetch, "__sync_xor_and_fetch");
   function Sync_Fetch_Nand (Place : Address; Value : Word) return Word;
   pragma Import (Intrinsic, Sync_Fetch_Nand, "__sync_fetch_and_nand");
   function Sync_Nand_Fetch (Place : Address; Value : Word) return Word;
   pragma Import (Intrinsic, Sync_Nand_Fetch, "__sync_nand_and_fetch");
   function Sync_Swap_If (Place : Address; Expected, Value : Word) return Word;
   pragma Import (Intrinsic, Sync_Swap_If, "__sync_val_compare_and_swap");
   function Sync_Test_And_Set (Place : Address; Value : Word) return Word;
   pragma Import (Intrinsic, Sync_Test_And_Set, "__sync_lock_test_and_set");

   --  Odd, and with bits in every byte.
   function Operand (Thread : Natural) return Word is (Word'Mod (2 * Thread + 1) * (Word'Last / 7 * 2 + 1));

   function Bit_Of (Thread : Natural) return Word is (2**(Thread mod (Word'Size - 1)));

   generic
      How : Order;
   procedure Contend_In_Order (Target : aliased in out Cells; Thread : Natural);

   procedure Contend_In_Order (Target : aliased in out Cells; Thread : Natural) is
      Value    : constant Word := Operand (Thread);
      Expected : aliased Word := Load (Target (Counted)'Address, Relaxed);
      Old      : Word;
   begin
      Old := Fetch_Add (Target (Added)'Address, Value, How);
      Old := Sub_Fetch (Target (Subtracted)'Address, Value, How);
      Old := Fetch_And (Target (Cleared)'Address, not Bit_Of (Thread), How);
      Old := Or_Fetch (Target (Set)'Address, Bit_Of (Thread), How);
      Old := Fetch_Xor (Target (Flipped)'Address, Value * (Word (How) + 1), How);
      Old := Exchange (Target (Swapped)'Address, Value, How);
      Old := Sync_Fetch_Add (Target (Swapped_Out)'Address, Old);
      loop
         exit when Compare_Exchange
           (Target (Counted)'Address, Expected'Address, Expected + Value,
            Weak => True, Success => How, Failure => Relaxed);
      end loop;
   end Contend_In_Order;

   procedure Contend_Relaxed is new Contend_In_Order (Relaxed);
   procedure Contend_Consume is new Contend_In_Order (Consume);
   procedure Contend_Acquire is new Contend_In_Order (Acquire);
   procedure Contend_Release is new Contend_In_Order (Release);
   procedure Contend_Acquire_Release is new Contend_In_Order (Acquire_Release);
   procedure Contend_Sequential is new Contend_In_Order (Sequential);

   procedure Contend (Target : aliased in out Cells; Thread : Natural) is
   begin
      Contend_Relaxed (Target, Thread);
      Contend_Consume (Target, Thread);
      Contend_Acquire (Target, Thread);
      Contend_Release (Target, Thread);
      Contend_Acquire_Release (Target, Thread);
      Contend_Sequential (Target, Thread);

      while Sync_Test_And_Set (Target (Lock)'Address, 1) /= 0 loop
         null;
      end loop;
      Target (Locked) := Target (Locked) + Operand (Thread);
      Unlock (Target (Lock)'Address);
   end Contend;

   function Is_Complete (Target : Cells; Threads : Positive) return Boolean is
      Wanted : Cells := Untouched;
   begin
      for Thread in 0 .. Threads - 1 loop
         for How in Order loop
            Wanted (Added) := Wanted (Added) + Operand (Thread);
            Wanted (Flipped) := Wanted (Flipped) xor Operand (Thread) * (Word (How) + 1);
         end loop;
         Wanted (Set) := Wanted (Set) or Bit_Of (Thread);
         Wanted (Locked) := Wanted (Locked) + Operand (Thread);
      end loop;
      Wanted (Subtracted) := -Wanted (Added);
      Wanted (Cleared) := not Wanted (Set);
      Wanted (Counted) := Wanted (Added);

      --  Any thread may have swapped last, but every other value came out again.
      Wanted (Swapped) := Target (Swapped);
      Wanted (Swapped_Out) := Wanted (Added) - Target (Swapped);
      return Target = Wanted;
   end Is_Complete;

   procedure Trace_Results (Target : aliased in out Cells; Results : out Trace) is
      Place    : constant Address := Target (Subtracted)'Address;
      Expected : aliased Word := 0;
      Count    : Natural := 0;

      procedure Note (Result : Word) is
      begin
         Count := Count + 1;
         Results (Count) := Result;
      end Note;

      procedure Note_Exchange (Value : Word) is
         Done : constant Boolean :=
           Compare_Exchange
             (Place, Expected'Address, Value, Weak => False, Success => Sequential, Failure => Acquire);
      begin
         Note (Boolean'Pos (Done));
         Note (Expected);
      end Note_Exchange;
   begin
      Results := (others => 0);
      Store (Place, Operand (1), Relaxed);
      Note (Load (Place, Relaxed));
      Store (Place, Operand (2), Release);
      Note (Load (Place, Acquire));
      Store (Place, Operand (3), Sequential);
      Note (Load (Place, Sequential));
      Note (Exchange (Place, Operand (4), Acquire_Release));

      --  The first fails, and tells the second what to expect.
      Note_Exchange (Operand (5));
      Note_Exchange (Operand (6));

      Note (Fetch_Add (Place, Operand (7), Relaxed));
      Note (Add_Fetch (Place, Operand (8), Sequential));
      Note (Fetch_Sub (Place, Operand (9), Consume));
      Note (Sub_Fetch (Place, Operand (10), Acquire_Release));
      Note (Fetch_And (Place, Operand (11), Acquire));
      Note (And_Fetch (Place, Operand (12), Release));
      Note (Fetch_Or (Place, Operand (13), Release));
      Note (Or_Fetch (Place, Operand (14), Acquire));
      Note (Fetch_Xor (Place, Operand (15), Acquire_Release));
      Note (Xor_Fetch (Place, Operand (16), Consume));
      Note (Fetch_Nand (Place, Operand (17), Sequential));
      Note (Nand_Fetch (Place, Operand (18), Relaxed));

      Note (Sync_Fetch_Add (Place, Operand (19)));
      Note (Sync_Add_Fetch (Place, Operand (20)));
      Note (Sync_Fetch_Sub (Place, Operand (21)));
      Note (Sync_Sub_Fetch (Place, Operand (22)));
      Note (Sync_Fetch_And (Place, Operand (23)));
      Note (Sync_And_Fetch (Place, Operand (24)));
      Note (Sync_Fetch_Or (Place, Operand (25)));
      Note (Sync_Or_Fetch (Place, Operand (26)));
      Note (Sync_Fetch_Xor (Place, Operand (27)));
      Note (Sync_Xor_Fetch (Place, Operand (28)));
      Note (Sync_Fetch_Nand (Place, Operand (29)));
      Note (Sync_Nand_Fetch (Place, Operand (30)));
      Note (Sync_Test_And_Set (Place, 1));
      Note (Sync_Swap_If (Place, Expected => 2, Value => 3));
      Note (Sync_Swap_If (Place, Expected => 1, Value => Word'Last));
      Note (Boolean'Pos (Sync_Swapped (Place, Expected => 1, Value => 4)));
      Note (Boolean'Pos (Sync_Swapped (Place, Expected => Word'Last, Value => 5)));

      for Value of Target loop
         Note (Value);
      end loop;
   end Trace_Results;

   procedure Send (Item : aliased in out Letter; Text : Message; How : Protocol) is
      Flag : constant Address := Item.Flag'Address;
      Old  : Word;
   begin
      Item.Text := Text;
      case How is
         when Release_And_Acquire | Release_And_Consume =>
            Store (Flag, 1, Release);
         when Sequential_Accesses =>
            Store (Flag, 1, Sequential);
         when Exchanges =>
            Old := Exchange (Flag, 1, Acquire_Release);
         when Relaxed_With_Fences =>
            Fence (Release);
            Store (Flag, 1, Relaxed);
         when Sync_Built_Ins =>
            Full_Fence;
            Old := Sync_Test_And_Set (Flag, 1);
      end case;
   end Send;

   function Receive (Item : aliased in out Letter; How : Protocol) return Message is
      Flag : constant Address := Item.Flag'Address;
   begin
      loop
         case How is
            when Release_And_Acquire => exit when Load (Flag, Acquire) = 1;
            when Release_And_Consume => exit when Load (Flag, Consume) = 1;
            when Sequential_Accesses => exit when Load (Flag, Sequential) = 1;
            when Exchanges           => exit when Exchange (Flag, 0, Acquire_Release) = 1;
            when Relaxed_With_Fences => exit when Load (Flag, Relaxed) = 1;
            when Sync_Built_Ins      => exit when Sync_Swapped (Flag, Expected => 1, Value => 0);
         end case;
      end loop;
      if How = Relaxed_With_Fences then
         Fence (Acquire);
      end if;
      return Item.Text;
   end Receive;
end Atomic_Words;
