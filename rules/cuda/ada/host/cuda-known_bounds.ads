--  Tells a program's launches the bounds of arrays, so that they can pass them
--  among a kernel's parameters. Without that, the kernel loads them itself.
--  In a program that bindgen has not linked, this does nothing.

with System.Storage_Elements;

private package CUDA.Known_Bounds is

   procedure Note
     (Place : System.Address; Bounds : System.Storage_Elements.Storage_Array);
   --  Place is the start of a block of CUDA's. A kernel would read these bytes
   --  there, until the block is freed: the caller must have stored them, and
   --  must not change them. Bounds of over 64 bytes stay unknown.
   --
   --  For any task of the host. It makes no call of CUDA, and raises nothing.

end CUDA.Known_Bounds;
