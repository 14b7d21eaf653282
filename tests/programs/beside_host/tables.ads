--  One package with a host's API, the host's own state, and hidden kernels.

package Tables is
   type Vector is array (Positive range <>) of Integer;

   function Looked_Up (Keys : Vector) return Vector;
   --  Each key's square, plus what the device has elaborated: 1000 + 200 + 30 + 4.

   procedure Stop;
end Tables;
