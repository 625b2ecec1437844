/* What is asked of a puzzle only from within. */
#ifndef TB_INTERNAL_PUZZLE_H
#define TB_INTERNAL_PUZZLE_H

#include <tilebench/puzzle.h>

/* False for another lattice, for a board that wraps, and for one whose optional cells matter. */
static inline bool tb_is_plain_grid(const tb_instance *instance) {
  return instance->lattice == TB_SQUARE && !instance->wrap &&
         (!instance->optional.cells || !tb_problem_at(instance->problem)->is_exact_cover);
}

/* Names the first of these features of the instance, as in "ranges of copies". */
const char *tb_feature_name(const tb_instance *instance, unsigned features);

/* Records a piece whose cells and copy are gone already, as when an instance is rebuilt from its parts. */
bool tb_instance_add_placed(tb_instance *instance, tb_placed placed);

/* Counts one copy of the piece as laid: both ends of its range fall by one. It must have a copy left. */
void tb_piece_take_copy(tb_instance *instance, int32_t piece);

#endif
