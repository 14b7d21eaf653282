// What a program's host and its kernels tell each other. The host's C includes this file, each program's CUDA
// C has a copy, and ../../launchers/runtime/device_state.py says the same for Python.

struct cuda_coordinates {
  unsigned x, y, z;
};

// An exception that nothing has handled. Both texts end with a zero.
struct cuda_failure {
  struct cuda_coordinates block;
  struct cuda_coordinates thread;
  unsigned line;
  char file[128];
  char text[356];  // The exception's name, and its message.
};

// It lies in page-locked memory of the host.
struct cuda_failure_record {
  unsigned is_complete;
  struct cuda_failure failure;
};

// The host writes these before the first launch. Zero leaves a failure unrecorded, and recursion unchecked.
struct cuda_device_settings {
  struct cuda_failure_record *record;
  unsigned long long stack_bytes;  // How far a thread's stack may grow from where its kernel starts.

  // Both are zero until the program sets CUDA's limit for the stack. The second stays so if the objects of
  // run-time size still fit their area in the kernel's frame.
  unsigned long long object_bytes;
  unsigned long long bytes_above_objects;
};

enum { cuda_failed_launch_count = 256 };

// The device's variable cuda_state. After a failure that it survives, the host clears all but the settings.
struct cuda_device_state {
  struct cuda_device_settings settings;
  unsigned long long lock_owner;
  unsigned lock_depth;
  unsigned has_failed;
  struct cuda_failure failure;
  unsigned failed_launches[cuda_failed_launch_count];
};
