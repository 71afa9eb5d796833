/* What each operation does, and from that a function for each opcode, such as execute_lda_ZP. */
#ifndef SIM_HARDWARE_CPU_OPERATIONS_H
#define SIM_HARDWARE_CPU_OPERATIONS_H

#include "hardware/cpu/core.h"

INLINE void set_flag(const struct core *core, enum cpu_flag flag, bool is_set)
{
    uint8_t *const flags = &core->cpu->state.flags;
    *flags = (uint8_t)((*flags & ~flag) | (is_set ? flag : 0));
}

INLINE bool has_flag(const struct core *core, enum cpu_flag flag)
{
    return core->cpu->state.flags & flag;
}

/* Sets N and Z from a value on its way to a register. */
INLINE uint8_t tested(struct core *core, int value)
{
    core->result = (uint8_t)value;
    return (uint8_t)value;
}

INLINE uint8_t compare(struct core *core, uint8_t with)
{
    core->carry = with >= core->value;
    return tested(core, with - core->value);
}

INLINE void shift_left(struct core *core, uint8_t bit_in)
{
    core->carry = core->value >> 7;
    core->value = tested(core, core->value << 1 | bit_in);
}

INLINE void shift_right(struct core *core, uint8_t bit_in)
{
    core->carry = core->value & 1;
    core->value = tested(core, core->value >> 1 | bit_in << 7);
}

INLINE void add_binary(struct core *core, uint8_t value)
{
    const int sum = core->a + value + core->carry;
    set_flag(core, FLAG_OVERFLOW, (core->a ^ sum) & (value ^ sum) & 0x80);
    core->carry = (uint8_t)(sum >> 8);
    core->a = tested(core, sum);
}

/* Z is the binary sum's. N and V are taken between the corrections of the two digits. */
INLINE void add(struct core *core)
{
    if (!RARELY(has_flag(core, FLAG_DECIMAL))) {
        add_binary(core, core->value);
        return;
    }
    const int low = core->a % 16 + core->value % 16 + core->carry;
    const int sum = (core->a & 0xF0) + (core->value & 0xF0) + (low > 9 ? (low + 6) % 16 + 16 : low);
    core->result = (sum & 0x80) * 2U | ((uint8_t)(core->a + core->value + core->carry) != 0);
    set_flag(core, FLAG_OVERFLOW, (core->a ^ sum) & (core->value ^ sum) & 0x80);
    core->carry = sum >= 0xA0;
    core->a = (uint8_t)(sum + core->carry * 0x60);
}

/* Every flag is the binary difference's. */
INLINE void subtract(struct core *core)
{
    const uint8_t before = core->a;
    const uint8_t borrow = !core->carry;
    add_binary(core, (uint8_t)~core->value);
    if (RARELY(has_flag(core, FLAG_DECIMAL))) {
        const int low = before % 16 - core->value % 16 - borrow;
        const int whole =
            (before & 0xF0) - (core->value & 0xF0) + (low < 0 ? ((low - 6) & 15) - 16 : low);
        core->a = (uint8_t)(whole < 0 ? whole - 0x60 : whole);
    }
}

/* AND, then ROR A through the adder, which leaves its own marks. */
INLINE void and_rotate(struct core *core)
{
    const uint8_t both = core->a & core->value;
    core->a = tested(core, both >> 1 | core->carry << 7);
    set_flag(core, FLAG_OVERFLOW, (both ^ core->a) & 0x40);
    core->carry = both >> 7;
    if (has_flag(core, FLAG_DECIMAL)) {
        const int low = both % 16 >= 5 ? (core->a + 6) % 16 : core->a % 16;
        core->carry = both >= 0x50;
        core->a = (uint8_t)((core->a & 0xF0) + low + core->carry * 0x60);
    }
}

INLINE void test_bits(struct core *core)
{
    set_flag(core, FLAG_OVERFLOW, core->value & FLAG_OVERFLOW);
    core->result = (core->value & FLAG_NEGATIVE) * 2U | ((core->a & core->value) != 0);
}

INLINE void branch(struct core *core, bool is_taken)
{
    uint8_t *const counts = core->cpu->coverage.branches + core->pc - 2;
    if (is_taken) {
        const size_t target = (uint16_t)(core->pc + (size_t)(int8_t)core->value);
        core->cycles_left -= 1 + ((uint8_t)((target ^ core->pc) >> 8) != 0);
        core->pc = target;
        ++counts[1];
    } else {
        ++counts[0];
    }
}

/* After anything that may clear I: brings the deadline forward if an interrupt is waiting. */
INLINE void let_irq_in(struct core *core)
{
    if (RARELY(core->cpu->state.is_irq_raised)) {
        core->cpu->deadline = core_clock(core);
        core->cycles_left = 0;
    }
}

INLINE void pull_flags(struct core *core)
{
    core->cpu->state.flags = (uint8_t)core_pull(core, 1);
    core_take_flags(core, core->cpu->state.flags);
    let_irq_in(core);
}

INLINE void interrupt(struct core *core, uint8_t break_flag)
{
    core_push(core, core->pc << 8 | core_flags(core) | FLAG_UNUSED | break_flag, 3);
    set_flag(core, FLAG_NO_IRQ, true);
    core->pc = core_pointer(core, CPU_IRQ_VECTOR);
}

#define OPERATION(name, ...)                 \
    INLINE void do_##name(struct core *core) \
    {                                        \
        __VA_ARGS__;                         \
    }

OPERATION(lda, core->a = tested(core, core->value))
OPERATION(ldx, core->x = tested(core, core->value))
OPERATION(ldy, core->y = tested(core, core->value))
OPERATION(sta, core->value = core->a)
OPERATION(stx, core->value = core->x)
OPERATION(sty, core->value = core->y)
OPERATION(tax, core->x = tested(core, core->a))
OPERATION(tay, core->y = tested(core, core->a))
OPERATION(txa, core->a = tested(core, core->x))
OPERATION(tya, core->a = tested(core, core->y))
OPERATION(tsx, core->x = tested(core, core->cpu->state.s))
OPERATION(txs, core->cpu->state.s = core->x)

OPERATION(and, core->a = tested(core, core->a & core->value))
OPERATION(ora, core->a = tested(core, core->a | core->value))
OPERATION(eor, core->a = tested(core, core->a ^ core->value))
OPERATION(bit, test_bits(core))
OPERATION(adc, add(core))
OPERATION(sbc, subtract(core))
OPERATION(cmp, compare(core, core->a))
OPERATION(cpx, compare(core, core->x))
OPERATION(cpy, compare(core, core->y))
OPERATION(inc, core->value = tested(core, core->value + 1))
OPERATION(dec, core->value = tested(core, core->value - 1))
OPERATION(inx, core->x = tested(core, core->x + 1))
OPERATION(dex, core->x = tested(core, core->x - 1))
OPERATION(iny, core->y = tested(core, core->y + 1))
OPERATION(dey, core->y = tested(core, core->y - 1))
OPERATION(asl, shift_left(core, 0))
OPERATION(rol, shift_left(core, core->carry))
OPERATION(lsr, shift_right(core, 0))
OPERATION(ror, shift_right(core, core->carry))

OPERATION(clc, core->carry = 0)
OPERATION(sec, core->carry = 1)
OPERATION(cld, set_flag(core, FLAG_DECIMAL, false))
OPERATION(sed, set_flag(core, FLAG_DECIMAL, true))
OPERATION(cli, set_flag(core, FLAG_NO_IRQ, false), let_irq_in(core))
OPERATION(sei, set_flag(core, FLAG_NO_IRQ, true))
OPERATION(clv, set_flag(core, FLAG_OVERFLOW, false))
OPERATION(nop, (void)core)

OPERATION(bcc, branch(core, !core->carry))
OPERATION(bcs, branch(core, core->carry))
OPERATION(bne, branch(core, (uint8_t)core->result != 0))
OPERATION(beq, branch(core, (uint8_t)core->result == 0))
OPERATION(bpl, branch(core, !(core->result & RESULT_NEGATIVE)))
OPERATION(bmi, branch(core, core->result &RESULT_NEGATIVE))
OPERATION(bvc, branch(core, !has_flag(core, FLAG_OVERFLOW)))
OPERATION(bvs, branch(core, has_flag(core, FLAG_OVERFLOW)))
OPERATION(jmp, core->pc = core->address)
OPERATION(jsr, core_push(core, core->pc - 1, 2), do_jmp(core))
OPERATION(rts, core->pc = (uint16_t)(core_pull(core, 2) + 1))
OPERATION(brk, interrupt(core, FLAG_BREAK))
OPERATION(rti, pull_flags(core), core->pc = core_pull(core, 2))
OPERATION(pha, core_push(core, core->a, 1))
OPERATION(php, core_push(core, core_flags(core) | FLAG_UNUSED | FLAG_BREAK, 1))
OPERATION(pla, core->a = tested(core, (int)core_pull(core, 1)))
OPERATION(plp, pull_flags(core))

OPERATION(slo, do_asl(core), do_ora(core))
OPERATION(rla, do_rol(core), do_and(core))
OPERATION(sre, do_lsr(core), do_eor(core))
OPERATION(rra, do_ror(core), do_adc(core))
OPERATION(dcp, do_dec(core), do_cmp(core))
OPERATION(isc, do_inc(core), do_sbc(core))
OPERATION(lax, do_lda(core), do_ldx(core))
OPERATION(sax, core->value = core->a & core->x)
OPERATION(las, core->value &= core->cpu->state.s, do_lax(core), do_txs(core))
OPERATION(anc, do_and(core), core->carry = core->a >> 7)
OPERATION(alr, core->value &= core->a, do_lsr(core), do_lda(core))
OPERATION(arr, and_rotate(core))
OPERATION(sbx, core->x = compare(core, core->a & core->x))

/* Each returns false, with nothing changed, if the instruction needs the slow path. */
#define OPCODE(code, operation, mode, access, cycles)                  \
    INLINE bool execute_##operation##_##mode(struct core *core)        \
    {                                                                  \
        if (!core_begin(core, MODE_##mode, ACCESS_##access, cycles)) { \
            return false;                                              \
        }                                                              \
        do_##operation(core);                                          \
        core_end(core, MODE_##mode, ACCESS_##access);                  \
        return true;                                                   \
    }
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"

#endif
