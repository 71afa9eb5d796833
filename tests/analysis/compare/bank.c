/* The comparison of the VIC-II's bank, which takes it in pieces around what the port owns. */
#include "analysis/compare/difference.h"
#include "base/random.h"
#include "support/support.h"

START_TEST(every_byte_counts_unless_the_port_owns_it)
{
    static const uint8_t zeros[BANK_SIZE];
    static const struct raster_lists raster;
    static uint8_t bank[BANK_SIZE];
    static struct port_owned owned;
    const struct c64_view ours = {zeros, zeros, zeros, zeros, &raster, .owned = &owned};
    const struct c64_view theirs = {bank, zeros, zeros, zeros, .raster = &raster};
    struct random random = {(uint64_t)_i};
    memset(&owned, 0, sizeof owned);
    for (int cell = 0; cell < _i * _i * _i; ++cell) {
        owned.cells[random_below(&random, SCREEN_SIZE)] = UINT8_MAX;
    }
    size_t wrong = 0;
    for (size_t at = BANK_SCREEN; at < BANK_END; ++at) {
        struct differences found = {.is_unnamed = true};
        bank[at] = 1;
        compare_c64s(&ours, &theirs, &found);
        bank[at] = 0;
        wrong += found.count != (at >= BANK_CHARSET || owned.cells[at % SCREEN_SIZE] == 0);
    }
    ck_assert_uint_eq(wrong, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_byte_counts_unless_the_port_owns_it, 0, 5);
}
