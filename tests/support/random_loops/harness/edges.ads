--  Finds the settings at which a kernel only just passes, or only just fails, by trying them on the host.
--
--  It starts from a setting that passes, and gives one knob another value. If the outcome changes, it bisects
--  to two neighbouring values with different outcomes. It goes on from there, so that the later settings are at
--  several edges at once. Now and then it goes on from the side that fails, to find where another check fails
--  first.

with Settings; use Settings;

package Edges is
   type Setting_List is array (Positive range <>) of Setting;

   function Settings_For (Kernel : Positive) return Setting_List;
   --  Always the same ones.
end Edges;
