--  What compiled Ada calls on the device. The plugin turns every failed check
--  and every raise into a call of Fail or Raise_With.

with Interfaces.C;
with System;

package CUDA_Runtime_Support is
   pragma Preelaborate;

   subtype Address is System.Address;
   subtype Size is Interfaces.C.size_t;

   procedure Fail (What, File : Address; Line : Integer)
   with No_Return, No_Inline, Export, External_Name => "cuda_fail";

   procedure Raise_With (What, File : Address; Line : Integer; Text : String)
   with No_Return, No_Inline, Export, External_Name => "cuda_raise";

   function Allocate (Bytes : Size) return Address
   with Export, Convention => C, External_Name => "__gnat_malloc";

   procedure Free (Memory : Address)
   with Export, Convention => C, External_Name => "__gnat_free";

   --  The device keeps no table of tags, and aborts nothing.

   procedure Register_Tag (Tag : Address) is null
   with Export, External_Name => "ada__tags__register_tag";

   procedure Unregister_Tag (Tag : Address) is null
   with Export, External_Name => "ada__tags__unregister_tag";

   procedure Check_Tag (Data : Address) is null
   with Export, External_Name => "ada__tags__check_tsd";

   function Triggered_By_Abort return Boolean is (False)
   with Export, External_Name => "ada__exceptions__triggered_by_abort";

end CUDA_Runtime_Support;
