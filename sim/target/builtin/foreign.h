/* Another program on the built-in machine, with ROMs. */
#ifndef SIM_TARGET_BUILTIN_FOREIGN_H
#define SIM_TARGET_BUILTIN_FOREIGN_H

#include "base/random.h"
#include "target/builtin/watch.h"
#include "target/foreign.h"

struct builtin_foreign {
    struct target target;
    struct foreign_run run;
    struct disk fresh_disk;
    bool is_against_vice;
    const uint32_t *vice_version;
    bool is_running;         /* the program's own code has been reached */
    uint8_t unsettled_reads; /* that `left_out` tells of */
    uint64_t picture_interval;
    uint64_t last_frame; /* whose picture may be wanted, or 0 */
    struct picture picture;
    struct watch *watch; /* or NULL */
    struct ask_finder {
        struct observer observer;
        struct foreign_run *run;
        bool is_on;
    } finder;
    uint32_t longest_delay; /* or 0 */
    bool delays_interrupts;
    struct random delays;
    bool is_ask_site[C64_MEMORY_SIZE]; /* an instruction there has asked for input */
    struct buffer ask_sites;           /* the same, as a list of uint16_t */
    struct started_machine started;
};

static inline struct builtin_foreign *builtin_foreign_of(struct target *target)
{
    return (struct builtin_foreign *)target;
}

struct machine *builtin_foreign_machine(struct target *target);

/* foreign.c: it fails if the machine has met a fault. */
bool builtin_foreign_check(const struct foreign_run *run, struct error *error);

/* foreign_input.c: the driver's calls for input, and scans in which asks are noticed. */
void builtin_find_asks(struct builtin_foreign *own);
bool builtin_run_to_ask(struct foreign_run *run, struct error *error);
bool builtin_answer(struct foreign_run *run, const struct controls *controls, struct error *error);
uint8_t builtin_peek(struct foreign_run *run, uint16_t address);
void builtin_poke(struct foreign_run *run, uint16_t address, uint8_t value);
void builtin_press_keys(struct foreign_run *run, uint64_t keys);
enum machine_stop builtin_run_past_asks(struct builtin_foreign *own, uint64_t until);

/* All but the disk, between two frames. A fault is forgotten. */
struct foreign_saved {
    struct machine_saved machine;
    struct asks_state asks;
    struct asking asking;
    uint64_t frame;
    uint64_t steps;
    struct watch_state watch;
};

void builtin_foreign_save(const struct builtin_foreign *own, struct foreign_saved *saved);
void builtin_foreign_restore(struct builtin_foreign *own, const struct foreign_saved *saved);

#endif
