/* Exact covers for tests. */
#ifndef TESTS_SUPPORT_EXACT_COVERS_H
#define TESTS_SUPPORT_EXACT_COVERS_H

#include "support/cases.h"

enum { WITH_RANGES = 1, WITH_SECONDARY_ITEMS = 2, WITH_COLOURS = 4, WITH_ALL_SIDE_ITEMS = 7 };

/* The text must be sound. */
tb_instance dlx_instance(tb_problem problem, const char *text);

/* Up to 14 options, which may repeat, and with secondary items may lack a primary one. For pack, half of the
 * covers have worths. */
tb_instance random_exact_cover(uint64_t *seed, tb_problem problem, unsigned side_items);

/* The answer, from every subset of the options in turn. */
int64_t try_every_subset(const tb_instance *instance);

#endif
