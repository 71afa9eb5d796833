/* What each operation does, and from that a function for each opcode, such as execute_lda_ZP. */
#ifndef SIM_HARDWARE_CPU_OPERATIONS_H
#define SIM_HARDWARE_CPU_OPERATIONS_H

#include "hardware/cpu/core.h"

INLINE void set_mode(const struct core *core, enum cpu_flag mode, bool is_set)
{
    uint8_t *const modes = &status_of(core)->modes;
    *modes = (uint8_t)((*modes & ~mode) | (is_set ? mode : 0));
}

/* The fast path leaves decimal arithmetic to the slow path. */
INLINE bool is_decimal(const struct core *core)
{
    return IS_SLOW_PATH && status_of(core)->modes & FLAG_DECIMAL;
}

INLINE size_t carry_of(const struct core *core)
{
    return status_of(core)->carry;
}

INLINE void set_carry(const struct core *core, size_t carry)
{
    status_of(core)->carry = (uint32_t)carry;
}

INLINE void set_overflow(const struct core *core, bool overflows)
{
    status_of(core)->carries = overflows ? 0x80 : 0;
}

/* Sets N and Z from a value on its way to a register. */
INLINE size_t tested(const struct core *core, size_t byte)
{
    if (!core->is_quiet) {
        status_of(core)->result = byte;
    }
    return byte;
}

INLINE size_t wrapped(const struct core *core, size_t value)
{
    return tested(core, value % 256);
}

INLINE size_t compare(struct core *core, size_t with)
{
    const size_t sum = with + 256 - core->value;
    set_carry(core, sum >> 8);
    return wrapped(core, sum);
}

INLINE void shift_left(struct core *core, size_t bit_in)
{
    set_carry(core, core->value >> 7);
    core->value = wrapped(core, 2U * core->value + bit_in);
}

INLINE void shift_right(struct core *core, size_t bit_in)
{
    set_carry(core, core->value & 1);
    core->value = tested(core, core->value >> 1 | bit_in << 7);
}

INLINE void add_binary(struct core *core, size_t value)
{
    const size_t sum = core->a + value + carry_of(core);
    status_of(core)->carries = (uint32_t)(core->a ^ value ^ sum);
    set_carry(core, sum >> 8);
    core->a = wrapped(core, sum);
}

/* Z is the binary sum's. N and V are taken between the corrections of the two digits. */
INLINE void add(struct core *core)
{
    if (!is_decimal(core)) {
        add_binary(core, core->value);
        return;
    }
    const size_t low = core->a % 16 + core->value % 16 + carry_of(core);
    const size_t sum =
        (core->a & 0xF0) + (core->value & 0xF0) + (low > 9 ? (low + 6) % 16 + 16 : low);
    status_of(core)->result =
        (sum & 0x80 ? 0x100U : 0) | ((uint8_t)(core->a + core->value + carry_of(core)) != 0);
    set_overflow(core, (core->a ^ sum) & (core->value ^ sum) & 0x80);
    set_carry(core, sum >= 0xA0);
    core->a = (uint8_t)(sum + 0x60U * carry_of(core));
}

/* Every flag is the binary difference's. */
INLINE void subtract(struct core *core)
{
    const uint8_t before = (uint8_t)core->a;
    const uint8_t borrow = !carry_of(core);
    add_binary(core, core->value ^ UINT8_MAX);
    if (is_decimal(core)) {
        const int low = before % 16 - (int)(core->value % 16) - borrow;
        const int whole =
            (before & 0xF0) - (int)(core->value & 0xF0) + (low < 0 ? ((low - 6) & 15) - 16 : low);
        core->a = (uint8_t)(whole < 0 ? whole - 0x60 : whole);
    }
}

/* AND, then ROR A through the adder, which leaves its own marks. */
INLINE void and_rotate(struct core *core)
{
    const size_t both = core->a & core->value;
    core->a = tested(core, both >> 1 | 0x80U * carry_of(core));
    set_overflow(core, (both ^ core->a) & 0x40);
    set_carry(core, both >> 7);
    if (is_decimal(core)) {
        const size_t low = both % 16 >= 5 ? (core->a + 6) % 16 : core->a % 16;
        set_carry(core, both >= 0x50);
        core->a = (uint8_t)((core->a & 0xF0) + low + 0x60U * carry_of(core));
    }
}

INLINE void test_bits(struct core *core)
{
    set_overflow(core, core->value & FLAG_OVERFLOW);
    status_of(core)->result = (core->value & FLAG_NEGATIVE) * 2U | ((core->a & core->value) != 0);
}

INLINE void count_branch(const struct core *core, size_t place)
{
    if (!core->is_quiet) {
        ++core->cpu->coverage.branches[place];
    }
}

/* It is read as wide as it was written, which a PC does much sooner than a part of it. */
INLINE size_t result_of(const struct core *core)
{
    size_t result = status_of(core)->result;
    if (IS_STENCIL) {
        __asm__("" : "+r"(result));
    }
    return result;
}

INLINE void branch(struct core *core, bool is_taken)
{
    if (!is_taken) {
        count_branch(core, core->pc - 2);
        return;
    }
    count_branch(core, core->pc - 1);
    const size_t target =
        core->is_fixed ? core->fixed : (uint16_t)(core->pc + (size_t)(int8_t)core->value);
    const bool crosses = !core->is_fixed && (uint16_t)(target ^ core->pc) > UINT8_MAX;
    dummy_read(core, core->pc);
    if (crosses) {
        dummy_read(core, (core->pc & 0xFF00) | target % 256);
    } else if (IS_SLOW_PATH) {
        ++core->cpu->last.poll_advance; /* it does not poll again in its extra cycle */
    }
    core->cycles_left -= 1 + crosses;
    core->pc = target;
    core->has_branched = true;
}

/* Most changes to the I flag come after the instruction's poll. These come before it. */
INLINE void poll_new_flag(const struct core *core)
{
    if (IS_SLOW_PATH) {
        core->cpu->last.masks_irq = cpu_masks_irq(&core->cpu->state);
    }
}

INLINE void allow_irq(const struct core *core)
{
    set_mode(core, FLAG_NO_IRQ, false);
    if (was_stalled(core)) {
        poll_new_flag(core);
    }
}

INLINE void pull_flags(const struct core *core)
{
    cpu_set_flags(&core->cpu->state, (uint8_t)core_pull(core, 1));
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
    core_push(core, core->pc << 8 | cpu_flags(&core->cpu->state) | FLAG_UNUSED | break_flag, 3);
    if (IS_SLOW_PATH && cpu->bus.update_interrupts != NULL) {
        cpu->bus.update_interrupts(cpu);
    }
    const bool is_nmi = nmi->is_raised && nmi->since + POLL_ADVANCE <= cpu->state.clock;
    nmi->is_raised &= !is_nmi;
    set_mode(core, FLAG_NO_IRQ, true);
    core->pc = core_pointer(core, is_nmi ? CPU_NMI_VECTOR : CPU_IRQ_VECTOR, false);
    cpu->last.masks_irq = true;
    cpu->last.poll_advance = 0;
}

/* The value and the address's high byte plus 1 meet on one bus, unless a stall comes between. */
INLINE void store_with_high_byte(struct core *core, size_t value, size_t index)
{
    const size_t base = (uint16_t)(core->address - index);
    const uint8_t mixed = (uint8_t)(value & (base / 256 + 1));
    core->value = was_stalled(core) ? (uint8_t)value : mixed;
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
OPERATION(txs, core->cpu->state.s = (uint8_t)core->x)

OPERATION(and, core->a = tested(core, core->a & core->value))
OPERATION(ora, core->a = tested(core, core->a | core->value))
OPERATION(eor, core->a = tested(core, core->a ^ core->value))
OPERATION(bit, test_bits(core))
OPERATION(adc, add(core))
OPERATION(sbc, subtract(core))
OPERATION(cmp, compare(core, core->a))
OPERATION(cpx, compare(core, core->x))
OPERATION(cpy, compare(core, core->y))
OPERATION(inc, core->value = wrapped(core, core->value + 1))
OPERATION(dec, core->value = wrapped(core, core->value - 1))
OPERATION(inx, core->x = wrapped(core, core->x + 1))
OPERATION(dex, core->x = wrapped(core, core->x - 1))
OPERATION(iny, core->y = wrapped(core, core->y + 1))
OPERATION(dey, core->y = wrapped(core, core->y - 1))
OPERATION(asl, shift_left(core, 0))
OPERATION(rol, shift_left(core, carry_of(core)))
OPERATION(lsr, shift_right(core, 0))
OPERATION(ror, shift_right(core, carry_of(core)))

OPERATION(clc, set_carry(core, 0))
OPERATION(sec, set_carry(core, 1))
OPERATION(cld, set_mode(core, FLAG_DECIMAL, false))
OPERATION(sed, set_mode(core, FLAG_DECIMAL, true))
OPERATION(cli, allow_irq(core))
OPERATION(sei, set_mode(core, FLAG_NO_IRQ, true))
OPERATION(clv, set_overflow(core, false))
OPERATION(nop, (void)core)

OPERATION(bcc, branch(core, carry_of(core) == 0))
OPERATION(bcs, branch(core, carry_of(core) != 0))
OPERATION(bne, branch(core, (uint8_t)result_of(core) != 0))
OPERATION(beq, branch(core, (uint8_t)result_of(core) == 0))
OPERATION(bpl, branch(core, !(result_of(core) & RESULT_NEGATIVE)))
OPERATION(bmi, branch(core, status_of(core)->result &RESULT_NEGATIVE))
OPERATION(bvc, branch(core, !cpu_overflows(status_of(core))))
OPERATION(bvs, branch(core, cpu_overflows(status_of(core))))
OPERATION(jmp, core->pc = core->address)
OPERATION(jsr, call(core))
OPERATION(rts, return_from_call(core))
OPERATION(brk, interrupt(core, FLAG_BREAK))
OPERATION(rti, pull_flags(core), poll_new_flag(core), core->pc = core_pull(core, 2))
OPERATION(pha, core_push(core, core->a, 1))
OPERATION(php, core_push(core, cpu_flags(&core->cpu->state) | FLAG_UNUSED | FLAG_BREAK, 1))
OPERATION(pla, core->a = tested(core, core_pull(core, 1)))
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
OPERATION(anc, do_and(core), set_carry(core, core->a >> 7))
OPERATION(alr, core->value &= core->a, do_lsr(core), do_lda(core))
OPERATION(arr, and_rotate(core))
OPERATION(sbx, core->x = compare(core, core->a & core->x))

/* These differ from chip to chip. The constants are those that C64 programs rely on. */
OPERATION(ane, core->value &= core->x & (core->a | (was_stalled(core) ? 0xEE : 0xEF)), do_lda(core))
OPERATION(lxa, core->value &= core->a | 0xEE, do_lax(core))
OPERATION(sha, store_with_high_byte(core, core->a & core->x, core->y))
OPERATION(shx, store_with_high_byte(core, core->x, core->y))
OPERATION(shy, store_with_high_byte(core, core->y, core->x))
OPERATION(tas, core->cpu->state.s = (uint8_t)(core->a & core->x), do_sha(core))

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
