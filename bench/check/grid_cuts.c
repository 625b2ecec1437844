/* The cuts of puzzles and figures. */
#include "check/cuts.h"
#include "check/judge_rules.h"
#include "show/picture.h"

#include <internal/puzzle.h>
#include <stdlib.h>

typedef enum { CUT_ROWS, CUT_COLUMNS, CUT_CELLS, CUT_KINDS } cut_kind;

/* Takes rows or columns out of a grid, or clears some of its set cells, counted in reading order. */
typedef struct {
  int grid;
  cut_kind kind;
  size_t first, end;
} grid_cut;

typedef struct {
  tb_instance instance;
  cut_judge *judge_cut;
  void *context;
  bool has_shrunk, is_over;
} cutter;

static tb_grid *grid_at(tb_instance *instance, int index) {
  if (tb_problem_at(instance->problem)->has_figures)
    return &instance->figures[index];
  return index == 0 ? &instance->board : &instance->pieces[index - 1].shape;
}

static size_t cut_extent(const tb_instance *instance, grid_cut cut) {
  const tb_grid *grid = grid_at((tb_instance *)instance, cut.grid);
  return (size_t)(cut.kind == CUT_ROWS      ? grid->height
                  : cut.kind == CUT_COLUMNS ? grid->width
                                            : tb_grid_count(grid));
}

static void cut_in_place(tb_grid *grid, grid_cut cut) {
  size_t kept = 0, set_seen = 0;
  for (int32_t at = 0; at < grid->height * grid->width; at++) {
    size_t position = cut.kind == CUT_CELLS
                          ? set_seen
                          : (size_t)(cut.kind == CUT_ROWS ? at / grid->width : at % grid->width);
    bool is_cut = position >= cut.first && position < cut.end;
    set_seen += grid->cells[at];
    if (!is_cut || cut.kind == CUT_CELLS)
      grid->cells[kept++] = is_cut ? 0 : grid->cells[at];
  }
  if (cut.kind == CUT_ROWS)
    grid->height -= (int32_t)(cut.end - cut.first);
  else if (cut.kind == CUT_COLUMNS)
    grid->width -= (int32_t)(cut.end - cut.first);
}

static void crop(tb_grid *grid) {
  tb_grid cropped;
  must_allocate(tb_grid_turn(grid, 0, &cropped));
  tb_grid_free(grid);
  *grid = cropped;
}

/* Returns false, with nothing to free, if that would leave no set cell. */
static bool cut_apply(const tb_instance *instance, grid_cut cut, tb_instance *smaller) {
  must_allocate(tb_instance_copy(instance, smaller));
  tb_grid *grid = grid_at(smaller, cut.grid);
  /* A board with no free cell is legal, but a poor example of a fault that did not need one. */
  bool was_empty = tb_grid_count(grid) == 0, was_tight = grid != &smaller->board && !has_margins(grid);
  cut_in_place(grid, cut);
  bool ok = was_empty || tb_grid_count(grid) > 0;
  if (ok && was_tight)
    crop(grid);
  if (!ok)
    tb_instance_free(smaller);
  return ok;
}

static bool offer(cutter *work, grid_cut cut) {
  tb_instance smaller;
  if (!cut_apply(&work->instance, cut, &smaller))
    return false;
  cut_ruling ruling = work->judge_cut(&smaller, work->context);
  work->is_over = ruling == CUT_NO_MORE;
  tb_instance_free(ruling == CUT_KEPT ? &work->instance : &smaller);
  if (ruling != CUT_KEPT)
    return false;
  work->instance = smaller;
  work->has_shrunk = true;
  return true;
}

static void cut_grid(cutter *work, grid_cut cut) {
  for (cut_run run = {0}; !work->is_over && next_run(&run, cut_extent(&work->instance, cut));)
    run.is_cut = offer(work, (grid_cut){cut.grid, cut.kind, run.first, run.end});
}

bool cut_grids(const tb_instance *instance, int grid_count, cut_judge *judge_cut, void *context) {
  cutter work = {.judge_cut = judge_cut, .context = context};
  must_allocate(tb_instance_copy(instance, &work.instance));
  for (int kind = 0; kind < CUT_KINDS; kind++)
    for (int grid = 0; grid < grid_count; grid++)
      cut_grid(&work, (grid_cut){.grid = grid, .kind = (cut_kind)kind});
  tb_instance_free(&work.instance);
  return work.has_shrunk;
}

/* The pieces keep their shapes, since a rule may be meant for those alone. */
static bool cut_board_or_figures(const tb_instance *instance, cut_judge *judge_cut, void *context) {
  return cut_grids(instance, tb_problem_at(instance->problem)->has_figures ? 2 : 1, judge_cut, context);
}

static tb_instance board_after(const tb_instance *instance, const tb_placement *steps, int32_t count) {
  tb_instance rest;
  must_allocate(tb_instance_copy(instance, &rest));
  for (int32_t i = 0; i < count; i++) {
    int32_t size;
    tb_cell *cells = cells_of_step(instance, steps[i], &size);
    for (int32_t k = 0; k < size; k++)
      rest.board.cells[cells[k].row * rest.board.width + cells[k].col] = 0;
    free(cells);
    if (steps[i].piece >= 0)
      tb_piece_take_copy(&rest, steps[i].piece);
  }
  return rest;
}

const form_cuts PUZZLE_CUTS = {.cut = cut_board_or_figures, .after = board_after};
const form_cuts FIGURES_CUTS = {.cut = cut_board_or_figures};
