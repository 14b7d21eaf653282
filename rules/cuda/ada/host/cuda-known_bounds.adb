with Interfaces.C;

package body CUDA.Known_Bounds is
   use type System.Address;

   --  Of bindgen's runtime, which a program need not have. The address of a
   --  weak import is then null.
   procedure Note_In_Runtime
     (Place, Bounds : System.Address; Size : Interfaces.C.size_t)
   with Import, Convention => C, External_Name => "cuda_note_bounds";
   pragma Weak_External (Note_In_Runtime);

   procedure Note
     (Place : System.Address; Bounds : System.Storage_Elements.Storage_Array)
   is
   begin
      if Note_In_Runtime'Address /= System.Null_Address then
         Note_In_Runtime (Place, Bounds'Address, Bounds'Length);
      end if;
   end Note;

end CUDA.Known_Bounds;
