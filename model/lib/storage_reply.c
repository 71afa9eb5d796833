/* Apart from storage.c, so that a game that never saves does not carry that code. */
#include <twin64/storage.h>

#include <string.h>

#include <twin64/port.h>

struct storage_reply storage_reply;

void storage_take(const struct storage_reply *recorded)
{
    memcpy(&storage_reply, recorded, STORAGE_HEAD_SIZE + (size_t)recorded->size);
}
