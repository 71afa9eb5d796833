/* A PRG that unpacks itself: the head that model/ports/unpacker makes, and then the deflated game.
 */
#ifndef SIM_SUBJECT_PACKED_PRG_H
#define SIM_SUBJECT_PACKED_PRG_H

#include "base/memory.h"

#define PACKED_PRG_SUFFIX "-packed"

bool packed_prg_is(const struct buffer *prg);

/* `head` is the unpacker alone, or a packed PRG whose unpacker is to be used again. */
bool packed_prg_make(struct buffer *packed, const struct buffer *head, const struct buffer *plain,
                     struct error *error);
bool packed_prg_unpack(struct buffer *plain, const struct buffer *packed, struct error *error);

#endif
