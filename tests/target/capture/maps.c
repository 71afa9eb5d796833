/* Label files and maps, against a dump of dot as it is after 12 frames of left and fire. */
#include <stdio.h>

#include "support/support.h"

#define DIFF "twin64 diff $GAMES/dot.so --script in.txt --frame 12 --against dump.txt "

/* x is 214, y 100, speed -3 and score 12. */
static void write_files(const char *labels, const char *map)
{
    write_text("in.txt", "left+fire 12\n");
    write_text("dump.txt",
               ">C:1000  d6 00 64 fd  00 00 01 02  12 00 0c 00  d6 00 00 00   ..d.............\n"
               ">C:1010  00 34 00 12  00 00 34 12  07 00 00 00  02 01 1a 64   .4....4........d\n");
    write_text("my.lbl", labels);
    write_text("my.json", map);
}

static const char *const label_forms[] = {
    "al 001000 ._x\nal 001000 ._x\nal 001002 ._y\nal 010000 .__BIG__\n",
    "al 1000 .x\nal 1002 .y\n",
    "al C:1000 .x\n\n\nal C:1002 .y\nbreak 0810\n",
    "\tx\t= $1000\t; ?\n\tpi\t= 3.14\t; unused\n!addr y = $1002\n",
    "x\t\t= $1000\ntitle\t\t= \"dot\"\ny\t\t:= 4098\n",
    "al 1000 .player:x\nal 1002 .player:y\n",
    ".label x=$1000\n.namespace a {\n.label x=$2000\n}\n.label b=$9 {\n .label y=$1002\n}\n",
    "--- Symbol List (sorted by symbol)\n1.x   2000   (R )\nal   0005\nbreak   1234\n"
    "NEG   fffffffffffffffe\nspeed   0000 ????   (R )\nscore   693b   str   \"i;\"\n"
    "x   1000   (R )\ny   1002   \n--- End of Symbol List.\n",
    "x, 0x2000, 1, 0x0000\nx, 0x1000, 0, 0x0000\nneg, 0xfffffffe, 0, 0x0000\ny, 0x1002, 2, "
    "0x0000\n",
    "C:\\my game\\a.s:4:1: x = $1000\na.s:5:1: s = \"{;\"\na.s:17:1: player.y = 4098\n",
    "<C64debugger version=\"1.0\">\n<Block name=\"Code\">\n$080d,$080f,1,9,3,9,5\n</Block>\n"
    "  <Labels values=\"SEGMENT,ADDRESS,NAME\">\n  Default,$1000,x\n  My Data,$1002,y,1,2,1,2,6\n"
    "  </Labels>\n<Breakpoints>\nDefault,$0810,score\n</Breakpoints>\n</C64debugger>\n",
    "version\tmajor=2,minor=0\nscope\tid=0,name=\"\",mod=0\nscope\tid=1,name=\"f\",parent=0\n"
    "sym\tid=0,name=\"x\",scope=1,val=0x2000,type=lab\nsym\tid=1,name=\"_x\",scope=0,type=imp\n"
    "sym\tid=2,name=\"_x\",scope=0,val=0x1000,type=lab\nsym\tid=3,name=\"y\",scope=1,val=0x1002,"
    "type=equ\n",
    "Modules list:\n-----\nc.o:\n\nExports list by name:\n-----\n_x   001000 RLA   _y   001002 "
    "RLA\n"
    "\nExports list by value:\n-----\n",
    "{\"variables\": [{\"name\": \"x\", \"start\": 4096}], \"functions\": [{\"name\": \"y\", "
    "\"start\": 4098, \"variables\": [{\"name\": \"score\", \"start\": 2}]}]}",
    "00001000 B x\n00001002 b y\n",
    "\xEF\xBB\xBFLabels of my game\r\n  AL 1000 .X \r\nY EQU 0x1002"};

START_TEST(labels_read_in_every_form)
{
    write_files(label_forms[_i], "");
    assert_contains(shell_expect(0, DIFF "--labels my.lbl").out, "compared: x, y\n");
}
END_TEST

static const struct {
    const char *map;
    const char *compared;
} maps[] = {
    {"{\"x\": \"$1000\", \"y\": 4098, \"speed\": \"base + 3\"}", "x, y, speed"},
    {"{\"X\": [\"base+12\", \"base+1\"], \"comment\": \"apart\"}", "x"},
    {"{\"score\": \"base+4\"}", "score"},
    {"{\"score\": {\"label\": \"base+8\", \"form\": \"bcd\"}}", "score"},
    {"{\"score\": {\"label\": [\"base+8\", \"base+5\"], \"form\": \"BCD\"}}", "score"},
    {"{\"score\": {\"label\": \"base+10\", \"form\": \"binary\"}}", "score"},
    {"{\"trail\": \"base+12\"}", "trail"},
    {"{\"trail\": {\"label\": \"base\", \"stride\": 4, \"count\": 2}}", "trail_0 to trail_1"},
    {"{\"trail[0]\": \"base\"}", "trail_0"},
    {"{\"goal\": \"base+16\"}", "goal"},
    {"{\"goal\": {\"label\": \"base+20\", \"width\": 2}}", "goal"},
    {"{\"shot\": \"base+24\"}", "shot_age, shot_x"},
    {"{\"column\": \"base+30\", \"y\": \"base+31\"}", "y, column"},
    {"\xEF\xBB\xBF{ // typed by hand\r\n \"x\": 0x1000, /* and */ \"y\": $1002,\r\n}", "x, y"}};

START_TEST(a_map_reads_every_kind_of_number)
{
    char compared[64];
    snprintf(compared, sizeof compared, " compared: %s\n", maps[_i].compared);
    write_files("base = $1000\n", maps[_i].map);
    assert_contains(shell_expect(0, DIFF "--labels my.lbl --map my.json").out, compared);
    shell_expect(
        1, "sed -i 's/d6/d7/g; s/64/65/g; s/12/13/g; s/ 0[2c] / 03 /g; s/fd/fe/' dump.txt; " DIFF
           "--labels my.lbl --map my.json");
}
END_TEST

START_TEST(the_next_label_tells_a_width)
{
    write_files("py = $1002\nnext = $1004\n", "{\"y\": \"py\"}");
    assert_contains(shell_expect(1, DIFF "--labels my.lbl --map my.json").out, "as two bytes");
    write_text("my.json", "{\"y\": {\"label\": \"py\", \"width\": 1}}");
    shell_expect(0, DIFF "--labels my.lbl --map my.json");
    write_text("my.json", "{\"y\": \"py\", \"speed\": \"py+1\"}");
    shell_expect(0, DIFF "--labels my.lbl --map my.json");
}
END_TEST

static const struct {
    const char *labels;
    const char *map;
    const char *message;
} refusals[] = {
    {"a = $1000\n", "{\"x\": \"px\"}", "my.json: x: my.lbl: there is no label 'px'"},
    {"px = $1000\npx = $1001\n", "{\"x\": \"px\"}", "my.lbl:2: 'px' is $1001 here, but"},
    {"al 1000 .a:px\nal 1001 .b:px\n", "{\"x\": \"px\"}", "'a:px' is $1000 on line 1"},
    {"al 1000 .px\nal 10", "{\"x\": \"px\"}", "my.lbl:2: not a label"},
    {"--- Symbol List\nx   1000\n", "{\"x\": 1}", "my.lbl:2: the labels have no end"},
    {"<C64debugger>\n<Labels>\nDefault,$10", "{\"x\": 1}", "my.lbl:3: not a label"},
    {"version\tmajor=2\nsym\tid=0,name=\"x\",val=0x10", "{\"x\": 1}", "my.lbl:2: the file is cut"},
    {"version\tmajor=2,minor=0\n", "{\"x\": 1}", "assemble with -g"},
    {"hello\n", "{\"x\": 1}", "my.lbl:1: the file has no label"},
    {"a = 1\n", "{\"z\": 1}", "my.json: z: dot has no field of this name"},
    {"a = 1\n", "{\"x\": 1, \"x\": 2}", "my.json: x: this key is given twice"},
    {"a = 1\n", "{\"x\": 65535}", "x lies past $FFFF"},
    {"a = 1\n", "{\"x\": {\"label\": 1, \"wide\": 2}}", "my.json: x: expected \"label\""},
    {"a = 1\n", "{\"trail\": {\"label\": 1, \"count\": 5}}", "trail has 4 elements"},
    {"a = 1\n", "{\"x\": 1,\n\"y\": \"p", "my.json:2: the JSON ends too soon"},
    {"a = 1\n", "{}", "my.json: expected 1 to"}};

START_TEST(bad_labels_and_maps_are_refused)
{
    write_files(refusals[_i].labels, refusals[_i].map);
    assert_contains(shell_expect(2, DIFF "--labels my.lbl --map my.json").err,
                    refusals[_i].message);
}
END_TEST

START_TEST(deep_json_is_refused)
{
    write_files("", "");
    assert_contains(
        shell_expect(2, "head -c 100000 /dev/zero | tr '\\0' [ >my.json; " DIFF "--map my.json")
            .err,
        "the limit on nesting");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, labels_read_in_every_form, 0, COUNT_OF(label_forms));
    tcase_add_loop_test(tests, a_map_reads_every_kind_of_number, 0, COUNT_OF(maps));
    tcase_add_test(tests, the_next_label_tells_a_width);
    tcase_add_loop_test(tests, bad_labels_and_maps_are_refused, 0, COUNT_OF(refusals));
    tcase_add_test(tests, deep_json_is_refused);
}
