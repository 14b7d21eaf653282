/* The tables that the build writes about a program's kernels. */

struct cuda_kernel {
    void *host;   /* The procedure's address, by which a launch names it. */
    void *device; /* Its name in the fat binary, or its entry in the simulator. */
    long parameters;
    unsigned long pointers; /* A bit for each of the first parameters that is an access value. */
    long most_threads; /* Zero without launch bounds. */
};

struct cuda_constant {
    void *host;
    void *device;
    unsigned long size;
};

/* Both end with a null entry. */
extern const struct cuda_kernel cuda_kernels[];
extern const struct cuda_constant cuda_constants[];

/* Kernels with no procedure on the host go by the address of a byte. Null if nothing is elaborated. */
extern void *const cuda_elaboration_kernel, *const cuda_finalization_kernel;
extern const char cuda_fat_binary[];

typedef struct { unsigned x, y, z; } cuda_dim3;
