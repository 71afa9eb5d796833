#include "hardware/c64/kernal.h"

#include <string.h>

#include "hardware/c64/machine.h"

enum call {
    SETMSG = 0xFF90,
    SECOND = 0xFF93,
    TKSA = 0xFF96,
    ACPTR = 0xFFA5,
    CIOUT = 0xFFA8,
    UNTLK = 0xFFAB,
    UNLSN = 0xFFAE,
    LISTEN = 0xFFB1,
    TALK = 0xFFB4,
    READST = 0xFFB7,
    SETLFS = 0xFFBA,
    SETNAM = 0xFFBD,
    OPEN = 0xFFC0,
    CLOSE = 0xFFC3,
    CHKIN = 0xFFC6,
    CHKOUT = 0xFFC9,
    CLRCHN = 0xFFCC,
    CHRIN = 0xFFCF,
    CHROUT = 0xFFD2,
    LOAD = 0xFFD5,
    SAVE = 0xFFD8,
    GETIN = 0xFFE4,
    CLALL = 0xFFE7
};

/* Its variables. */
enum {
    STATUS = 0x90,
    FILE_COUNT = 0x98,
    INPUT_DEVICE = 0x99,
    OUTPUT_DEVICE = 0x9A,
    LOAD_END = 0xAE,
    NAME_SIZE = 0xB7,
    FILE_NUMBER = 0xB8,
    SECONDARY = 0xB9,
    DEVICE = 0xBA,
    NAME = 0xBB,
    FILE_NUMBERS = 0x0259,
    FILE_DEVICES = 0x0263,
    FILE_SECONDARIES = 0x026D
};

enum call_result {
    FOR_THE_ROM = -1,
    DONE = 0,
    TOO_MANY_FILES = 1,
    FILE_IS_OPEN = 2,
    FILE_NOT_OPEN = 3,
    FILE_NOT_FOUND = 4,
    NO_DEVICE = 5,
    NO_FILE_NAME = 8
};

enum {
    MAX_FILES = 10,
    KEYBOARD = 0,
    SCREEN = 3,
    FIRST_SERIAL_DEVICE = 4,
    SECONDARY_DATA = 0x60,
    SECONDARY_CLOSE = 0xE0,
    SECONDARY_OPEN = 0xF0
};

static uint8_t get(const struct machine *machine, uint32_t address)
{
    return machine->cpu.state.memory[address];
}

static void set(struct machine *machine, uint32_t address, uint32_t value)
{
    machine_poke(machine, (uint16_t)address, &(uint8_t){(uint8_t)value}, 1);
}

static uint16_t get_word(const struct machine *machine, uint8_t address)
{
    return (uint16_t)(get(machine, address) + 256 * get(machine, (uint8_t)(address + 1)));
}

static void add_status(struct machine *machine, uint8_t status)
{
    set(machine, STATUS, get(machine, STATUS) | status);
}

static void check_possible(struct machine *machine, bool is_possible)
{
    if (!is_possible) {
        machine_fail(machine, FAULT_NEEDS_TRUE_DRIVE, machine->cpu.state.pc);
    }
}

static enum call_result address_device(struct machine *machine, uint8_t device, uint8_t secondary)
{
    struct kernal *const kernal = &machine->state.kernal;
    kernal->is_addressed = device == DRIVE_DEVICE && machine->disk->condition != DISK_NO_DRIVE;
    kernal->channel = secondary % CHANNEL_COUNT;
    kernal->is_naming = false;
    machine->state.unsettled_reads |= READ_DRIVE;
    add_status(machine, kernal->is_addressed ? 0 : SERIAL_NO_DEVICE);
    return kernal->is_addressed ? DONE : NO_DEVICE;
}

static void send_secondary(struct machine *machine, uint8_t secondary)
{
    struct kernal *const kernal = &machine->state.kernal;
    kernal->channel = secondary % CHANNEL_COUNT;
    kernal->is_naming = secondary >= SECONDARY_OPEN;
    kernal->name_size = 0;
    if (kernal->is_addressed && secondary / 16 == SECONDARY_CLOSE / 16) {
        drive_close(&machine->state.drive, machine->disk, kernal->channel);
    }
}

static void send(struct machine *machine, uint8_t byte)
{
    struct kernal *const kernal = &machine->state.kernal;
    if (!kernal->is_addressed) {
        add_status(machine, SERIAL_NO_DEVICE);
    } else if (!kernal->is_naming) {
        drive_send(&machine->state.drive, kernal->channel, byte);
    } else if (kernal->name_size + 1U < sizeof kernal->name) {
        kernal->name[kernal->name_size++] = (char)byte;
    }
}

static uint8_t receive(struct machine *machine)
{
    const struct kernal *const kernal = &machine->state.kernal;
    uint8_t status = kernal->is_addressed ? 0 : SERIAL_READ_TIMED_OUT | SERIAL_END_OF_FILE;
    const uint8_t byte = kernal->is_addressed
                             ? drive_receive(&machine->state.drive, kernal->channel, &status)
                             : '\r';
    add_status(machine, status);
    return byte;
}

static void release_device(struct machine *machine)
{
    struct kernal *const kernal = &machine->state.kernal;
    struct drive *const drive = &machine->state.drive;
    kernal->name[kernal->name_size] = '\0';
    if (kernal->is_addressed) {
        check_possible(machine, kernal->is_naming ? drive_open(drive, machine->disk,
                                                               kernal->channel, kernal->name)
                                                  : drive_unlisten(drive, machine->disk));
    }
    kernal->is_addressed = kernal->is_naming = false;
}

/* Opens the channel by the name that SETNAM gave, and leaves the drive addressed on it. */
static enum call_result send_name(struct machine *machine, uint8_t channel)
{
    set(machine, STATUS, 0);
    if (address_device(machine, get(machine, DEVICE), channel) != DONE) {
        return NO_DEVICE;
    }
    send_secondary(machine, SECONDARY_OPEN | channel);
    for (uint8_t at = 0; at < get(machine, NAME_SIZE); ++at) {
        send(machine, machine_peek(machine, (uint16_t)(get_word(machine, NAME) + at)));
    }
    release_device(machine);
    return address_device(machine, DRIVE_DEVICE, channel);
}

/* Its place in the table, or MAX_FILES. */
static uint8_t find_file(const struct machine *machine, uint8_t number)
{
    for (uint8_t at = 0; at < get(machine, FILE_COUNT) && at < MAX_FILES; ++at) {
        if (get(machine, FILE_NUMBERS + at) == number) {
            return at;
        }
    }
    return MAX_FILES;
}

static enum call_result open_file(struct machine *machine)
{
    const uint8_t count = get(machine, FILE_COUNT);
    const uint8_t secondary = get(machine, SECONDARY) | SECONDARY_DATA;
    if (find_file(machine, get(machine, FILE_NUMBER)) < MAX_FILES) {
        return FILE_IS_OPEN;
    }
    if (count >= MAX_FILES) {
        return TOO_MANY_FILES;
    }
    set(machine, FILE_NUMBERS + count, get(machine, FILE_NUMBER));
    set(machine, FILE_DEVICES + count, get(machine, DEVICE));
    set(machine, FILE_SECONDARIES + count, secondary);
    set(machine, FILE_COUNT, count + 1U);
    set(machine, STATUS, 0);
    return get(machine, NAME_SIZE) == 0 || secondary >= 0x80
               ? DONE
               : send_name(machine, secondary % CHANNEL_COUNT);
}

static void close_file(struct machine *machine, uint8_t at)
{
    const uint8_t last = get(machine, FILE_COUNT) - 1;
    const uint8_t secondary = get(machine, FILE_SECONDARIES + at);
    if (address_device(machine, get(machine, FILE_DEVICES + at), secondary) == DONE) {
        send_secondary(machine, SECONDARY_CLOSE | secondary % CHANNEL_COUNT);
        release_device(machine);
    }
    for (uint32_t table = FILE_NUMBERS; table <= FILE_SECONDARIES; table += MAX_FILES) {
        set(machine, table + at, get(machine, table + last));
    }
    set(machine, FILE_COUNT, last);
}

/* CLOSE, CHKIN and CHKOUT. */
static enum call_result use_file(struct machine *machine, enum call call)
{
    const struct cpu_state *const cpu = &machine->cpu.state;
    const uint8_t at = find_file(machine, call == CLOSE ? cpu->a : cpu->x);
    if (at == MAX_FILES) {
        return machine->roms != NULL ? FOR_THE_ROM : call == CLOSE ? DONE : FILE_NOT_OPEN;
    }
    const uint8_t device = get(machine, FILE_DEVICES + at);
    if (device < FIRST_SERIAL_DEVICE) {
        return FOR_THE_ROM;
    }
    set(machine, STATUS, 0);
    set(machine, DEVICE, device);
    if (call == CLOSE) {
        close_file(machine, at);
        return DONE;
    }
    release_device(machine);
    if (address_device(machine, device, get(machine, FILE_SECONDARIES + at)) != DONE) {
        return NO_DEVICE;
    }
    set(machine, call == CHKIN ? INPUT_DEVICE : OUTPUT_DEVICE, device);
    return DONE;
}

/* The ROM then finds nothing to do on the bus. */
static enum call_result clear_channels(struct machine *machine)
{
    if (get(machine, INPUT_DEVICE) >= FIRST_SERIAL_DEVICE ||
        get(machine, OUTPUT_DEVICE) >= FIRST_SERIAL_DEVICE) {
        release_device(machine);
        set(machine, INPUT_DEVICE, KEYBOARD);
        set(machine, OUTPUT_DEVICE, SCREEN);
    }
    return machine->roms != NULL ? FOR_THE_ROM : DONE;
}

/* As the processor's own store would, so a file can load into colour RAM or a chip. */
static void store(struct machine *machine, uint16_t address, uint8_t byte)
{
    if (banks_view(&machine->state.banks, address) == VIEW_IO) {
        machine->cpu.bus.write(&machine->cpu, address, byte);
    } else {
        set(machine, address, byte);
    }
}

static enum call_result load_file(struct machine *machine)
{
    struct cpu_state *const cpu = &machine->cpu.state;
    if (send_name(machine, LOAD_CHANNEL) != DONE) {
        return NO_DEVICE;
    }
    uint16_t address = receive(machine);
    address += (uint16_t)(256 * receive(machine));
    if (get(machine, STATUS) & SERIAL_READ_TIMED_OUT) {
        return FILE_NOT_FOUND;
    }
    address = get(machine, SECONDARY) != 0 ? address : (uint16_t)(cpu->x + 256 * cpu->y);
    for (uint8_t status = get(machine, STATUS); status == 0; ++address) {
        const uint8_t byte = drive_receive(&machine->state.drive, LOAD_CHANNEL, &status);
        if (cpu->a == 0) {
            store(machine, address, byte);
        } else if (byte != machine_peek(machine, address)) {
            add_status(machine, SERIAL_MISMATCH);
        }
    }
    add_status(machine, SERIAL_END_OF_FILE);
    send_secondary(machine, SECONDARY_CLOSE | LOAD_CHANNEL);
    release_device(machine);
    set(machine, LOAD_END, cpu->x = (uint8_t)address);
    set(machine, LOAD_END + 1, cpu->y = (uint8_t)(address / 256));
    return DONE;
}

static enum call_result save_file(struct machine *machine)
{
    const struct cpu_state *const cpu = &machine->cpu.state;
    const uint16_t first = get_word(machine, cpu->a);
    if (send_name(machine, SAVE_CHANNEL) != DONE) {
        return NO_DEVICE;
    }
    send(machine, (uint8_t)first);
    send(machine, (uint8_t)(first / 256));
    for (uint32_t address = first; address < cpu->x + 256U * cpu->y; ++address) {
        send(machine, machine_peek(machine, (uint16_t)address));
    }
    send_secondary(machine, SECONDARY_CLOSE | SAVE_CHANNEL);
    release_device(machine);
    return DONE;
}

static enum call_result give(struct machine *machine, uint8_t byte)
{
    struct cpu_state *const cpu = &machine->cpu.state;
    cpu->a = byte;
    cpu->status.result = byte;
    return DONE;
}

/* What only a machine with no ROM needs. */
static enum call_result serve_setting(struct machine *machine, enum call call)
{
    const struct cpu_state *const cpu = &machine->cpu.state;
    if (call == SETLFS || call == SETNAM) {
        set(machine, call == SETLFS ? FILE_NUMBER : NAME_SIZE, cpu->a);
        set(machine, call == SETLFS ? DEVICE : NAME, cpu->x);
        set(machine, call == SETLFS ? SECONDARY : NAME + 1, cpu->y);
        return DONE;
    }
    return call == READST   ? give(machine, get(machine, STATUS))
           : call == SETMSG ? DONE
                            : FOR_THE_ROM;
}

static enum call_result serve(struct machine *machine, enum call call)
{
    const uint8_t a = machine->cpu.state.a;
    const bool names_serial_device = get(machine, DEVICE) >= FIRST_SERIAL_DEVICE;
    switch (call) {
    case LISTEN:
    case TALK:
        address_device(machine, a, 0);
        return DONE;
    case SECOND:
    case TKSA:
        send_secondary(machine, a);
        return DONE;
    case UNLSN:
    case UNTLK:
        release_device(machine);
        return DONE;
    case CHROUT:
    case CIOUT:
        if (call == CHROUT && get(machine, OUTPUT_DEVICE) < FIRST_SERIAL_DEVICE) {
            return FOR_THE_ROM;
        }
        send(machine, a);
        return DONE;
    case ACPTR:
    case CHRIN:
    case GETIN:
        return call == ACPTR || get(machine, INPUT_DEVICE) >= FIRST_SERIAL_DEVICE
                   ? give(machine, receive(machine))
                   : FOR_THE_ROM;
    case OPEN:
        return names_serial_device ? open_file(machine) : FOR_THE_ROM;
    case CLOSE:
    case CHKIN:
    case CHKOUT:
        return use_file(machine, call);
    case CLRCHN:
    case CLALL:
        return clear_channels(machine);
    case LOAD:
    case SAVE:
        return !names_serial_device           ? FOR_THE_ROM
               : get(machine, NAME_SIZE) == 0 ? NO_FILE_NAME
               : call == LOAD                 ? load_file(machine)
                                              : save_file(machine);
    default:
        return machine->roms == NULL ? serve_setting(machine, call) : FOR_THE_ROM;
    }
}

bool kernal_serve(struct machine *machine)
{
    struct cpu_state *const cpu = &machine->cpu.state;
    const enum call_result outcome = serve(machine, (enum call)cpu->pc);
    if (outcome == FOR_THE_ROM) {
        return false;
    }
    cpu->status.carry = outcome != DONE;
    if (outcome != DONE) {
        cpu->a = (uint8_t)outcome;
    }
    if (!machine->state.is_halted) {
        cpu_return(&machine->cpu);
    }
    return true;
}
