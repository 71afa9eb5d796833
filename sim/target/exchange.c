#include "target/exchange.h"

#include <stddef.h>

#include <twin64/storage.h>

size_t exchange_snapshot_ranges(const struct program *program, const struct game *game, bool draws,
                                struct memory_range ranges[EXCHANGE_MAX_RANGES])
{
    const uint16_t *const at = program->at;
    size_t count = 0;
    ranges[count++] = (struct memory_range){at[PORT_STATE], (uint16_t)game->state.size};
    ranges[count++] = (struct memory_range){at[PORT_CYCLES], 4};
    ranges[count++] = (struct memory_range){at[PORT_FRAME_FLAGS], 1};
    ranges[count++] = (struct memory_range){at[PORT_SERVICE], 2};
    if (draws) {
        const uint16_t first = BANK_FIRST_OF(program->has_bitmap);
        ranges[count++] =
            (struct memory_range){(uint16_t)(at[PORT_BANK] + first), (uint16_t)(BANK_SIZE - first)};
        ranges[count++] = (struct memory_range){at[PORT_RASTER], sizeof(struct raster_lists)};
        ranges[count++] = (struct memory_range){C64_COLOUR, SCREEN_CELLS};
        ranges[count++] = (struct memory_range){C64_VIC, VIC_REGISTER_COUNT};
        ranges[count++] = (struct memory_range){C64_SID, SID_REGISTER_COUNT};
        ranges[count++] = (struct memory_range){C64_CIA2_PORT_A, 3};
    }
    return count;
}

void exchange_snapshot(const struct program *program, const uint8_t *memory,
                       struct snapshot *snapshot)
{
    const uint16_t *const at = program->at;
    *snapshot =
        (struct snapshot){.state = memory + at[PORT_STATE],
                          .c64 = {.bank = memory + at[PORT_BANK],
                                  .colour = memory + C64_COLOUR,
                                  .vic = memory + C64_VIC,
                                  .sid = memory + C64_SID,
                                  .raster = (const struct raster_lists *)(memory + at[PORT_RASTER]),
                                  .has_bitmap = program->has_bitmap,
                                  .own_bank = (uint8_t)(at[PORT_BANK] / BANK_SIZE),
                                  .cia2 = memory + C64_CIA2_PORT_A},
                          .has_cycles = true};
    exchange_refresh(program, memory, snapshot);
}

void exchange_refresh(const struct program *program, const uint8_t *memory,
                      struct snapshot *snapshot)
{
    const uint8_t flags = memory[program->at[PORT_FRAME_FLAGS]];
    snapshot->cycles = number_at(memory + program->at[PORT_CYCLES], 4);
    snapshot->is_late = (flags & FRAME_LATE) != 0;
    snapshot->is_load = (flags & FRAME_LOAD) != 0;
}

size_t exchange_grade_ranges(const struct program *program,
                             struct memory_range ranges[EXCHANGE_MAX_RANGES])
{
    const uint16_t *const at = program->at;
    size_t count = 0;
    ranges[count++] = (struct memory_range){C64_VERDICT, 1};
    ranges[count++] = (struct memory_range){C64_VIC + VIC_BORDER, 1};
    ranges[count++] = (struct memory_range){at[PORT_GRADE_VALUES], 4 * GRADE_MAX_VALUES};
    ranges[count++] = (struct memory_range){at[PORT_METER_FRAMES], 2};
    ranges[count++] = (struct memory_range){at[PORT_METER_WORST], 4};
    ranges[count++] = (struct memory_range){at[PORT_METER_MEDIAN], 4};
    ranges[count++] = (struct memory_range){at[PORT_METER_LOADS], 2};
    ranges[count++] = (struct memory_range){at[PORT_METER_LATE], 2};
    ranges[count++] = (struct memory_range){at[PORT_METER_WRONG_BANK], 2};
    ranges[count++] = (struct memory_range){at[PORT_METER_FIRST_LATE], 2};
    return count;
}

void exchange_grade(const struct program *program, const uint8_t *memory, struct grade *grade)
{
    const uint16_t *const at = program->at;
    *grade = (struct grade){.result = memory[C64_VERDICT],
                            .border = memory[C64_VIC + VIC_BORDER] & 15,
                            .has_meter = true,
                            .frames = number_at(memory + at[PORT_METER_FRAMES], 2),
                            .worst = number_at(memory + at[PORT_METER_WORST], 4),
                            .median = number_at(memory + at[PORT_METER_MEDIAN], 4),
                            .wrong_bank = number_at(memory + at[PORT_METER_WRONG_BANK], 2),
                            .counts = {number_at(memory + at[PORT_METER_LATE], 2),
                                       number_at(memory + at[PORT_METER_FIRST_LATE], 2),
                                       number_at(memory + at[PORT_METER_LOADS], 2)}};
    for (size_t value = 0; value < GRADE_MAX_VALUES; ++value) {
        grade->values[value] = (int32_t)number_at(memory + at[PORT_GRADE_VALUES] + 4 * value, 4);
    }
}

void exchange_input(const struct program *program, const uint8_t *memory,
                    const struct game_input *frame_input,
                    void (*write)(void *machine, uint16_t address, const void *bytes, size_t size),
                    void *machine)
{
    const uint16_t *const at = program->at;
    if (frame_input->key_count > 0) {
        const size_t offset = offsetof(struct game_input, key_count);
        write(machine, (uint16_t)(at[PORT_INPUT] + offset), (const uint8_t *)frame_input + offset,
              1U + frame_input->key_count);
    }
    const struct storage_reply *const reply = frame_input->recorded;
    if (reply != NULL && exchange_awaits_storage(program, memory)) {
        write(machine, at[PORT_SERVICE], (uint8_t[2]){0}, 2);
        write(machine, at[PORT_STORAGE_REPLY], reply, STORAGE_HEAD_SIZE + (size_t)reply->size);
    }
}
