#include "analysis/compare/divergence.h"

const char *divergence_kind_name(const struct divergence *divergence)
{
    static const char *const names[] = {
        [DIVERGENCE_NONE] = "none",     [DIVERGENCE_VALUES] = "difference",
        [DIVERGENCE_BUDGET] = "budget", [DIVERGENCE_LATE] = "late",
        [DIVERGENCE_PIXELS] = "pixels", [DIVERGENCE_TYPING] = "typing"};
    return divergence->kind == DIVERGENCE_FAULT ? fault_name(divergence->fault.fault.kind)
                                                : names[divergence->kind];
}

bool divergence_is_like(const struct divergence *one, const struct divergence *other)
{
    if (one->kind != other->kind) {
        return false;
    }
    if (one->kind == DIVERGENCE_FAULT) {
        return one->is_hosts_fault == other->is_hosts_fault &&
               one->fault.fault.kind == other->fault.fault.kind &&
               one->fault.fault.site == other->fault.fault.site;
    }
    const struct difference *const first[] = {one->differences.kept, other->differences.kept};
    return one->kind != DIVERGENCE_VALUES ||
           (first[0]->part == first[1]->part && first[0]->array == first[1]->array);
}
