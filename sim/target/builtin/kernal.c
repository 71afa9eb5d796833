#include "target/builtin/kernal.h"

#include <stdio.h>
#include <string.h>

enum call {
    SETMSG = 0xFF90,
    SETLFS = 0xFFBA,
    SETNAM = 0xFFBD,
    OPEN = 0xFFC0,
    CLOSE = 0xFFC3,
    CHKIN = 0xFFC6,
    CLRCHN = 0xFFCC,
    CHRIN = 0xFFCF,
    SAVE = 0xFFD8
};

enum kernal_outcome {
    NOT_MODELLED = -1,
    DONE = 0,
    FILE_IS_OPEN = 2,
    FILE_NOT_OPEN = 3,
    NO_DEVICE = 5
};

enum {
    DRIVE = 8,
    COMMAND_CHANNEL = 15,
    STATUS = 0x90,
    STATUS_TIMED_OUT = 0x02,
    STATUS_END_OF_FILE = 0x40,
    STATUS_NO_DEVICE = 0x80
};

static void offer(struct kernal_channel *channel, const void *bytes, size_t size)
{
    channel->next = 0;
    channel->size = (uint16_t)(size < sizeof channel->bytes ? size : sizeof channel->bytes);
    if (size > 0) {
        memcpy(channel->bytes, bytes, channel->size);
    }
}

static void reply_with(struct kernal *kernal, const char *text)
{
    char line[DRIVE_REPLY_SIZE + 1];
    offer(&kernal->command, line, (size_t)snprintf(line, sizeof line, "%s\r", text));
}

/* Without "0:" or "S0:". */
static const char *file_name(const struct kernal *kernal)
{
    const char *const colon = strchr(kernal->name, ':');
    return colon != NULL ? colon + 1 : kernal->name;
}

static enum drive_outcome look_up(struct kernal *kernal, struct disk *disk,
                                  const struct buffer **contents)
{
    char reply[DRIVE_REPLY_SIZE] = "";
    const enum drive_outcome outcome = disk_read(disk, file_name(kernal), contents, reply);
    reply_with(kernal, reply);
    return outcome;
}

/* The disk keeps the file until a save replaces it, which is the port's next step. */
static void scratch(struct kernal *kernal, struct disk *disk)
{
    const struct buffer *contents = NULL;
    const enum drive_outcome outcome = look_up(kernal, disk, &contents);
    if (outcome != DRIVE_ERROR) {
        reply_with(kernal,
                   outcome == DRIVE_OK ? "01, FILES SCRATCHED,01,00" : "01, FILES SCRATCHED,00,00");
        snprintf(kernal->scratched, sizeof kernal->scratched, "%s", file_name(kernal));
    }
}

static enum kernal_outcome open_file(struct kernal *kernal, struct disk *disk)
{
    const bool is_command = kernal->channel == COMMAND_CHANNEL;
    struct kernal_channel *const channel = is_command ? &kernal->command : &kernal->data;
    if (channel->is_open) {
        return channel->file == kernal->file ? FILE_IS_OPEN : NOT_MODELLED;
    }
    if (!is_command) {
        const struct buffer *contents = NULL;
        const bool is_found = look_up(kernal, disk, &contents) == DRIVE_OK;
        offer(channel, is_found ? contents->bytes : NULL, is_found ? contents->size : 0);
    } else if (kernal->name[0] == 'S') {
        scratch(kernal, disk);
    } else if (kernal->name[0] != '\0') {
        return NOT_MODELLED;
    }
    channel->is_open = true;
    channel->file = kernal->file;
    return DONE;
}

static enum kernal_outcome save_file(struct kernal *kernal, const struct cpu_state *state,
                              struct disk *disk)
{
    const uint32_t first = number_at(state->memory + state->a, 2);
    const uint32_t end = state->x + 256U * state->y;
    const struct buffer *contents = NULL;
    const enum drive_outcome found = look_up(kernal, disk, &contents);
    if (found == DRIVE_OK && strcmp(kernal->scratched, file_name(kernal)) != 0) {
        reply_with(kernal, "63,FILE EXISTS,00,00");
    } else if (end < first || end - first > DRIVE_MAX_SIZE) {
        return NOT_MODELLED;
    } else {
        uint8_t file[2 + DRIVE_MAX_SIZE] = {(uint8_t)first, (uint8_t)(first >> 8)};
        char reply[DRIVE_REPLY_SIZE] = "";
        memcpy(file + 2, state->memory + first, end - first);
        disk_write(disk, file_name(kernal), file, 2 + end - first, reply);
        reply_with(kernal, reply);
    }
    kernal->scratched[0] = '\0';
    return DONE;
}

static void read_byte(struct kernal *kernal, struct cpu_state *state)
{
    struct kernal_channel *const channel =
        kernal->listens_to_command ? &kernal->command : &kernal->data;
    if (kernal->listens_to_command && channel->next == channel->size) {
        reply_with(kernal, "00, OK,00,00");
    }
    const bool has_byte = channel->next < channel->size;
    state->a = has_byte ? channel->bytes[channel->next++] : '\r';
    state->memory[STATUS] |= (uint8_t)((channel->next == channel->size ? STATUS_END_OF_FILE : 0) |
                                       (has_byte ? 0 : STATUS_TIMED_OUT));
}

static struct kernal_channel *channel_of(struct kernal *kernal, uint8_t file)
{
    if (kernal->data.is_open && kernal->data.file == file) {
        return &kernal->data;
    }
    return kernal->command.is_open && kernal->command.file == file ? &kernal->command : NULL;
}

static enum kernal_outcome set_name(struct kernal *kernal, const struct cpu_state *state)
{
    if (state->a >= sizeof kernal->name) {
        return NOT_MODELLED;
    }
    for (uint8_t at = 0; at < state->a; ++at) {
        kernal->name[at] = (char)state->memory[(uint16_t)(state->x + 256 * state->y + at)];
    }
    kernal->name[state->a] = '\0';
    return DONE;
}

static enum kernal_outcome serve(struct kernal *kernal, struct cpu_state *state, struct disk *disk)
{
    struct kernal_channel *const named =
        channel_of(kernal, state->pc == CHKIN ? state->x : state->a);
    switch (state->pc) {
    case SETMSG:
    case CLRCHN:
        return DONE;
    case SETLFS:
        kernal->file = state->a;
        kernal->channel = state->y;
        return state->x == DRIVE ? DONE : NOT_MODELLED;
    case SETNAM:
        return set_name(kernal, state);
    case OPEN:
    case SAVE:
        if (disk->condition == DISK_NO_DRIVE) {
            state->memory[STATUS] |= STATUS_NO_DEVICE;
            return NO_DEVICE;
        }
        return state->pc == OPEN ? open_file(kernal, disk) : save_file(kernal, state, disk);
    case CHKIN:
        kernal->listens_to_command = named == &kernal->command;
        return named != NULL ? DONE : FILE_NOT_OPEN;
    case CHRIN:
        read_byte(kernal, state);
        return DONE;
    case CLOSE:
        if (named != NULL) {
            named->is_open = false;
        }
        return DONE;
    default:
        return NOT_MODELLED;
    }
}

bool kernal_serve(struct kernal *kernal, struct cpu *cpu, struct disk *disk)
{
    struct cpu_state *const state = &cpu->state;
    const enum kernal_outcome outcome = serve(kernal, state, disk);
    if (outcome == NOT_MODELLED) {
        return false;
    }
    state->flags &= (uint8_t)~FLAG_CARRY;
    if (outcome != DONE) {
        state->flags |= FLAG_CARRY;
        state->a = (uint8_t)outcome;
    }
    cpu_return(cpu);
    return true;
}
