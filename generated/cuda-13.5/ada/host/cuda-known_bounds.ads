--  Tells a program's launches the bounds of arrays, so that they can pass them
--  among a kernel's parameters. Without that, the kernel loads them itself.
--  In a program that bindgen has not linked, these do nothing.

with System.Storage_Elements;

private package CUDA.Known_Bounds is

   procedure Note
     (Place : System.Address; Bounds : System.Storage_Elements.Storage_Array);
   --  A kernel would read these bytes at Place, until Forget is called.

   procedure Forget (Place : System.Address);
   --  Call it before the memory is freed, as another task may then get it.

end CUDA.Known_Bounds;
