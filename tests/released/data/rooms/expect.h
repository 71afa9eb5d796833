#define EXPECT_ROOM 1
#define EXPECT_COL 28
#define EXPECT_ROW 1
#define EXPECT_KEYS 3
