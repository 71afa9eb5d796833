#include "base/fault.h"

const char *fault_name(enum fault_kind kind)
{
    static const char *const names[] = {[FAULT_NONE] = "fault",
                                        [FAULT_WRITE_TO_CODE] = "write_to_code",
                                        [FAULT_WRITE_OUTSIDE] = "write_outside",
                                        [FAULT_UNWRITTEN_READ] = "unwritten_read",
                                        [FAULT_UNSET_LOCAL] = "unset_local",
                                        [FAULT_UNKNOWN_READ] = "unknown_read",
                                        [FAULT_WRITE_PAST_ARRAY] = "write_past_array",
                                        [FAULT_CLOBBERED_TEMPORARY] = "clobbered_temporary",
                                        [FAULT_ENDED] = "ended",
                                        [FAULT_JAM] = "jam",
                                        [FAULT_HANG] = "hang",
                                        [FAULT_STRAY_JUMP] = "stray_jump",
                                        [FAULT_RESTART] = "restart",
                                        [FAULT_STACK] = "stack_overflow",
                                        [FAULT_C_STACK] = "c_stack_overflow",
                                        [FAULT_UNKNOWN_CALL] = "unknown_call",
                                        [FAULT_NEEDS_TRUE_DRIVE] = "needs_true_drive",
                                        [FAULT_NEEDS_REU] = "needs_reu",
                                        [FAULT_NEEDS_CARTRIDGE] = "needs_cartridge",
                                        [FAULT_CRASH] = "crash",
                                        [FAULT_BROKEN_RULE] = "broken_rule",
                                        [FAULT_OUT_OF_BOUNDS] = "out_of_bounds",
                                        [FAULT_POINTER_OVERRUN] = "pointer_overrun",
                                        [FAULT_DRAW_CHANGES_STATE] = "draw_changes_state",
                                        [FAULT_STEP_READS_DRAW] = "step_reads_draw",
                                        [FAULT_NO_PROMPT] = "no_prompt"};
    return names[kind];
}

bool known_faults_has(const struct known_faults *known, const struct fault *fault)
{
    for (size_t at = 0; known != NULL && at < known->count; ++at) {
        if (known->items[at].kind == fault->kind && known->items[at].site == fault->site) {
            return true;
        }
    }
    return false;
}

bool known_faults_add(struct known_faults *known, const struct fault *fault)
{
    const bool adds = fault_can_be_passed(fault->kind) && known->count < MAX_KNOWN_FAULTS;
    if (adds) {
        known->items[known->count++] = *fault;
    }
    return adds;
}
