--  Operations on sampled signals. That they run on a GPU does not show here.

package Signals is

   type Signal is array (Natural range <>) of Float;

   function Smoothed (Samples : Signal; Reach : Natural) return Signal;
   --  Each sample becomes the mean of those that are at most Reach away.

   function Count_Above (Samples : Signal; Level : Float) return Natural;

end Signals;
