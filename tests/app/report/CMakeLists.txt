twin64_add_test(reports reports.c)
