/* A solution, or the steps of a search, as text. */
#ifndef BENCH_SHOW_SOLUTION_H
#define BENCH_SHOW_SOLUTION_H

#include "util/text.h"

#include <tilebench/model.h>

/* As a board is typed: '#' blocked, '.' empty, '?' optional, and a letter for each piece. A legend follows if
 * any has a label of its own. Without a grid, a line for each step. */
void show_witness(const tb_instance *instance, const tb_placement *placements, int32_t count, bool colour,
                  text *out);
/* Likewise without the legend, with '-' for a cell that was left empty, and '*' where two figures clash. */
void show_steps(const tb_instance *instance, const tb_placement *steps, int32_t count, int indent,
                const char *line_end, text *out);

/* Whether the descriptor is a terminal whose user has not turned colour off. */
bool wants_colour(int descriptor);

#endif
