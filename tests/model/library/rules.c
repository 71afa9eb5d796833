/* The sort, boxes, decimals and random numbers, each against a plain statement of what it does. */
#include <stdlib.h>

#include <twin64/box.h>
#include <twin64/decimal.h>
#include <twin64/random.h>
#include <twin64/sort.h>

#include "base/random.h"
#include "support/support.h"

/* Check records every assertion that passes, which is too slow for millions. */
#define HOLDS(condition) ((condition) ? (void)0 : (void)ck_abort_msg("%s", #condition))

static uint8_t roll(struct random *random, uint32_t limit)
{
    return (uint8_t)random_below(random, limit);
}

START_TEST(the_sort_is_stable_from_the_previous_order)
{
    struct random random = {1};
    for (int round = 0; round < 600; ++round) {
        const uint8_t count = (uint8_t)(round < 256 ? round : round % 17);
        uint8_t order[256];
        uint8_t key[256];
        int rank[256];
        for (int at = 0; at < 256; ++at) {
            order[at] = (uint8_t)at;
        }
        for (int frame = 0; frame < 4; ++frame) {
            for (int at = 0; at < count; ++at) {
                key[at] = roll(&random, round % 2 ? 256 : 4);
                rank[order[at]] = at;
            }
            sort_by_key(order, key, count);
            for (int at = 1; at < count; ++at) {
                const uint8_t far = order[at - 1];
                const uint8_t near = order[at];
                HOLDS(far < count && near < count);
                HOLDS(key[far] < key[near] || (key[far] == key[near] && rank[far] < rank[near]));
            }
            HOLDS(order[count] == count);
        }
    }
}
END_TEST

START_TEST(boxes_meet_when_they_share_a_position)
{
    struct random random = {2};
    for (int round = 0; round < 200000; ++round) {
        const uint8_t a = roll(&random, 256);
        const uint8_t b = roll(&random, 256);
        const int a_size = 1 + roll(&random, 255);
        const int b_size = 1 + roll(&random, 30);
        const bool overlap = a < b + b_size && b < a + a_size;
        HOLDS(box_holds8(a, a_size, b) == (b >= a && b < a + a_size));
        HOLDS(box_overlap8(a, a_size, b, b_size) == overlap);
        HOLDS(box_near8(a, b, a_size - 1) == (abs(a - b) < a_size));

        const int origin = 100 * roll(&random, 256) - 12800;
        const int16_t wide_a = (int16_t)(origin + a);
        const int16_t wide_b = (int16_t)(origin + b);
        HOLDS(box_holds16(wide_a, a_size, wide_b) == (b >= a && b < a + a_size));
        HOLDS(box_overlap16(wide_a, a_size, wide_b, b_size) == overlap);
        HOLDS(box_near16(wide_a, wide_b, b_size) == (abs(a - b) <= b_size));
    }
}
END_TEST

START_TEST(decimals_count_as_numbers_do)
{
    static const long powers[] = {1, 10, 100, 1000, 10000};
    struct random random = {3};
    uint8_t digits[5];
    uint8_t before[5];
    uint8_t shown[6] = {0};
    long number = 0;
    decimal_clear(digits);
    for (int round = 0; round < 50000; ++round) {
        const uint8_t place = roll(&random, 5);
        const uint8_t amount = roll(&random, 11);
        const long sum = (number + amount * powers[place]) % 100000;
        decimal_copy(before, digits);
        decimal_add(digits, place, amount);
        decimal_show(shown, digits);
        HOLDS(strspn((char *)shown, "0123456789") == 5 && strtol((char *)shown, NULL, 10) == sum);
        HOLDS(decimal_value(digits) == sum);
        HOLDS(decimal_is_less(before, digits) == (number < sum));
        number = sum;
    }
}
END_TEST

START_TEST(random_numbers_visit_every_state)
{
    static bool seen[65536];
    int counts[256] = {0};
    uint16_t state = 0;
    for (int round = 0; round < 65535; ++round) {
        ++counts[random_byte(state)];
        HOLDS(state != 0 && !seen[state]);
        seen[state] = true;
    }
    for (int value = 0; value < 256; ++value) {
        HOLDS(counts[value] == (value == 0 ? 255 : 256));
    }
}
END_TEST

START_TEST(random_pick_covers_its_range)
{
    uint16_t state = 4;
    for (int limit = 1; limit < 256; ++limit) {
        int counts[256] = {0};
        for (int round = 0; round < 40 * limit; ++round) {
            ++counts[random_pick(state, limit)];
        }
        for (int value = 0; value < 256; ++value) {
            HOLDS((counts[value] != 0) == (value < limit));
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_sort_is_stable_from_the_previous_order);
    tcase_add_test(tests, boxes_meet_when_they_share_a_position);
    tcase_add_test(tests, decimals_count_as_numbers_do);
    tcase_add_test(tests, random_numbers_visit_every_state);
    tcase_add_test(tests, random_pick_covers_its_range);
}
