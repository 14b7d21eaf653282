with CUDA.Algorithms.Warp_Scan;
with CUDA.Device;
with CUDA.Runtime_Api;
with CUDA.Shared_Memory;
with Interfaces;

package body CUDA.Algorithms.Collectives is
   use Device, Interfaces, Runtime_Api;

   package Lanes is new Shuffles (Element);

   --  A block has at most as many warps as a warp has lanes.
   type Warp_Totals is array (Lane) of Element;
   package Of_Warps is new Shared_Memory (Warp_Totals);

   function Threads return Unsigned_32 is
     (Unsigned_32 (Block_Dim.X) * Unsigned_32 (Block_Dim.Y)
      * Unsigned_32 (Block_Dim.Z))
   with Inline_Always;

   function Thread return Unsigned_32 is
     ((Unsigned_32 (Thread_Idx.Z) * Unsigned_32 (Block_Dim.Y)
       + Unsigned_32 (Thread_Idx.Y)) * Unsigned_32 (Block_Dim.X)
      + Unsigned_32 (Thread_Idx.X))
   with Inline_Always;

   function Warp return Lane is (Lane (Thread / Lanes_In_Warp))
   with Inline_Always;

   function Last_Warp return Lane is (Lane ((Threads - 1) / Lanes_In_Warp))
   with Inline_Always;

   function Last_Lane return Lane is
     (Lane (Unsigned_32'Min (Threads - 1 - Thread / 32 * 32, 31)))
   with Inline_Always;
   --  Of the caller's warp.

   function Scan is new Warp_Scan (Element, Combine, Lanes);

   function Scanned (Value : Element; Last : Lane) return Element is
     (Scan (Value, Lane_Id, Takes_Part => Lane_Id <= Last))
   with Inline_Always;

   --  Each tests first for a single thread, since the host has no shuffles.

   function Warp_Inclusive_Scan (Value : Element) return Element is
     (if Threads = 1 then Value else Scanned (Value, Lane'Last));

   function Warp_Reduce (Value : Element) return Element is
     (if Threads = 1 then Value
      else Lanes.Shuffle (Scanned (Value, Lane'Last), From => Last_Lane));

   function Warp_Exclusive_Scan (Value, Initial : Element) return Element is
      Before : Element;
   begin
      if Threads = 1 then
         return Initial;
      end if;
      Before := Lanes.Shuffle_Up (Scanned (Value, Lane'Last), By => 1);
      return (if Lane_Id = 0 then Initial else Combine (Initial, Before));
   end Warp_Exclusive_Scan;

   function Of_Warps_Through (Through : Element; Wanted : Lane) return Element
   with Inline_Always;
   --  Given the caller's inclusive scan of its warp, it returns the total of
   --  all warps up to Wanted. That must be the same throughout a warp.

   function Of_Warps_Through (Through : Element; Wanted : Lane) return Element
   is
      Total : Element;
   begin
      if Lane_Id = Last_Lane then
         Of_Warps.Data (Warp) := Through;
      end if;
      Sync_Threads;

      --  If there are several warps, the first is whole.
      if Warp = 0 and Last_Warp > 0 then
         Total := Scanned
           (Of_Warps.Data (Lane'Min (Lane_Id, Last_Warp)), Last_Warp);
         if Lane_Id <= Last_Warp then
            Of_Warps.Data (Lane_Id) := Total;
         end if;
      end if;
      Sync_Threads;
      Total := Of_Warps.Data (Wanted);
      Sync_Threads;  --  Before the next call writes there.
      return Total;
   end Of_Warps_Through;

   function Block_Reduce (Value : Element) return Element is
     (if Threads = 1 then Value
      else Of_Warps_Through (Scanned (Value, Lane'Last), Last_Warp));

   function Block_Inclusive_Scan (Value : Element) return Element is
      Through, Before_Warp : Element;
   begin
      if Threads = 1 then
         return Value;
      end if;
      Through := Scanned (Value, Lane'Last);
      Before_Warp := Of_Warps_Through (Through, Integer'Max (Warp - 1, 0));
      return (if Warp = 0 then Through else Combine (Before_Warp, Through));
   end Block_Inclusive_Scan;

   function Block_Exclusive_Scan (Value, Initial : Element) return Element is
      Through, Before_Warp, Before_Lane : Element;
      Total                             : Element := Initial;
   begin
      if Threads = 1 then
         return Initial;
      end if;
      Through := Scanned (Value, Lane'Last);
      Before_Lane := Lanes.Shuffle_Up (Through, By => 1);
      Before_Warp := Of_Warps_Through (Through, Integer'Max (Warp - 1, 0));
      if Warp > 0 then
         Total := Combine (Total, Before_Warp);
      end if;
      if Lane_Id > 0 then
         Total := Combine (Total, Before_Lane);
      end if;
      return Total;
   end Block_Exclusive_Scan;

end CUDA.Algorithms.Collectives;
