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
    if (!is_taken) {
        ++counts[0];
        return;
    }
    const size_t target = (uint16_t)(core->pc + (size_t)(int8_t)core->value);
    const bool crosses = (uint8_t)((target ^ core->pc) >> 8) != 0;
    dummy_read(core, core->pc);
    if (crosses) {
        dummy_read(core, (core->pc & 0xFF00) | target % 256);
    } else if (IS_SLOW_PATH) {
        ++core->cpu->last.poll_advance; /* it does not poll again in its extra cycle */
    }
    core->cycles_left -= 1 + crosses;
    core->pc = target;
    core->has_branched = true;
    ++counts[1];
}

/* Most changes to the I flag come after the instruction's poll. These come before it. */
INLINE void poll_new_flag(const struct core *core)
{
    if (IS_SLOW_PATH) {
        core->cpu->last.masks_irq = has_flag(core, FLAG_NO_IRQ);
    }
}

INLINE void allow_irq(const struct core *core)
{
    set_flag(core, FLAG_NO_IRQ, false);
    if (was_stalled(core)) {
        poll_new_flag(core);
    }
}

INLINE void pull_flags(struct core *core)
{
    const uint8_t flags = (uint8_t)core_pull(core, 1);
    core->cpu->state.flags = flags;
    core_take_flags(core, flags);
}

INLINE void call(struct core *core)
{
    core_push(core, core->pc - 1, 2);
    core->pc = IS_SLOW_PATH ? core->address | (size_t)read_cycle(core->cpu, core->pc - 1) << 8
                            : core->address;
}

INLINE void return_from_call(struct core *core)
{
    const size_t last = core_pull(core, 2);
    dummy_read(core, last);
    core->pc = (uint16_t)(last + 1);
}

/* An NMI that comes in time takes over the sequence of an IRQ or a BRK. */
INLINE void interrupt(struct core *core, uint8_t break_flag)
{
    struct cpu *const cpu = core->cpu;
    struct cpu_line *const nmi = &cpu->state.nmi;
    core_push(core, core->pc << 8 | core_flags(core) | FLAG_UNUSED | break_flag, 3);
    if (IS_SLOW_PATH && cpu->bus.update_interrupts != NULL) {
        cpu->bus.update_interrupts(cpu);
    }
    const bool is_nmi = nmi->is_raised && nmi->since + POLL_ADVANCE <= cpu->state.clock;
    nmi->is_raised &= !is_nmi;
    set_flag(core, FLAG_NO_IRQ, true);
    core->pc = core_pointer(core, is_nmi ? CPU_NMI_VECTOR : CPU_IRQ_VECTOR);
    cpu->last.masks_irq = true;
    cpu->last.poll_advance = 0;
}

/* The value and the address's high byte plus 1 meet on one bus, unless a stall comes between. */
INLINE void store_with_high_byte(struct core *core, uint8_t value, uint8_t index)
{
    const size_t base = (uint16_t)(core->address - index);
    const uint8_t mixed = (uint8_t)(value & (base / 256 + 1));
    core->value = was_stalled(core) ? value : mixed;
    if (base / 256 != core->address / 256) {
        core->address = mixed * 256U + core->address % 256;
    }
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
OPERATION(cli, allow_irq(core))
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
OPERATION(jsr, call(core))
OPERATION(rts, return_from_call(core))
OPERATION(brk, interrupt(core, FLAG_BREAK))
OPERATION(rti, pull_flags(core), poll_new_flag(core), core->pc = core_pull(core, 2))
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

/* These differ from chip to chip. The constants are those that C64 programs rely on. */
OPERATION(ane, core->value &= core->x & (core->a | (was_stalled(core) ? 0xEE : 0xEF)), do_lda(core))
OPERATION(lxa, core->value &= core->a | 0xEE, do_lax(core))
OPERATION(sha, store_with_high_byte(core, core->a & core->x, core->y))
OPERATION(shx, store_with_high_byte(core, core->x, core->y))
OPERATION(shy, store_with_high_byte(core, core->y, core->x))
OPERATION(tas, core->cpu->state.s = core->a & core->x, do_sha(core))

/* Each returns false, with nothing changed, if the instruction needs the slow path. */
#define OPCODE(code, operation, mode, access, cycles)                        \
    INLINE bool execute_##operation##_##mode(struct core *core)              \
    {                                                                        \
        if (!core_begin(core, code, MODE_##mode, ACCESS_##access, cycles)) { \
            return false;                                                    \
        }                                                                    \
        do_##operation(core);                                                \
        core_end(core, MODE_##mode, ACCESS_##access);                        \
        return true;                                                         \
    }
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"

#endif
