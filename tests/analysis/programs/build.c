#include "build.h"

void build(const char *name, const char *source, const char *flags)
{
    shell_expect(
        0,
        "n=%s s=%s; cp " FIXTURES
        "/$s.c.txt $s.c && cl65 -t c64 -g %s -Ln $n.lbl -Wl --dbgfile,$n.dbg -o $n.prg $s.c",
        name, source, flags);
    write_text("code.txt", "type VX7K\n");
    write_text("walk.txt", "right 2\nright2 1\nkeys Z\nwait 1\n");
}
