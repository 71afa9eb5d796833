/*
 * From here to the end of the file, cc65 gives each local variable an address of its own. That is
 * faster and smaller than its stack, but no function may then call itself. The PC is not affected.
 */
#ifndef TWIN64_STATIC_LOCALS_H
#define TWIN64_STATIC_LOCALS_H

#ifdef __CC65__
/* clang-format off */
#pragma static-locals(on)
/* clang-format on */
#endif

#endif
