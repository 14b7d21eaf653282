--  The inclusive scan of a warp, all of whose lanes must call it. Own is the
--  caller's lane. The lanes that take part must come before those that do not,
--  whose Value is never given to Combine, and is their result.

with CUDA.Device;

private generic
   type Element is private;
   with function Combine (Left, Right : Element) return Element;
   with package Lanes is new Device.Shuffles (Element);
function CUDA.Algorithms.Warp_Scan
  (Value : Element; Own : Device.Lane; Takes_Part : Boolean) return Element
with Inline_Always;
