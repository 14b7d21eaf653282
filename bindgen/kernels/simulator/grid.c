/* Runs a grid on the CPU: one block at a time, and each thread of it as a coroutine that runs until
   it has to wait for others. All of it happens in the calling thread, so a debugger stops in kernels. */

#undef _FORTIFY_SOURCE /* It forbids a jump to another stack. */

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "simulator.h"

enum { most_threads = 1024, warp_size = 32, stack_bytes = 512 << 10, guard_bytes = 64 << 10 };
enum exchange { numbered, above, below, mirrored, vote, rendezvous }; /* As in cuda-primitives.adb. */

struct thread {
    enum { ready, at_barrier, in_exchange, ended } state;
    jmp_buf resume;
    _Bool has_stack;
    const char *place;
    enum exchange kind;
    unsigned value, operand, width, mask, result;
};

struct {
    cuda_dim3 thread, block, block_size, grid_size;
    int lane, shared_bytes;
    void *shared;
} cuda_simulator_position;
#define here cuda_simulator_position

static struct thread threads[most_threads], *current;
static int thread_count, failure;
static jmp_buf scheduler;
static void *entry, *given[most_parameters];

static void yield(int state)
{
    current->state = state;
    if (!_setjmp(current->resume))
        _longjmp(scheduler, 1);
}

__attribute__((format(printf, 2, 3))) static void report(int code, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fflush(stdout);
    vfprintf(stderr, format, values);
    va_end(values);
    failure = code;
}

#define POSITION "block: [%u,%u,%u], thread: [%u,%u,%u]"
#define POSITION_VALUES here.block.x, here.block.y, here.block.z, here.thread.x, here.thread.y, here.thread.z

void __assertfail(const char *message, const char *file, int line, const char *unit, size_t width)
{
    report(assertion_failed, "%s:%d: %s: " POSITION " Assertion `%s` failed.\n", file, line, unit, POSITION_VALUES, message);
    _longjmp(scheduler, 1);
}

static void on_fault(int signal)
{
    const char *what = signal == SIGFPE ? "divided by zero" : "used an illegal address";
    report(illegal_address, "a kernel %s in " POSITION "\n", what, POSITION_VALUES);
    _longjmp(scheduler, 1);
}

#define FOUR(n) given[n], given[n + 1], given[n + 2], given[n + 3]
#define SIXTEEN(n) FOUR(n), FOUR(n + 4), FOUR(n + 8), FOUR(n + 12)

/* An entry takes only addresses, and ignores any beyond its own. */
static void run_threads(void)
{
    for (;; yield(ended))
        ((void (*)(void *, ...))entry)(SIXTEEN(0), SIXTEEN(16), SIXTEEN(32), SIXTEEN(48));
}

static void start_on_new_stack(void)
{
    char *stack = mmap(0, stack_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (stack == MAP_FAILED) {
        report(launch_failed, "the simulator has no memory for a thread's stack\n");
        return;
    }
    mprotect(stack, guard_bytes, PROT_NONE);
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = stack_bytes};
    context.uc_link = 0;
    makecontext(&context, run_threads, 0);
    current->has_stack = 1;
    setcontext(&context);
}

static void select_thread(unsigned number)
{
    const cuda_dim3 size = here.block_size;
    here.thread = (cuda_dim3){number % size.x, number / size.x % size.y, number / size.x / size.y};
    here.lane = number % warp_size;
    current = &threads[number];
}

static void resume(int number)
{
    select_thread(number);
    if (_setjmp(scheduler))
        return;
    if (current->has_stack)
        _longjmp(current->resume, 1);
    start_on_new_stack();
}

void cuda_simulator_at(const char *place)
{
    current->place = place;
}

/* Integers and doubles travel in separate registers, so printf finds the one that the format asks for. */
void cuda_simulator_print(const char *format, const char *text, const void *value)
{
    printf(format, text, *(const long long *)value, *(const double *)value);
}

int cuda_simulator_barrier(int condition)
{
    current->value = condition;
    yield(at_barrier);
    return current->result;
}

unsigned cuda_simulator_exchange(enum exchange kind, unsigned value, unsigned operand, unsigned width, unsigned mask)
{
    current->kind = kind, current->value = value, current->operand = operand;
    current->width = width, current->mask = mask;
    yield(in_exchange);
    return current->result;
}

static int source_lane(const struct thread *asker, int lane)
{
    const int first = lane - lane % asker->width, last = first + asker->width - 1, by = asker->operand;
    const int wanted[] = {first + by % asker->width, lane + by, lane - by, lane ^ by};
    const int source = wanted[asker->kind];
    return source > last || (asker->kind == below && source < first) ? lane : source;
}

/* Completes the exchange that a lane waits in, if every lane of its mask that still runs has joined. */
static _Bool complete_exchange(struct thread *warp, int lanes, int asker)
{
    unsigned joined = 0, votes = 0;
    for (int lane = 0; lane < lanes; lane++) {
        const struct thread *each = &warp[lane];
        if (!(warp[asker].mask >> lane & 1) || each->state == ended)
            continue;
        if (each->state != in_exchange || each->mask != warp[asker].mask || each->kind != warp[asker].kind)
            return 0;
        joined |= 1u << lane;
        votes |= (each->value & 1) << lane;
    }
    if (!(joined >> asker & 1))
        return 0;
    for (int lane = 0; lane < lanes; lane++)
        if (joined >> lane & 1) {
            const int source = warp[lane].kind < vote ? source_lane(&warp[lane], lane) : lane;
            warp[lane].result = warp[lane].kind < vote ? warp[joined >> source & 1 ? source : lane].value : votes;
            warp[lane].state = ready;
        }
    return 1;
}

static void run_warp(int first)
{
    const int lanes = thread_count - first < warp_size ? thread_count - first : warp_size;
    for (_Bool moved = 1; moved;) {
        moved = 0;
        for (int lane = 0; lane < lanes && !failure; lane++)
            if (threads[first + lane].state == ready)
                resume(first + lane);
        for (int lane = 0; lane < lanes && !failure; lane++)
            if (threads[first + lane].state == in_exchange)
                moved |= complete_exchange(&threads[first], lanes, lane);
    }
}

/* Every thread has stopped. Returns whether they go on. */
static _Bool pass_barrier(void)
{
    const struct thread *waiter = 0;
    unsigned count = 0;
    for (int number = 0; number < thread_count; number++) {
        if (threads[number].state == in_exchange) {
            select_thread(number);
            report(launch_failed, "not every lane of its mask reaches the warp operation of " POSITION "\n", POSITION_VALUES);
            return 0;
        }
        if (!waiter && threads[number].state == at_barrier)
            waiter = &threads[number];
    }
    for (int number = 0; waiter && number < thread_count; number++) {
        const struct thread *each = &threads[number];
        if (each->state == ended || strcmp(each->place, waiter->place)) {
            select_thread(number);
            report(launch_failed, "%s: not all threads reach this barrier: " POSITION " %s%s\n", waiter->place,
                   POSITION_VALUES, each->state == ended ? "has ended" : "waits at ", each->state == ended ? "" : each->place);
            return 0;
        }
        count += each->value;
    }
    for (int number = 0; waiter && number < thread_count; number++)
        threads[number].result = count, threads[number].state = ready;
    return waiter;
}

static void run_block(void)
{
    for (int number = 0; number < thread_count; number++)
        threads[number].state = ready, threads[number].place = "";
    do
        for (int first = 0; first < thread_count; first += warp_size)
            run_warp(first);
    while (!failure && pass_barrier());
}

static void check_pointers(const struct cuda_kernel *kernel, void **arguments)
{
    size_t room;
    for (int index = 0; index < kernel->parameters && !failure; index++) {
        const void *pointer = kernel->pointers >> index & 1 ? *(void **)arguments[index] : 0;
        if (pointer && memory_at(pointer, &room) == unknown_memory)
            report(illegal_address, "argument %d of a kernel designates memory that a GPU cannot reach. "
                                    "Allocate it on the device, or from CUDA.Storage_Pools.\n", index + 1);
    }
}

int run_grid(const struct cuda_kernel *kernel, cuda_dim3 grid, cuda_dim3 block, void **arguments, size_t shared)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE};
    static char handler_stack[1 << 16];
    const struct sigaction catching = {.sa_handler = on_fault, .sa_flags = SA_ONSTACK | SA_NODEFER};
    struct sigaction earlier[3];
    stack_t earlier_stack;

    failure = 0;
    check_pointers(kernel, arguments);
    entry = kernel->device;
    memcpy(given, arguments, kernel->parameters * sizeof *given);
    thread_count = block.x * block.y * block.z;
    here.block_size = block, here.grid_size = grid;
    here.shared = aligned_alloc(16, shared / 16 * 16 + 16), here.shared_bytes = shared;
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, &earlier_stack);
    for (int index = 0; index < 3; index++)
        sigaction(faults[index], &catching, &earlier[index]);
    open_all_device_memory(1);

    for (size_t number = 0; number < (size_t)grid.x * grid.y * grid.z && !failure; number++) {
        here.block = (cuda_dim3){number % grid.x, number / grid.x % grid.y, number / grid.x / grid.y};
        run_block();
    }

    open_all_device_memory(0);
    for (int index = 0; index < 3; index++)
        sigaction(faults[index], &earlier[index], 0);
    sigaltstack(&earlier_stack, 0);
    free(here.shared);
    /* After a failure, the coroutines are in the middle of this kernel. */
    for (int number = 0; failure && number < most_threads; number++)
        threads[number].has_stack = 0;
    return failure;
}
