/* Label files, in every form. */
#include "formats/symbols/labels.h"
#include "fuzzers/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct error error;
    struct labels labels;
    if (labels_read(&labels, fuzz_file("game.lbl", bytes, size), &error)) {
        uint16_t address = 0;
        char place[160];
        labels_resolve(&labels, labels.count > 0 ? labels.items[0].name : "x", &address, &error);
        labels_describe(&labels, address, place, sizeof place);
        labels_free(&labels);
    }
    return 0;
}
