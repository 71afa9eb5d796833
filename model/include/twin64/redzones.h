/*
 * For <twin64/state.h>. On the PC, each array of `game` and `data` has a redzone on both sides: a
 * gap that no pointer may touch. The build defines TWIN64_NO_REDZONES for a game that uses either
 * struct as plain bytes. Games do not include this.
 */
#ifndef TWIN64_REDZONES_H
#define TWIN64_REDZONES_H

/* `type` is an element's, and `declaration` is the same but may also define it. */
#if defined(__CC65__) || defined(TWIN64_NO_REDZONES)
#define TWIN64_HAS_REDZONES 0
#define WITH_REDZONES(declaration, type, name, dimensions) declaration name dimensions;
#define WHOLE_WORDS
#else
#define TWIN64_HAS_REDZONES 1
#define WITH_REDZONES(declaration, type, name, dimensions)            \
    REDZONE(declaration, redzone_before_##name) type name dimensions; \
    REDZONE(type, redzone_after_##name)
#define WHOLE_WORDS __attribute__((aligned(8))) /* the redzones are checked by the word */
#ifdef TWIN64_SANITIZED
#define REDZONE(type, name) _Alignas(8) type name[8]; /* the sanitizer works in blocks of 8 */
#else
#define REDZONE(type, name) type name;
#endif
#endif

#endif
