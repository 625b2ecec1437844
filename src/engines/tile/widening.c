/* Iterative widening: passes of a beam, each wider than the last, until one finds a tiling or drops nothing.
 *
 * On a large board most of a failed pass was sound. So the next starts from its best path, some way back from
 * where it died: the wider the beam, the further back. Once past that place, the beam narrows again. */
#include "engines/tile/beam.h"
#include "engines/tile/engines.h"

enum {
  LEAST_RETREAT = 16, /* steps: fewer make a pass cheaper, and leave it less to mend */
  HORIZON = 4,        /* a pass ends so many retreats past the furthest step so far */
};

typedef struct {
  tile_pass pass;
  tile_step *path;
  int32_t laid; /* the steps of the path that `start` has */
  int32_t furthest, most_steps;
  int32_t least_retreat;
} tile_widening;

static void *start_beam(tb_task *task) {
  const tile_corners *corners = tb_tile_corners(task);
  if (!corners)
    return NULL;
  tile_widening *search = TB_NEW(task->run, tile_widening, 1);
  search->pass = tb_tile_pass(corners);
  search->most_steps = tb_tile_most_moves(task);
  search->path = TB_NEW(task->run, tile_step, search->most_steps);
  int64_t band_steps =
      (int64_t)corners->shapes.reach * search->most_steps / TB_MAX(task->cover->cell_count, 1);
  search->least_retreat =
      (int32_t)TB_MAX(tb_tile_is_unlimited(task) ? 2 * LEAST_RETREAT : LEAST_RETREAT, band_steps / 2);
  search->pass.width = 1;
  return search;
}

/* It doubles with each four doublings of the width, so that a wide enough pass starts from the empty board.
 */
static int32_t retreat(const tile_widening *search) {
  int32_t doublings = tb_bit_length((uint64_t)search->pass.width) - 1;
  int64_t steps = ((int64_t)search->least_retreat << doublings / 4) * (4 + doublings % 4) / 4;
  return (int32_t)TB_MIN(steps, search->most_steps);
}

static void move_start(tile_widening *search, int32_t steps) {
  while (search->laid > steps)
    tb_tile_lift(&search->pass.start, search->path[--search->laid]);
  while (search->laid < steps)
    tb_tile_lay(&search->pass.start, search->path[search->laid++]);
}

/* Makes one pass. */
static tb_outcome widen(tb_task *task, void *state, uint64_t until) {
  (void)task, (void)until;
  tile_widening *search = state;
  const tile_shapes *shapes = &search->pass.start.corners->shapes;
  if (search->pass.start.totals.owed > search->pass.start.totals.open)
    return TB_FINISHED;
  int32_t goal = TB_MIN(search->furthest + HORIZON * retreat(search), search->most_steps);
  search->pass.most_steps = TB_MAX(goal - search->laid, 1);
  search->pass.steps = search->path + search->laid;
  tile_outcome outcome = tb_tile_beam_pass(&search->pass);
  if (outcome == TILE_PASS_TOO_WIDE)
    return TB_GAVE_UP;
  if (outcome == TILE_PASS_EXHAUSTED && search->laid == 0)
    return TB_FINISHED;
  int32_t reached = search->laid + search->pass.step_count;
  search->furthest = TB_MAX(search->furthest, reached);
  if (outcome == TILE_PASS_TILED)
    tb_tile_finish_steps(shapes, search->path, reached);
  if (outcome == TILE_PASS_SURVIVED) {
    search->pass.width = TB_MAX(search->pass.width / 2, 1);
    move_start(search, reached);
    return TB_UNFINISHED;
  }
  search->pass.width *= 2;
  int32_t back = retreat(search);
  move_start(search, reached - back <= back / 2 ? 0 : reached - back);
  return TB_UNFINISHED;
}

const tb_engine tb_tile_beam_engine = {
    .name = "tile-beam",
    .summary = "ever wider beams on the tightest corner, with awkward pieces first",
    .problems = 1 << TB_TILE,
    .needs = TB_NEEDS_GRID,
    .limits = "its tables, or a wider beam, would be too large",
    .start = start_beam,
    .resume = widen,
};
