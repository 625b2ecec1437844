/* What an instance must satisfy before any search sees it. */
#include "model/error.h"

#include <string.h>
#include <tilebench/puzzle.h>

static bool check_grid(const tb_grid *grid, const char *what, bool is_figure, tb_error *error) {
  if (grid->height < 0 || grid->width < 0 || (!grid->cells && grid->height > 0 && grid->width > 0))
    return TB_FAIL(error, "the %s has a negative size or no cells", what);
  if (grid->height > TB_MAX_SIDE || grid->width > TB_MAX_SIDE)
    return TB_FAIL(error, "the %s is %dx%d, past the limit of %d a side", what, grid->height, grid->width,
                   TB_MAX_SIDE);
  int32_t size = grid->height * grid->width;
  if (!is_figure && size > TB_MAX_BOARD_CELLS)
    return TB_FAIL(error, "the %s is %dx%d, past the limit of %d cells", what, grid->height, grid->width,
                   TB_MAX_BOARD_CELLS);
  uint8_t seen = 0;
  for (int32_t i = 0; i < size; i++)
    seen |= grid->cells[i];
  return seen <= 1 || TB_FAIL(error, "the %s has a cell that is neither 0 nor 1", what);
}

static bool check_shape(const tb_grid *shape, const char *what, bool is_figure, tb_error *error) {
  if (!check_grid(shape, what, is_figure, error))
    return false;
  size_t size = (size_t)shape->height * shape->width;
  return (size > 0 && memchr(shape->cells, 1, size)) || TB_FAIL(error, "the %s has no cells", what);
}

static bool check_pieces(const tb_instance *instance, int32_t *culprit, tb_error *error) {
  if (instance->piece_count < 1 || !instance->pieces)
    return TB_FAIL(error, "there are no pieces");
  if (instance->piece_count > TB_MAX_KINDS)
    return TB_FAIL(error, "%d kinds of piece are past the limit of %d", instance->piece_count, TB_MAX_KINDS);
  for (int32_t i = 0; i < instance->piece_count; i++) {
    const tb_piece *piece = &instance->pieces[i];
    *culprit = i;
    if (!check_shape(&piece->shape, "piece", false, error))
      return false;
    if (piece->copies < TB_UNLIMITED || piece->copies > TB_MAX_COPIES)
      return TB_FAIL(error, "%d copies are outside the limits of 0 to %d", piece->copies, TB_MAX_COPIES);
    int32_t least = tb_piece_least(instance, i), worth = tb_piece_worth(instance, i);
    if (least < 0 || least > TB_MAX_COPIES)
      return TB_FAIL(error, "%d copies are outside the limits of 0 to %d", least, TB_MAX_COPIES);
    if (piece->copies != TB_UNLIMITED && least > piece->copies)
      return TB_FAIL(error, "the range of copies %d..%d is empty", least, piece->copies);
    if (worth < 1 || worth > TB_MAX_WORTH)
      return TB_FAIL(error, "a worth of %d is outside the limits of 1 to %d", worth, TB_MAX_WORTH);
  }
  *culprit = -1;
  return true;
}

static unsigned features_of(const tb_problem_info *problem) {
  return (problem->is_exact_cover ? TB_RANGES | TB_GAPS : 0) |
         (problem->goal == TB_GOAL_COUNT ? TB_DISTINCT | TB_ROTATIONS : 0) |
         (problem->goal == TB_GOAL_MAXIMIZE ? TB_WORTHS : 0);
}

bool tb_instance_check(const tb_instance *instance, int32_t *culprit, tb_error *error) {
  int32_t unused;
  culprit = culprit ? culprit : &unused;
  *culprit = -1;
  const tb_problem_info *problem = tb_problem_at(instance->problem);
  if (!problem)
    return TB_FAIL(error, "there is no problem number %d", (int)instance->problem);
  if (instance->maximize_cells && problem->goal != TB_GOAL_MAXIMIZE)
    return TB_FAIL(error, "only pack can maximize cells");
  unsigned features = tb_instance_features(instance), foreign = features & ~features_of(problem);
  if (foreign)
    return TB_FAIL(error, "%s mean nothing for %s", tb_feature_name(foreign), problem->name);
  if (features & TB_ROTATIONS && !(features & TB_DISTINCT))
    return TB_FAIL(error, "classes under rotations alone need a distinct count");
  if (instance->maximize_cells && features & TB_WORTHS)
    return TB_FAIL(error, "pieces have worths, so it is those that pack maximizes, and not cells");
  if (problem->has_figures)
    return check_shape(&instance->figures[0], "first figure", true, error) &&
           check_shape(&instance->figures[1], "second figure", true, error);
  return check_grid(&instance->board, "board", false, error) && check_pieces(instance, culprit, error);
}
