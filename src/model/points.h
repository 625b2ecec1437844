/* Shapes as lists of points, on any lattice and without allocation. */
#ifndef TB_MODEL_POINTS_H
#define TB_MODEL_POINTS_H

#include <tilebench/model.h>

/* Writes the set cells in reading order, and returns how many there are. */
int32_t tb_list_points(const tb_grid *grid, tb_point *points);
/* The first set cell in reading order. False if there is none. */
bool tb_first_point(const tb_grid *grid, tb_point *first);
/* Reading order, for qsort. */
int tb_compare_points(const void *left, const void *right);
/* Writes the shape turned, from the corner of its box and in reading order. It may be done in place. */
void tb_turn_points(const tb_lattice *lattice, int32_t turn, const tb_point *points, int32_t count,
                    tb_point *turned);

/* The one turn that equals `first` followed by `second`, and the one that undoes a turn. */
int32_t tb_turns_in_a_row(const tb_lattice *lattice, int32_t first, int32_t second);
int32_t tb_turn_back(const tb_lattice *lattice, int32_t turn);

#endif
