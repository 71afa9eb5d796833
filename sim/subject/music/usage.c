#include "subject/music/usage.h"

#include <stdlib.h>
#include <string.h>

#include <twin64/tune.h>

#include "base/memory.h"
#include "hardware/cpu/instruction.h"
#include "hardware/sound/tune_call.h"
#include "subject/music/trial.h"

enum {
    STACK_IN_USE = CPU_STACK_PAGE + 0x80, /* from here to the page's end */
    TABLE_OVERRUN = 256                   /* how far past its image an index can take a player */
};

/* Takes in the image, what is written and, if `with_reads`, what is read in low memory or nearby.
 */
static void claim_memory(struct tune_usage *usage, const struct psid *psid, uint8_t *marks,
                         bool with_reads)
{
    const uint32_t image_end = (uint32_t)(psid->load + psid->size);
    usage->first = psid->load;
    usage->end = image_end;
    for (uint32_t at = 0; at < C64_MEMORY_SIZE; ++at) {
        const bool is_near =
            at < TUNE_LOW_SIZE || (at >= psid->load && at < image_end + TABLE_OVERRUN);
        const bool is_used =
            marks[at] & MARK_WRITTEN || (with_reads && is_near && marks[at] & MARK_READ);
        if (!is_used || tune_is_chip(at)) {
            continue;
        }
        marks[at] |= MARK_OWNED;
        if (at >= TUNE_LOW_SIZE) {
            usage->first = at < usage->first ? at : usage->first;
            usage->end = at < usage->end ? usage->end : at + 1;
        }
    }
    for (uint32_t at = usage->first; at < usage->end; ++at) {
        marks[at] |= MARK_OWNED;
    }
}

static bool list_low_memory(struct tune_usage *usage, const uint8_t *marks, struct error *error)
{
    for (uint16_t at = 0; at < TUNE_LOW_SIZE; ++at) {
        if (!(marks[at] & MARK_OWNED)) {
            continue;
        }
        if (at >= STACK_IN_USE && at < CPU_STACK_PAGE + 256) {
            return FAIL(error, STATUS_BAD_INPUT, "keeps data at $%04X, where the stack is", at);
        }
        if (usage->low_count == TUNE_MAX_LOW) {
            return FAIL(error, STATUS_BAD_INPUT, "uses more than %d addresses below $%04X",
                        TUNE_MAX_LOW, TUNE_LOW_SIZE);
        }
        usage->low[usage->low_count++] = at;
    }
    return true;
}

static bool refuse_stray_reads(const uint8_t *marks, struct error *error)
{
    uint32_t stray = 0;
    bool is_chip = false;
    for (uint32_t at = C64_MEMORY_SIZE; at-- > 0 && !is_chip;) {
        if ((marks[at] & (MARK_READ | MARK_OWNED)) == MARK_READ) {
            stray = at;
            is_chip = tune_is_chip(at);
        }
    }
    return FAIL(error, STATUS_BAD_INPUT,
                "cannot be used: its sound depends on %s, such as $%04X, so two runs of a game "
                "could differ",
                is_chip ? "what it reads from the chips" : "memory that is not its own",
                (unsigned)stray);
}

/* Players often read past a table's end and ignore the result. Noise there shows if this one does.
 */
static bool plays_the_same(struct tune_trial *noisy, const struct psid *psid,
                           const struct tune_trial *plain, uint32_t seconds)
{
    struct error ignored;
    memset(noisy, 0, sizeof *noisy);
    return tune_trial_run(noisy, psid, plain, seconds, &ignored) && noisy->digest == plain->digest;
}

/* Whether these bytes are loaded with the image, and are never anything but this instruction. */
static bool is_only_code(const struct psid *psid, const struct tune_trial *trial, uint32_t pc,
                         uint32_t size)
{
    bool is_code = pc >= psid->load && pc + size <= psid->load + psid->size;
    for (uint32_t at = pc; is_code && at < pc + size; ++at) {
        is_code = !(trial->marks[at] & (MARK_WRITTEN | MARK_READ)) &&
                  (at == pc || !trial->cpu.coverage.reached[at]);
    }
    return is_code;
}

static enum tune_patch choose_patch(const struct psid *psid, const struct tune_trial *trial,
                                    uint32_t pc)
{
    const uint8_t stores = trial->marks[pc] & MARKS_OF_STORES;
    const struct instruction *const instruction = instruction_of(trial->cpu.state.memory[pc]);
    if (!is_only_code(psid, trial, pc, mode_size(instruction->mode))) {
        return PATCH_NONE;
    }
    if (!(stores & (MARK_STORES_SID | MARK_STORES_TIMER))) {
        return PATCH_REMOVE;
    }
    if (instruction->mode < MODE_ABS || strncmp(instruction->name, "st", 2) != 0) {
        return PATCH_NONE;
    }
    return stores == MARK_STORES_TIMER                             ? PATCH_TIMER
           : stores & (MARK_STORES_TIMER | MARK_STORES_OTHER_CHIP) ? PATCH_NONE
                                                                   : PATCH_SID;
}

static bool choose_patches(struct tune_usage *usage, const struct psid *psid,
                           const struct tune_trial *trial, struct error *error)
{
    usage->lends_voices = true;
    for (uint32_t pc = 0; pc < C64_MEMORY_SIZE; ++pc) {
        const uint8_t stores = trial->marks[pc] & MARKS_OF_STORES;
        if (stores == 0) {
            continue;
        }
        usage->patches[pc] = (uint8_t)choose_patch(psid, trial, pc);
        if (usage->patches[pc] == PATCH_NONE &&
            stores & ~(MARK_STORES_SID | MARK_STORES_PAST_SID)) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "cannot be used: at $%04X it writes a chip that the port needs, through a "
                        "pointer or from code that it changes, so the build cannot take that out",
                        (unsigned)pc);
        }
        usage->lends_voices &= usage->patches[pc] != PATCH_NONE;
    }
    return true;
}

static bool find(struct tune_usage *usage, const struct psid *psid, struct tune_trial *plain,
                 struct tune_trial *noisy, uint32_t seconds, struct error *error)
{
    if (psid->load < TUNE_LOW_SIZE ||
        (psid->load < C64_IO_END && psid->load + psid->size > C64_VIC)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "loads at $%04X-$%04zX, over %s. Export it for another address, such as $1000",
                    psid->load, psid->load + psid->size - 1,
                    psid->load < TUNE_LOW_SIZE ? "the system's low memory" : "the chips");
    }
    if (!tune_trial_run(plain, psid, NULL, seconds, error)) {
        return false;
    }
    if (plain->second_sid != 0) {
        return FAIL(error, STATUS_BAD_INPUT, "needs a second SID: it writes $%04X",
                    plain->second_sid);
    }
    claim_memory(usage, psid, plain->marks, false);
    if (!plays_the_same(noisy, psid, plain, seconds)) {
        claim_memory(usage, psid, plain->marks, true);
        if (!plays_the_same(noisy, psid, plain, seconds)) {
            return refuse_stray_reads(plain->marks, error);
        }
    }
    usage->register_count = plain->register_count;
    usage->worst_cycles = plain->worst_cycles;
    usage->memory[TUNE_MODEL_FLAG] = psid->model == MODEL_PAL;
    memcpy(usage->memory + psid->load, psid->image, psid->size);
    return list_low_memory(usage, plain->marks, error) && choose_patches(usage, psid, noisy, error);
}

bool tune_usage_find(struct tune_usage *usage, const struct psid *psid, uint32_t seconds,
                     struct error *error)
{
    memset(usage, 0, sizeof *usage);
    struct tune_trial *const trials = memory_new(2, sizeof *trials);
    const bool ok = find(usage, psid, &trials[0], &trials[1], seconds, error);
    free(trials);
    return ok;
}
