/* Making an exact cover smaller, by choosing options or leaving them out. */
#ifndef BENCH_CHECK_COVER_CUTS_H
#define BENCH_CHECK_COVER_CUTS_H

#include "check/grid_cuts.h"

/* What is left to solve after these steps of a search. Unless it is NULL, `origins` gets for each option that
 * is left its index in the whole. */
tb_instance cover_after(const tb_instance *instance, const tb_placement *steps, int32_t count,
                        int32_t *origins);

/* Offers to leave out runs of options, from half of them down to one. `instance` is to follow each cut that
 * is kept. Returns whether any was. */
bool cut_options(const tb_instance *instance, cut_judge *judge_cut, void *context);

#endif
