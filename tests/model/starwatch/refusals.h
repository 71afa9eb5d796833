/* Disks whose saves a LOAD must refuse, for the host and for VICE. */
#ifndef TESTS_MODEL_STARWATCH_REFUSALS_H
#define TESTS_MODEL_STARWATCH_REFUSALS_H

#include "model/starwatch/playing.h"

/* Offsets in a save's file. The bundled world has 5 flags, 17 things and 4 containers. */
enum save_file {
    FILE_SIZE = 2,
    FILE_SIGNATURE = 4,
    FILE_ROOM = FILE_SIGNATURE + 7,
    FILE_TURNS_HIGH = FILE_ROOM + 3,
    FILE_FLAGS,
    FILE_PLACES = FILE_FLAGS + 5,
    FILE_LIDS = FILE_PLACES + 17,
    FILE_TAIL = FILE_LIDS + 4
};

/* Changes a byte of d/starwatch.a and then makes its checksum right again. */
static inline void forge(size_t at, uint8_t value)
{
    struct error error;
    const struct buffer file = read_whole("d/starwatch.a");
    ck_assert_uint_eq(file.size, FILE_TAIL + 4);
    file.bytes[at] = value;
    const size_t tail = FILE_SIGNATURE + (size_t)file.bytes[FILE_SIZE];
    memcpy(file.bytes + tail, file.bytes + FILE_SIZE, 2);
    uint8_t sums[2] = {1, 1};
    for (size_t byte = FILE_SIZE; byte < tail + 2; ++byte) {
        sums[0] += file.bytes[byte];
        sums[1] += sums[0];
    }
    memcpy(file.bytes + tail + 2, sums, 2);
    ck_assert(file_write("d/starwatch.a", file.bytes, tail + 4, &error));
    free(file.bytes);
}

#define DAMAGED "THE SAVED GAME IS DAMAGED."
#define IMPOSSIBLE "THE SAVED GAME HAS A PLACE THAT THIS\nWORLD LACKS."

/* The first five are of five kinds, and the rest are more forgeries. */
enum {
    KINDS_OF_REFUSAL = 5
};
static const struct refusal {
    const char *reply;
    const char *disk;
    const char *spoiling; /* a shell command, or NULL */
    size_t forged_at;     /* or 0 */
    uint8_t forged;
} refusals[] = {
    {DAMAGED, "d", .spoiling = "printf '\\7' | dd of=d/starwatch.a bs=1 seek=11 conv=notrunc"},
    {IMPOSSIBLE, "d", .forged_at = FILE_ROOM, 13},
    {"THE SAVED GAME IS FROM ANOTHER WORLD.", "d",
     .spoiling =
         "printf 'type\\ntype SAVE\\n' | twin64 run starwatch --script - --disk d " LIGHTHOUSE
         " && mv d/lighthouse.a d/starwatch.a"},
    {"THE DRIVE SAYS: 74,DRIVE NOT READY", .disk = "no-disk"},
    {"THERE IS NO DISK DRIVE.", .disk = "no-drive"},
    {"THERE IS NO SAVED GAME.", .disk = "empty"},
    {DAMAGED, "d", .forged_at = FILE_SIZE, FILE_TAIL - FILE_SIGNATURE - 1},
    {DAMAGED, "d", .forged_at = FILE_SIZE, 3},
    {DAMAGED, "d", .forged_at = FILE_SIGNATURE, 'X'},
    {IMPOSSIBLE, "d", .forged_at = FILE_ROOM, 0},
    {IMPOSSIBLE, "d", .forged_at = FILE_TURNS_HIGH, 4},
    {IMPOSSIBLE, "d", .forged_at = FILE_FLAGS + 4, 2},
    {IMPOSSIBLE, "d", .forged_at = FILE_PLACES + 16, 13},
    {IMPOSSIBLE, "d", .forged_at = FILE_PLACES + 6, 0x80 + 4},  /* inside the door */
    {IMPOSSIBLE, "d", .forged_at = FILE_PLACES + 6, 0x80 + 17}, /* inside no thing */
    {IMPOSSIBLE, "d", .forged_at = FILE_LIDS, 2},
    {IMPOSSIBLE, "d", .forged_at = FILE_LIDS + 3, 0xFF}};

/* The running game is in the shed with the net and the chest open, and must stay so. */
static inline void assert_refused(const struct refusal *refusal, const char *target)
{
    play("--disk d", TO_THE_HALL ";SAVE");
    if (refusal->spoiling != NULL) {
        shell_expect(0, "%s", refusal->spoiling);
    }
    if (refusal->forged_at != 0) {
        forge(refusal->forged_at, refusal->forged);
    }
    char *const options = memory_printf("--disk %s --on %s", refusal->disk, target);
    char *const reply = memory_printf(">LOAD\n%s", refusal->reply);
    const char *const out = play(options, "N;E;OPEN CHEST;GET NET;LOAD;I;GET LAMP");
    assert_contains(out, reply);
    assert_contains(out, ">I\nYOU HAVE A NET.\n>GET LAMP\nTAKEN.\n");
    assert_contains(out, " SHED               SCORE   0  TURNS   6\n");
    free(reply);
    free(options);
}

#endif
