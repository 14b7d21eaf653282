--  A thread's place in the grid along each axis, from zero.

with CUDA.Runtime_Api; use CUDA.Runtime_Api;

package Threads is

   function X return Natural is
     (Natural (Block_Idx.X) * Natural (Block_Dim.X) + Natural (Thread_Idx.X));

   function Y return Natural is
     (Natural (Block_Idx.Y) * Natural (Block_Dim.Y) + Natural (Thread_Idx.Y));

   function Z return Natural is
     (Natural (Block_Idx.Z) * Natural (Block_Dim.Z) + Natural (Thread_Idx.Z));

end Threads;
