with Ada.Unchecked_Deallocation;
with CUDA.Copying;
with CUDA.Internal;
with CUDA.Runtime_Api;
with CUDA.Stddef;
with CUDA.Storage_Pools;

package body CUDA.Storage_Models is
   use Driver_Types, Runtime_Api;
   use type Storage_Count;
   pragma Warnings (Off, "formal parameter * is not referenced");

   Natural_Alignment : constant := 256;  --  Of every block of CUDA's.

   --  Whether the compiler calls a model's copy procedures, or has the host
   --  touch the memory itself.
   type Verdict is (Untried, Copies, Touches);
   Compiler : Verdict := Untried with Atomic;

   Has_Called_Copy : Boolean := False with Atomic;

   function Compiler_Copies return Boolean;
   --  Finds out by assigning through a model, so that no version is assumed.

   function Compiler_Copies return Boolean is
      type Word_Access is access Integer
      with Designated_Storage_Model => Pagelocked_Model;
      procedure Free is new Ada.Unchecked_Deallocation (Integer, Word_Access);

      Trial : Word_Access;
   begin
      if Compiler = Untried then
         Trial := new Integer;
         Trial.all := 0;
         Free (Trial);
         Compiler := (if Has_Called_Copy then Copies else Touches);
      end if;
      return Compiler = Copies;
   end Compiler_Copies;

   procedure Copy
     (Kind           : Memory_Kind;
      Target, Source : System.Address;
      Size           : Storage_Count);
   --  In either direction between the host's memory and that of Kind.

   procedure Copy
     (Kind           : Memory_Kind;
      Target, Source : System.Address;
      Size           : Storage_Count)
   is
      procedure Move (Target, Source : System.Address; Size : Storage_Count)
      with Import, Convention => C, External_Name => "memmove";
   begin
      Has_Called_Copy := True;
      if Kind = Device_Memory then
         Copying.Copy (Target, Source, Stddef.Size_T (Size), Memcpy_Default);
      else
         Move (Target, Source, Size);
      end if;
   end Copy;

   procedure Allocate
     (Model           : in out CUDA_Storage_Model;
      Storage_Address : out CUDA_Address;
      Size, Alignment : Storage_Count)
   is
      --  CUDA gives null for no bytes, and an allocator must not.
      Bytes : constant Stddef.Size_T :=
        Stddef.Size_T (Storage_Count'Max (Size, 1));

      Block : System.Address;
   begin
      if Alignment > Natural_Alignment then
         raise Storage_Error with "CUDA aligns to at most 256 bytes";
      end if;
      case Model.Kind is
         when Pagelocked_Memory =>
            Storage_Pools.Page_Locked.Allocate (Block, Size, Alignment);
         when Unified_Memory =>
            Storage_Pools.Managed.Allocate (Block, Size, Alignment);
         when Device_Memory =>
            if Compiler_Copies then
               Block := Malloc (Bytes);
            else
               --  The host will touch it, and so must not while a kernel runs.
               Storage_Pools.Managed.Allocate (Block, Size, Alignment);
               Internal.Launches_Wait := True;
            end if;
      end case;
      Storage_Address := CUDA_Address (Block);
   end Allocate;

   procedure Deallocate
     (Model           : in out CUDA_Storage_Model;
      Storage_Address : CUDA_Address;
      Size, Alignment : Storage_Count) is
   begin
      if Model.Kind = Pagelocked_Memory then
         Free_Host (System.Address (Storage_Address));
      else
         Free (System.Address (Storage_Address));
      end if;
   end Deallocate;

   procedure Copy_To
     (Model  : in out CUDA_Storage_Model;
      Target : CUDA_Address;
      Source : System.Address;
      Size   : Storage_Count) is
   begin
      Copy (Model.Kind, System.Address (Target), Source, Size);
   end Copy_To;

   procedure Copy_From
     (Model  : in out CUDA_Storage_Model;
      Target : System.Address;
      Source : CUDA_Address;
      Size   : Storage_Count) is
   begin
      Copy (Model.Kind, Target, System.Address (Source), Size);
   end Copy_From;

   procedure Async_Allocate
     (Model           : in out CUDA_Async_Storage_Model;
      Storage_Address : out CUDA_Address;
      Size, Alignment : Storage_Count) is
   begin
      Allocate (Storage_Models.Model, Storage_Address, Size, Alignment);
   end Async_Allocate;

   procedure Async_Deallocate
     (Model           : in out CUDA_Async_Storage_Model;
      Storage_Address : CUDA_Address;
      Size, Alignment : Storage_Count) is
   begin
      Free (System.Address (Storage_Address));
   end Async_Deallocate;

   procedure Async_Copy_To
     (Model  : in out CUDA_Async_Storage_Model;
      Target : CUDA_Address;
      Source : System.Address;
      Size   : Storage_Count) is
   begin
      Memcpy_Async (System.Address (Target), Source, Stddef.Size_T (Size),
                    Memcpy_Default, Model.Stream);
   end Async_Copy_To;

   procedure Async_Copy_From
     (Model  : in out CUDA_Async_Storage_Model;
      Target : System.Address;
      Source : CUDA_Address;
      Size   : Storage_Count) is
   begin
      Memcpy_Async (Target, System.Address (Source), Stddef.Size_T (Size),
                    Memcpy_Default, Model.Stream);
   end Async_Copy_From;

   pragma Warnings (On, "formal parameter * is not referenced");
end CUDA.Storage_Models;
