twin64_add_test(reports reports.c)
twin64_add_test(report_clips clips.c)
