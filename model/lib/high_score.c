#include <twin64/high_score.h>

#include <twin64/storage.h>
#include <twin64/timing.h>

static uint8_t is_score_loaded(uint8_t digits)
{
    uint8_t at;

    if (storage_reply.status != STORAGE_DONE || storage_reply.size != digits) {
        return 0;
    }
    for (at = 0; at != digits; ++at) {
        if (storage_reply.bytes[at] > 9) {
            return 0;
        }
    }
    return 1;
}

uint8_t high_score_advance(const char *name, uint8_t *best, uint8_t digits, uint8_t stage)
{
    if (high_score_is_busy(stage)) {
        frame_mark_load(); /* a pause for the drive comes before it or after it */
    }
    if (stage == HIGH_SCORE_UNREAD) {
        storage_load(name);
        return HIGH_SCORE_LOADING;
    }
    /* A disk that could not be read may hold a better score, so it is not written. */
    if (stage != HIGH_SCORE_LOADING || storage_reply.status == STORAGE_NO_DRIVE ||
        storage_reply.status == STORAGE_DRIVE_ERROR) {
        return HIGH_SCORE_KEPT;
    }
    if (!is_score_loaded(digits)) {
        memset(storage_reply.bytes, 0, digits);
    }
    if (memcmp(best, storage_reply.bytes, digits) > 0) {
        storage_save(name, best, digits);
        return HIGH_SCORE_SAVING;
    }
    memcpy(best, storage_reply.bytes, digits);
    return HIGH_SCORE_KEPT;
}
