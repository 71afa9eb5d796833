/*
 * The traced module is compiled with -fsanitize=thread, which puts a call before each load and
 * store. These functions take the place of ThreadSanitizer's runtime, and are not traced
 * themselves.
 */
#include "module/traced/accesses.h"

#include "module/guarded.h"
#include "module/hooks.h"
#include "module/redzones.h"
#include "module/spare_cells.h"

static enum frame_phase current_phase;

/* Only twin64's own library reports its calls, so that an access there is put down to its caller.
 */
static unsigned library_depth;
static const void *library_caller;

void trace_phase(enum frame_phase phase)
{
    current_phase = PHASE_NONE;
    if (module_hooks.begin_phase != NULL) {
        module_hooks.begin_phase(phase);
        current_phase = phase;
    }
}

static void evaluate_derived(void)
{
    size_t count = 0;
    while (module_game.derived_names[count] != NULL) {
        ++count;
    }
    int64_t values[count + 1];
    module_game.derive(values);
}

void trace_expressions(void)
{
    if (module_hooks.traces_derived || module_game.prompt != NULL) {
        trace_phase(PHASE_STEP);
    }
    if (module_hooks.traces_derived) {
        evaluate_derived();
    }
    if (module_game.prompt != NULL) {
        module_game.prompt();
    }
    trace_phase(PHASE_NONE);
}

static bool is_within(const void *address, size_t size, const void *whole, size_t whole_size)
{
    const size_t offset = (uintptr_t)address - (uintptr_t)whole;
    return offset < whole_size && offset + size <= whole_size;
}

/* A step may do as it likes with `game` and `input`, and most of its accesses are there. */
static bool is_the_steps_own(const void *address, size_t size)
{
    return is_within(address, size, module_game.state, module_game.state_size) ||
           is_within(address, size, &input, sizeof input);
}

static const void *in_game(const void *caller)
{
    return library_depth > 0 ? library_caller : caller;
}

void trace_overrun(const void *caller)
{
    module_hooks.overrun(in_game(caller));
}

void trace_untraced_call(const char *function, bool writes, const void *caller)
{
    if (current_phase == PHASE_STEP || (current_phase == PHASE_DRAW && writes)) {
        module_hooks.call_untraced(function, in_game(caller));
    }
}

static inline void check_address(const void *address, size_t size, const void *caller)
{
    if ((uintptr_t)address <= UINT16_MAX && size > 0 && module_hooks.touch_c64_address != NULL) {
        module_hooks.touch_c64_address((uint16_t)(uintptr_t)address, in_game(caller));
    }
}

static inline void report_read(const void *address, size_t size, const void *caller)
{
    check_address(address, size, caller);
    if (current_phase == PHASE_STEP && !is_the_steps_own(address, size)) {
        module_hooks.read(address, size, in_game(caller));
    }
}

__attribute__((always_inline)) static inline void report_write(const void *address, size_t size,
                                                               const void *caller)
{
    check_address(address, size, caller);
    if (spare_cells_overlap(address, size) && module_hooks.overrun != NULL) {
        trace_overrun(caller); /* in case the frame's end finds that it was one */
    }
    if (current_phase == PHASE_DRAW ||
        (current_phase == PHASE_STEP && !is_the_steps_own(address, size))) {
        module_hooks.write(address, size, in_game(caller));
    }
}

void trace_read(const void *address, size_t size, const void *caller)
{
    redzones_check_range(address, size, caller);
    report_read(address, size, caller);
}

void trace_write(const void *address, size_t size, const void *caller)
{
    redzones_check_range(address, size, caller);
    report_write(address, size, caller);
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the compiler chooses these names. */
#define CALLBACK(name, parameters, body) \
    void __tsan_##name parameters;       \
    void __tsan_##name parameters        \
    {                                    \
        body;                            \
    }

#define NUMBER_CALLBACK(name, report, size)                      \
    CALLBACK(                                                    \
        name, (void *address), if (is_between_fields(address)) { \
            redzones_check_number(address, size, CALLER);        \
        } report(address, size, CALLER))
#define ACCESS_CALLBACKS(prefix, size)                     \
    NUMBER_CALLBACK(prefix##read##size, report_read, size) \
    NUMBER_CALLBACK(prefix##write##size, report_write, size)

ACCESS_CALLBACKS(, 1)
ACCESS_CALLBACKS(, 2)
ACCESS_CALLBACKS(, 4)
ACCESS_CALLBACKS(, 8)
ACCESS_CALLBACKS(, 16)
ACCESS_CALLBACKS(unaligned_, 2)
ACCESS_CALLBACKS(unaligned_, 4)
ACCESS_CALLBACKS(unaligned_, 8)
ACCESS_CALLBACKS(unaligned_, 16)
CALLBACK(read_range, (void *address, intptr_t size), trace_read(address, (size_t)size, CALLER))
CALLBACK(write_range, (void *address, intptr_t size), trace_write(address, (size_t)size, CALLER))
CALLBACK(func_entry, (void *caller),
         library_caller = library_depth++ == 0 ? caller : library_caller)
CALLBACK(func_exit, (void), --library_depth)
CALLBACK(init, (void), (void)0)
/* NOLINTEND(bugprone-reserved-identifier) */
