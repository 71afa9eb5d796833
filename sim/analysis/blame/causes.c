#include "analysis/blame/causes.h"

#include <string.h>

#include "hardware/cpu/instruction.h"

_Static_assert(DIFFERENCES_KEPT <= 16, "each has a bit of a set");

/* The state does not lie in the zero page, and cc65 reaches it in no other way than these. */
void causes_note_read(struct causes *causes, const struct cpu_state *cpu, const uint16_t *watched)
{
    const struct instruction *const instruction = instruction_of(cpu->memory[cpu->pc]);
    const enum mode mode = instruction->mode;
    const uint8_t low = cpu->memory[(uint16_t)(cpu->pc + 1)];
    if (strcmp(instruction->name, "lda") == 0 || instruction->access == ACCESS_MODIFY) {
        causes->held = 0;
    }
    if (instruction->access & ACCESS_READ && mode >= MODE_INDY && mode <= MODE_ABSY) {
        const int base = mode == MODE_INDY
                             ? cpu->memory[low] + 256 * cpu->memory[(uint8_t)(low + 1)]
                             : low + 256 * cpu->memory[(uint16_t)(cpu->pc + 2)];
        const int index = mode == MODE_ABS ? 0 : mode == MODE_ABSX ? cpu->x : cpu->y;
        causes->read |= watched[(uint16_t)(base + index)] & causes->written;
    }
}

void causes_note_write(struct causes *causes, uint16_t set)
{
    causes->written |= set;
    ++causes->write_count;
    for (size_t at = 0; at < DIFFERENCES_KEPT; ++at) {
        if (set >> at & 1) {
            causes->inputs[at] |= causes->read | causes->held;
            causes->last_writes[at] = causes->write_count;
        }
    }
    causes->held |= set;
}

/* Where neither was read for the other, or both were, the one that was settled first leads. */
static bool comes_before(const struct causes *causes, size_t one, size_t other)
{
    const bool feeds = causes->inputs[other] >> one & 1;
    const bool is_fed = causes->inputs[one] >> other & 1;
    return feeds != is_fed ? feeds : causes->last_writes[one] < causes->last_writes[other];
}

void causes_sort(const struct causes *causes, size_t count, size_t *order)
{
    for (size_t next = 0; next < count; ++next) {
        size_t place = 0;
        while (place < next && !comes_before(causes, next, order[place])) {
            ++place;
        }
        for (size_t at = next; at > place; --at) {
            order[at] = order[at - 1];
        }
        order[place] = next;
    }
}
