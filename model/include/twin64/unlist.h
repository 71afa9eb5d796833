/* Forgets one reading of the field lists, so that they can be read another way. No guard. */
#undef FIELD
#undef MEMBER
#undef ARRAY
#undef ARRAY_2D
#undef SPLIT
#undef DIGITS
#undef STRUCTS
#undef HIDDEN
#undef USED
