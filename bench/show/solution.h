/* A solution for a terminal: a picture, or where there is no grid, a line for each step. */
#ifndef BENCH_SHOW_SOLUTION_H
#define BENCH_SHOW_SOLUTION_H

#include "util/text.h"

#include <tilebench/model.h>

void show_witness(const tb_instance *instance, const tb_placement *placements, int32_t count, bool colour,
                  text *out);
/* The steps of a search, which may leave cells empty or options out. */
void show_steps(const tb_instance *instance, const tb_placement *steps, int32_t count, int indent, text *out);

#endif
