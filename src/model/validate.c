/* What an instance must satisfy before any search sees it. */
#include "model/checks.h"
#include "model/error.h"
#include "model/exact_cover.h"

#include <internal/puzzle.h>
#include <stdlib.h>
#include <string.h>

static bool check_grid(const tb_grid *grid, const char *what, bool is_figure, tb_error *error) {
  if (grid->height < 0 || grid->width < 0 || (!grid->cells && grid->height > 0 && grid->width > 0))
    return TB_FAIL(error, "the %s has a negative size or no cells", what);
  if (grid->layers < 0 || grid->layers > (is_figure ? 1 : TB_MAX_SIDE) ||
      grid->height % tb_grid_layers(grid) != 0)
    return TB_FAIL(error, "the %s cannot have %d layers", what, grid->layers);
  if (tb_grid_sides(grid).row > TB_MAX_SIDE || grid->width > TB_MAX_SIDE)
    return TB_FAIL(error, "the %s is %dx%d, past the limit of %d a side", what, grid->height, grid->width,
                   TB_MAX_SIDE);
  int64_t size = (int64_t)grid->height * grid->width;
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
  return (problem->has_figures ? 0 : TB_ANY_COVER) | (problem->is_exact_cover ? TB_RANGES | TB_GAPS : 0) |
         (problem->goal == TB_GOAL_COUNT ? TB_DISTINCT | TB_ROTATIONS : 0) |
         (problem->goal == TB_GOAL_MAXIMIZE ? TB_WORTHS : 0);
}

bool tb_check_question(const tb_instance *instance, tb_error *error) {
  const tb_problem_info *problem = tb_problem_at(instance->problem);
  if (!problem)
    return TB_FAIL(error, "there is no problem number %d", (int)instance->problem);
  if (!tb_instance_lattice(instance))
    return TB_FAIL(error, "there is no lattice number %d", (int)instance->lattice);
  bool has_geometry = instance->lattice != TB_SQUARE || instance->wrap || instance->optional.cells;
  if (has_geometry && tb_instance_form(instance) != TB_PUZZLE)
    return TB_FAIL(error, "a lattice, wrap and optional cells are for a board, and %s has none",
                   instance->exact_cover ? "an exact cover" : problem->name);
  if (instance->maximize_cells && problem->goal != TB_GOAL_MAXIMIZE)
    return TB_FAIL(error, "only pack can maximize cells");
  unsigned features = tb_instance_features(instance), foreign = features & ~features_of(problem);
  if (foreign)
    return TB_FAIL(error, "%s mean nothing for %s", tb_feature_name(instance, foreign), problem->name);
  if (features & TB_ROTATIONS && !(features & TB_DISTINCT))
    return TB_FAIL(error, "classes under rotations alone need a distinct count");
  if (instance->maximize_cells && features & TB_WORTHS)
    return TB_FAIL(error, "pieces have worths, so it is those that pack maximizes, and not cells");
  return true;
}

bool tb_check_puzzle(const tb_instance *instance, int32_t *culprit, tb_error *error) {
  return check_grid(&instance->board, "board", false, error) && check_pieces(instance, culprit, error) &&
         tb_check_lattice(instance, culprit, error);
}

bool tb_check_figures(const tb_instance *instance, int32_t *culprit, tb_error *error) {
  *culprit = -1;
  return check_shape(&instance->figures[0], "first figure", true, error) &&
         check_shape(&instance->figures[1], "second figure", true, error);
}

static bool check_items(const tb_exact_cover *cover, tb_error *error) {
  if (cover->primary_count < 1 || cover->primary_count > cover->item_count ||
      cover->item_count > TB_MAX_ITEMS)
    return TB_FAIL(error, "an exact cover has 1 to %d items, of which some are primary", TB_MAX_ITEMS);
  if (!cover->items || !cover->item_names || (cover->colour_count != 0 && !cover->colour_names))
    return TB_FAIL(error, "the exact cover lacks its items, or their names or those of its colours");
  for (int32_t i = 0; i < cover->item_count; i++) {
    tb_item item = cover->items[i];
    bool is_range =
        item.least >= 0 && item.least <= item.most && item.most >= 1 && item.most <= TB_MAX_MULTIPLICITY;
    if (!is_range || (i >= cover->primary_count && (item.least != 0 || item.most != 1)))
      return TB_FAIL(error, "item %d cannot have the range %d to %d", i + 1, item.least, item.most);
  }
  return true;
}

/* `last_option` is by item: the number, from 1, of the last option that had it. */
static bool check_option(const tb_exact_cover *cover, int32_t option, int32_t *last_option, tb_error *error) {
  int32_t first = cover->first_use[option], end = cover->first_use[option + 1], number = option + 1;
  if (first < 0 || end <= first || end > TB_MAX_USES)
    return TB_FAIL(error, "option %d has no items, or is past the limit of %d in all", number, TB_MAX_USES);
  for (const tb_use *use = cover->uses + first; use < cover->uses + end; use++) {
    if (use->item < 0 || use->item >= cover->item_count || last_option[use->item] == number)
      return TB_FAIL(error, "option %d has an item that does not exist, or has one twice", number);
    if (use->colour < 0 || use->colour > (use->item < cover->primary_count ? 0 : cover->colour_count))
      return TB_FAIL(error, "option %d has a colour that does not exist, or one on a primary item", number);
    last_option[use->item] = number;
  }
  int32_t worth = tb_option_worth(cover, option);
  return (worth >= 1 && worth <= TB_MAX_WORTH) ||
         TB_FAIL(error, "option %d has a worth outside the limits of 1 to %d", number, TB_MAX_WORTH);
}

bool tb_check_exact_cover(const tb_instance *instance, int32_t *culprit, tb_error *error) {
  const tb_exact_cover *cover = instance->exact_cover;
  *culprit = -1;
  if (instance->switches)
    return TB_FAIL(error, "%s mean nothing for an exact cover, which has no board",
                   tb_feature_name(instance, instance->switches));
  if (instance->board.cells || instance->piece_count || instance->reflect || instance->no_rotate ||
      instance->maximize_cells)
    return TB_FAIL(error, "an exact cover has no board, and no pieces to turn or to count the cells of");
  if (!check_items(cover, error))
    return false;
  if (cover->option_count < 0 || cover->option_count > TB_MAX_OPTIONS || !cover->first_use)
    return TB_FAIL(error, "an exact cover has 0 to %d options", TB_MAX_OPTIONS);
  int32_t *last_option = calloc((size_t)cover->item_count, sizeof *last_option);
  bool ok = last_option || TB_FAIL(error, TB_OUT_OF_MEMORY);
  for (int32_t option = 0; ok && option < cover->option_count; option++)
    ok = check_option(cover, option, last_option, error);
  free(last_option);
  return ok;
}
