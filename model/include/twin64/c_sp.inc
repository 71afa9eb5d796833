; Imports the C stack's pointer as c_sp under any cc65. Release 2.19 calls it sp, and later
; sources warn of that name. The build defines CC65_HAS_C_SP as 0 or 1.

        .if CC65_HAS_C_SP
        .importzp c_sp
        .else
        .importzp sp
        .define c_sp sp
        .endif
