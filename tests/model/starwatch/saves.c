/* starwatch's SAVE and LOAD on the host. */
#include "model/starwatch/refusals.h"

START_TEST(a_game_goes_on_from_its_save)
{
    assert_plays("--disk d", TO_THE_HALL ";SAVE", ">SAVE\nSAVED.\n");
    assert_plays("--disk d", "LOAD;" TO_THE_END, "SCORED 100 OUT OF 100 IN 33\n");
}
END_TEST

START_TEST(a_refused_save_leaves_the_game_as_it_was)
{
    assert_refused(&refusals[_i], "host");
}
END_TEST

/* Without this, the forgeries might be refused only for being badly forged. */
START_TEST(a_possible_forgery_loads)
{
    play("--disk d", TO_THE_HALL ";SAVE");
    forge(FILE_ROOM, 12);
    assert_plays("--disk d", "LOAD", " TOWER              SCORE  20  TURNS  13\n");
}
END_TEST

START_TEST(a_save_cut_off_anywhere_leaves_the_one_before)
{
    struct error error;
    play("--disk d", "SAVE;N;SAVE;N;SAVE");
    assert_plays("--disk d", "LOAD", " PORCH              SCORE   0  TURNS   2\n");
    const struct buffer newest = read_whole("d/starwatch.a");
    for (size_t size = 0; size < newest.size; ++size) {
        ck_assert(file_write("d/starwatch.a", newest.bytes, size, &error));
        assert_plays("--disk d", "LOAD", " GARDEN             SCORE   0  TURNS   1\n");
    }
    free(newest.bytes);
}
END_TEST

START_TEST(a_failed_save_says_why)
{
    assert_plays("--disk no-drive", "SAVE", ">SAVE\nTHERE IS NO DISK DRIVE.\n");
    assert_plays("--disk no-disk", "SAVE", ">SAVE\nTHE DRIVE SAYS: 74,DRIVE NOT READY");
}
END_TEST

START_TEST(a_save_outlives_new_prose_but_not_a_new_map)
{
    play("--disk d " LIGHTHOUSE, "E;SAVE");
    write_changed_world("Shelves.", "Bare shelves.");
    assert_plays("--disk d --data w.json", "LOAD", "LOADED.\nBARE SHELVES.\n");
    write_changed_world("{\"west\": \"rocks\"}", "{\"west\": \"gallery\"}");
    assert_plays("--disk d --data w.json", "LOAD", "FROM ANOTHER WORLD.\n");
    write_changed_world("\"crown\":", "\"guinea\":");
    assert_plays("--disk d --data w.json", "LOAD", "FROM ANOTHER WORLD.\n");
}
END_TEST

START_TEST(undo_takes_a_load_back)
{
    assert_plays("", "SAVE;N;N;LOAD;UNDO", " PORCH              SCORE   0  TURNS   2\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_game_goes_on_from_its_save);
    tcase_add_loop_test(tests, a_refused_save_leaves_the_game_as_it_was, 0, COUNT_OF(refusals));
    tcase_add_test(tests, a_possible_forgery_loads);
    tcase_add_test(tests, a_save_cut_off_anywhere_leaves_the_one_before);
    tcase_add_test(tests, a_failed_save_says_why);
    tcase_add_test(tests, a_save_outlives_new_prose_but_not_a_new_map);
    tcase_add_test(tests, undo_takes_a_load_back);
}
