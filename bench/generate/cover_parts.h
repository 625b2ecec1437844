/* Putting an exact cover together. */
#ifndef BENCH_GENERATE_COVER_PARTS_H
#define BENCH_GENERATE_COVER_PARTS_H

#include <tilebench/exact_cover.h>

/* With room for so many items, options and uses of items by options, and none of them yet. */
tb_exact_cover *new_cover(int32_t items, int32_t options, int32_t uses);
/* An item is named by a letter and a number. The primary ones come first. */
void cover_add_primary(tb_exact_cover *cover, char letter, int32_t number);
void cover_add_secondary(tb_exact_cover *cover, char letter, int32_t number);
void cover_add_option(tb_exact_cover *cover, const int32_t *items, int32_t count);

#endif
