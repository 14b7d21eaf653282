with CUDA.Constant_Memory;

package Tuning is
   package Offset is new CUDA.Constant_Memory (Integer);
end Tuning;
