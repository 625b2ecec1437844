/* The cuts of puzzles and figures. */
#include "check/cuts.h"
#include "check/draft.h"
#include "check/judge_rules.h"
#include "generate/box.h"
#include "show/picture.h"

#include <internal/puzzle.h>
#include <stdlib.h>

/* Takes lines across an axis out of a grid, or clears some of its set cells, counted in reading order. */
typedef struct {
  int grid;
  bool is_of_cells;
  draft_axis axis;
  size_t first, end;
} grid_cut;

static tb_grid *grid_at(tb_instance *instance, int index) {
  if (tb_problem_at(instance->problem)->has_figures)
    return &instance->figures[index];
  return index == 0 ? &instance->board : &instance->pieces[index - 1].shape;
}

static size_t cut_extent(tb_instance *instance, grid_cut cut) {
  const tb_grid *grid = grid_at(instance, cut.grid);
  draft view = {.lattice = tb_instance_lattice(instance), .grid = *grid};
  return (size_t)(cut.is_of_cells ? tb_grid_count(grid) : draft_line_count(&view, cut.axis));
}

static void clear_cells(tb_grid *marks, size_t first, size_t end) {
  size_t seen = 0;
  for (uint8_t *mark = marks->cells; seen < end; mark++)
    if (*mark != MARK_BLANK && seen++ >= first)
      *mark = MARK_BLANK;
}

/* Returns false, with nothing to free, if that would leave no set cell. */
static bool cut_apply(const tb_instance *instance, grid_cut cut, tb_instance *smaller) {
  must_allocate(tb_instance_copy(instance, smaller));
  tb_grid *grid = grid_at(smaller, cut.grid);
  /* A board with no free cell is legal, but a poor example of a fault that did not need one. */
  bool was_empty = tb_grid_count(grid) == 0, was_tight = grid != &smaller->board && !has_margins(grid);
  draft rest = draft_of(smaller, grid);
  if (cut.is_of_cells)
    clear_cells(&rest.grid, cut.first, cut.end);
  else
    draft_splice(&rest, cut.axis, (int32_t)cut.first, (int32_t)cut.end);
  if (was_tight)
    draft_turn(&rest, 0);
  draft_store(&rest, smaller, grid);
  bool ok = was_empty ? grid_size(grid) > 0 : tb_grid_count(grid) > 0;
  if (!ok)
    tb_instance_free(smaller);
  return ok;
}

static void cut_grid(cutter *work, grid_cut cut) {
  for (cut_run run = {0}; !work->is_over && next_run(&run, cut_extent(&work->instance, cut));) {
    cut.first = run.first;
    cut.end = run.end;
    tb_instance smaller;
    run.is_cut = cut_apply(&work->instance, cut, &smaller) && offer_cut(work, smaller);
  }
}

static void cut_grids(cutter *work, int grid_count) {
  for (draft_axis axis = 0; axis < draft_axis_count(tb_instance_lattice(&work->instance)); axis++)
    for (int grid = 0; grid < grid_count; grid++)
      cut_grid(work, (grid_cut){.grid = grid, .axis = axis});
  for (int grid = 0; grid < grid_count; grid++)
    cut_grid(work, (grid_cut){.grid = grid, .is_of_cells = true});
}

void cut_board(cutter *work) {
  cut_grids(work, 1);
}

void cut_two_grids(cutter *work) {
  cut_grids(work, 2);
}

static tb_instance board_after(const tb_instance *instance, const tb_placement *steps, int32_t count) {
  tb_instance rest;
  must_allocate(tb_instance_copy(instance, &rest));
  draft open = draft_of(&rest, &rest.board);
  for (int32_t i = 0; i < count; i++) {
    int32_t size;
    tb_cell *cells = cells_of_step(instance, steps[i], &size);
    for (int32_t k = 0; k < size; k++)
      open.grid.cells[cells[k].row * open.grid.width + cells[k].col] = MARK_BLANK;
    free(cells);
    if (steps[i].piece >= 0)
      tb_piece_take_copy(&rest, steps[i].piece);
  }
  draft_store(&open, &rest, &rest.board);
  return rest;
}

/* The pieces keep their shapes, since a rule may be meant for those alone. */
const form_cuts PUZZLE_CUTS = {.offers = cut_board, .after = board_after};
const form_cuts FIGURES_CUTS = {.offers = cut_two_grids};
