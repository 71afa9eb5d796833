#include "target/asks.h"

#include <ctype.h>

#include "hardware/cpu/instruction.h"
#include "target/foreign.h"

enum {
    INPUT_DEVICE = 0x99,
    SCREEN_LINE = 0xD1, /* points to the cursor's */
    NO_KEY = 64,
    KERNAL_LINE = 0x02, /* of the processor's port */
    SCANS_DOWN = 3,
    SCANS_UP = 2,
    KEY_ASKS = 1 << ASK_KEY_BUFFER | 1 << ASK_CURRENT_KEY,
    MATRIX_ASK = 1 << (ASK_BASIC + 1) /* in a set of kinds: port B, with a line selected */
};

static const struct control_key {
    uint8_t petscii;
    uint8_t place; /* in the matrix */
    bool is_shifted;
} control_keys[] = {{145, 7, true},  {17, 7, false}, {157, 2, true},  {29, 2, false},
                    {133, 4, false}, {137, 4, true}, {134, 5, false}, {138, 5, true},
                    {135, 6, false}, {139, 6, true}, {136, 3, false}, {140, 3, true}};

uint8_t key_to_petscii(uint8_t key)
{
    return key == KEY_DELETE                       ? 20
           : key >= KEY_CURSOR_UP && key <= KEY_F8 ? control_keys[key - KEY_CURSOR_UP].petscii
                                                   : (uint8_t)toupper(key);
}

static const uint64_t left_shift = 1U << 15;

static uint64_t key_to_matrix(uint8_t key)
{
    if (key < KEY_CURSOR_UP || key > KEY_F8) {
        return controls_keys_for((char)key);
    }
    const struct control_key *const control = &control_keys[key - KEY_CURSOR_UP];
    return (uint64_t)1 << control->place | (control->is_shifted ? left_shift : 0);
}

static uint8_t peek(struct foreign_run *run, uint32_t address)
{
    return run->driver->peek(run, (uint16_t)address);
}

static uint16_t peek_pointer(struct foreign_run *run, uint32_t address)
{
    return (uint16_t)(peek(run, address % 256) | peek(run, (address + 1) % 256) << 8);
}

static uint16_t operand_address(struct foreign_run *run, const struct ask_place *place,
                                enum mode mode)
{
    const uint8_t low = peek(run, place->pc + 1U);
    const uint8_t index = mode == MODE_ABSX || mode == MODE_ZPX   ? place->x
                          : mode == MODE_ABSY || mode == MODE_ZPY ? place->y
                                                                  : 0;
    return (uint16_t)(mode == MODE_INDY   ? peek_pointer(run, low) + place->y
                      : mode == MODE_INDX ? peek_pointer(run, (uint32_t)low + place->x)
                      : mode >= MODE_ABS  ? (peek(run, place->pc + 2U) << 8 | low) + index
                                          : (low + index) % 256);
}

static bool is_at_ready(struct foreign_run *run)
{
    static const char ready[] = "READY.";
    const uint32_t above = peek_pointer(run, SCREEN_LINE) - (uint32_t)SCREEN_COLUMNS;
    size_t at = 0;
    while (ready[at] != '\0' && peek(run, above + (uint32_t)at) == ready[at] % 64) {
        ++at;
    }
    return ready[at] == '\0';
}

/* The KERNAL's own scan of the keyboard runs with interrupts masked, and asks nothing. */
static enum ask_kind classify_in_rom(struct foreign_run *run, const struct ask_place *place,
                                     bool loads_key_count)
{
    const bool asks = place->flags & FLAG_NO_IRQ
                          ? place->pc == GETIN && peek(run, INPUT_DEVICE) == 0
                          : loads_key_count;
    if (!asks || (!run->asks.has_started && peek(run, KEY_COUNT) > 0)) {
        return ASK_NONE;
    }
    return is_at_ready(run) ? ASK_BASIC : ASK_KEY_BUFFER;
}

struct ask asks_classify(struct foreign_run *run, const struct ask_place *place)
{
    const uint8_t opcode = peek(run, place->pc);
    const struct instruction *const instruction = instruction_of(opcode);
    const bool reads = instruction->access == ACCESS_READ && instruction->mode >= MODE_ZP;
    const uint16_t address = reads ? operand_address(run, place, instruction->mode) : 0;
    struct ask ask = {ASK_NONE, .pc = place->pc};
    if (address / 2 != CIA_1 / 2 && address != KEY_COUNT && address != CURRENT_KEY &&
        address != LAST_KEY && place->pc != GETIN) {
        return ask;
    }
    const uint8_t lines = (peek(run, PORT_LINES) | (uint8_t)~peek(run, PORT_DIRECTION)) % 8;
    const bool is_in_rom = place->pc >= KERNAL_ROM ? lines & KERNAL_LINE
                           : place->pc >= BASIC_ROM
                               ? place->pc < BASIC_ROM + ROM_SIZE && lines % 4 == 3
                               : false;
    if (address / 2 == CIA_1 / 2 && lines > 4 && (!is_in_rom || place->pc < KERNAL_ROM)) {
        ask.kind = address == CIA_1 ? ASK_PORT_A : ASK_PORT_B;
        ask.selected = address == CIA_1 ? 0 : (uint8_t)~peek(run, CIA_1);
    } else if (is_in_rom) {
        ask.kind = classify_in_rom(run, place, address == KEY_COUNT && *instruction->name == 'l');
    } else if (address < 256 && lines & KERNAL_LINE && instruction->mode != MODE_ZPX &&
               instruction->mode != MODE_ABSX && instruction->mode != MODE_ABSY &&
               peek(run, address) <= (address == KEY_COUNT ? KEY_BUFFER_SIZE : NO_KEY) &&
               debug_info_object_at(&run->foreign->debug, address) == NULL) {
        ask.kind = address == KEY_COUNT ? ASK_KEY_BUFFER : ASK_CURRENT_KEY;
    }
    return ask;
}

/* Keys that find no room are lost, as on a C64. */
static void queue_keys(struct asks_state *state, const struct game_input *frame_input)
{
    for (size_t at = 0; at < frame_input->key_count && state->key_count < INPUT_MAX_KEYS; ++at) {
        state->keys[state->key_count++] = frame_input->keys[at];
    }
}

static uint8_t take_key(struct asks_state *state)
{
    const uint8_t key = state->key_count > 0 ? state->keys[0] : 0;
    if (key != 0) {
        memmove(state->keys, state->keys + 1, --state->key_count);
    }
    return key;
}

static void fill_key_buffer(struct foreign_run *run)
{
    for (uint8_t count = run->asks.key_count > 0 ? peek(run, KEY_COUNT) : KEY_BUFFER_SIZE;
         count < KEY_BUFFER_SIZE && run->asks.key_count > 0; ++count) {
        run->driver->poke(run, KEY_BUFFER + count, key_to_petscii(take_key(&run->asks)));
        run->driver->poke(run, KEY_COUNT, count + 1);
    }
}

unsigned ask_kinds(const struct ask *ask)
{
    return 1U << ask->kind | (ask->selected != 0 ? MATRIX_ASK : 0U);
}

void asks_tell(struct foreign_run *run)
{
    const struct asks_state *const state = &run->asks;
    struct asking *const asking = &run->target->asking;
    asking->reads_keys = state->kinds & (KEY_ASKS | MATRIX_ASK);
    asking->reads_joystick = state->kinds & (1U << ASK_PORT_A | 1U << ASK_PORT_B);
    asking->wants_key = asking->reads_keys && state->key_count == 0 && state->held == 0 &&
                        state->scans == 0 &&
                        (!(state->kinds & 1U << ASK_KEY_BUFFER) || peek(run, KEY_COUNT) == 0);
}

void asks_type(struct foreign_run *run, const struct game_input *frame_input)
{
    struct asks_state *const state = &run->asks;
    /* The same single key on frame after frame is held down. */
    if (!run->presses_keys || frame_input->key_count != 1 ||
        frame_input->keys[0] != state->last_given) {
        queue_keys(state, frame_input);
    } else if (state->held == state->last_given && state->key_count == 0) {
        state->scans = state->scans > SCANS_UP ? state->scans : SCANS_UP + 1;
    }
    state->last_given = frame_input->key_count == 1 ? frame_input->keys[0] : 0;
    if (!run->presses_keys) {
        fill_key_buffer(run);
        return;
    }
    if (state->scans == 0 && state->key_count > 0) {
        state->held = take_key(state);
        state->scans = SCANS_DOWN + SCANS_UP;
    }
    state->held = state->scans > SCANS_UP ? state->held : 0;
    state->scans = state->scans > 0 ? state->scans - 1 : 0;
    run->driver->press_keys(run, key_to_matrix(state->held));
}

static bool answer(struct foreign_run *run, const struct controls *controls, struct error *error)
{
    const enum ask_kind kind = run->asks.next.kind;
    if (kind == ASK_KEY_BUFFER) {
        fill_key_buffer(run);
    } else if (kind == ASK_CURRENT_KEY) {
        const uint64_t keys = controls->keys & ~left_shift;
        const uint8_t code = keys != 0 ? (uint8_t)__builtin_ctzll(keys) : NO_KEY;
        run->driver->poke(run, CURRENT_KEY, code);
        run->driver->poke(run, LAST_KEY, code);
    }
    return kind > ASK_PORT_B || run->driver->answer(run, controls, error);
}

static bool run_to_ask(struct foreign_run *run, struct error *error)
{
    if (!run->driver->run_to_ask(run, error)) {
        return false;
    }
    run->asks.has_started = true;
    if (run->asks.next.kind == ASK_BASIC) {
        run->target->asking.ending = ENDING_BASIC;
    }
    run->asks.kinds |= ask_kinds(&run->asks.next);
    return true;
}

bool asks_start(struct foreign_run *run, struct error *error)
{
    const bool ok = run_to_ask(run, error);
    asks_tell(run);
    return ok;
}

/*
 * A model takes one input in a frame, however often the program reads the port in it. Two builds
 * share no addresses, so between those only what is asked for can count.
 */
static uint32_t identity_of(const struct foreign_run *run, const struct ask *ask)
{
    return (uint32_t)(run->has_model ? ask->pc : 0) << 16 | (uint32_t)ask->selected << 8 |
           ask->kind;
}

bool asks_step(struct foreign_run *run, const struct game_input *frame_input, struct error *error)
{
    struct asks_state *const state = &run->asks;
    const enum ending *const ending = &run->target->asking.ending;
    queue_keys(state, frame_input);
    const bool scans_keys = state->kinds & (MATRIX_ASK | 1U << ASK_CURRENT_KEY) &&
                            !(state->kinds & 1U << ASK_KEY_BUFFER);
    state->held = scans_keys ? take_key(state) : 0;
    state->kinds = ask_kinds(&state->next);
    struct controls controls = {.keys = key_to_matrix(state->held)};
    controls.joysticks[run->foreign->joystick_port - 1] = frame_input->joy;
    controls.joysticks[2 - run->foreign->joystick_port] = frame_input->joy2;

    uint32_t asked[MAX_ASKS_IN_STEP];
    bool is_repeat = false;
    for (size_t count = 0; count < MAX_ASKS_IN_STEP && !is_repeat && *ending == ENDING_NONE;) {
        asked[count++] = identity_of(run, &state->next);
        if (!answer(run, &controls, error) || !run_to_ask(run, error)) {
            return false;
        }
        for (size_t at = 0; at < count; ++at) {
            is_repeat |= asked[at] == identity_of(run, &state->next);
        }
    }
    asks_tell(run);
    return true;
}
