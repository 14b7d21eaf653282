// ---- The target ----
// NVIDIA's compiler reads this program for a GPU, and g++ reads it for the simulator. These macros hold most
// of what differs. The rest is in the bodies of the atomic operations and of the intrinsics.

#ifdef __CUDACC__

#define ON_GPU 1
#define FUNCTION static __device__
#define INLINE static __device__ __forceinline__
#define MEMBER __device__ __forceinline__
#define OUT_OF_LINE static __device__ __noinline__
#define KERNEL extern "C" __global__
#define LAUNCH_BOUNDS(...) __launch_bounds__(__VA_ARGS__)
#define IN_PLACE const __grid_constant__  // A parameter whose address can be taken without a copy.
#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")

#define GLOBAL_VARIABLE static __device__
#define READ_ONLY_VARIABLE static __device__ const
#define SHARED_VARIABLE static __shared__
#define CONSTANT_VARIABLE extern "C" __constant__
#define HOST_SET_VARIABLE extern "C" __device__
#define SIMULATED_AS(symbol)

// A function of NVIDIA's libdevice, and the C library's name for the same.
#define LIBDEVICE(declaration, name_in_c) extern "C" __device__ declaration;

#define PTX(...) asm(__VA_ARGS__)
#define VOLATILE_PTX(...) asm volatile(__VA_ARGS__)

// These serve the simulator's checks of memory, and are explained with its definitions below.
#define REACHED(address, size, alignment) (address)
#define PLACED(...) __VA_ARGS__
#define CHECK_AT_PLACE(address, size, alignment)

#define COPY_BYTES(to, from, size) memcpy(to, from, size)
#define SLEEP_NANOSECONDS(count) __nanosleep(count)

// Before a volatile or atomic access, by which the thread may be waiting for another. A GPU looks whether
// that one has failed, and the simulator lets it run.
#define POLL() poll_for_failure()

// After a call that does not return. With no instruction there, ptxas would see a way on to the next block.
#define DEAD_END()             \
  asm volatile("trap; exit;"); \
  UNREACHABLE()

#else

#include "simulated_device.h"

#define ON_GPU 0
#define FUNCTION static
#define INLINE static inline
#define MEMBER inline
#define OUT_OF_LINE static __attribute__((noinline))
#define KERNEL static
#define LAUNCH_BOUNDS(...)
#define IN_PLACE const
#define UNROLLED
#define ROLLED

#define GLOBAL_VARIABLE static __attribute__((section(CUDA_SIMULATOR_VARIABLES)))
#define READ_ONLY_VARIABLE GLOBAL_VARIABLE
#define SHARED_VARIABLE static __attribute__((section(CUDA_SIMULATOR_SHARED_VARIABLES)))
#define CONSTANT_VARIABLE __attribute__((section(CUDA_SIMULATOR_VARIABLES)))
#define HOST_SET_VARIABLE CONSTANT_VARIABLE
#define SIMULATED_AS(symbol) asm(symbol)  // The host's own variable has the plain symbol.

#define LIBDEVICE(declaration, name_in_c) extern "C" declaration asm(name_in_c);

#define PTX(...) cuda_simulator_fail("the simulator cannot run inline PTX: use a GPU", __FILE__, __LINE__)
#define VOLATILE_PTX(...) PTX(__VA_ARGS__)

// An address that is about to be accessed. The simulator reports the Ada line if a GPU would fault on it.
#define REACHED(address, size, alignment) \
  (cuda_simulator_check_access(address, size, alignment, __FILE__, __LINE__), address)

// PLACED(function)(...) lets a function of this prelude report the Ada line that calls it.
static const char *placed_file;
static int placed_line;

template <class Function>
static inline Function *placed(const char *file, int line, Function *function) {
  placed_file = file;
  placed_line = line;
  return function;
}

#define PLACED(...) placed(__FILE__, __LINE__, __VA_ARGS__)

// As REACHED, within a function that was called as PLACED.
#define CHECK_AT_PLACE(address, size, alignment) \
  cuda_simulator_check_access(address, size, alignment, placed_file, placed_line)

#define COPY_BYTES(to, from, size) __builtin_memcpy(static_cast<void *>(to), from, size)
#define SLEEP_NANOSECONDS(count)
#define POLL() cuda_simulator_poll()

#define DEAD_END() UNREACHABLE()

#endif

// A function that Ada can import by External_Name, with no unit to define it. ../intrinsics.py finds each by
// its first line. One that takes the Thread as its first parameter gets that unasked, and may raise.
#define INTRINSIC(Result, name, ...) INLINE Result intrinsic_##name(__VA_ARGS__)

#define RARELY(condition) __builtin_expect(bool(condition), false)
#define UNREACHABLE() __builtin_unreachable()
#define COMPILER_BARRIER() asm volatile("" ::: "memory")
