/* Local search: lays good pieces without backtracking, and at a dead corner lifts those that lie round it.
 * The faults of a large board are far apart. Backtracking would undo all the work between two of them. */
#include "engines/tile/branching.h"
#include "engines/tile/engines.h"
#include "runtime/heap.h"

enum {
  MOST_RADIUS = 8,  /* of the square in which pieces are lifted */
  PATIENCE = 2,     /* repairs in a row for each cell, that bring no record, before it gives up */
  NOISE_PARTS = 64, /* a gain gets up to 255 of these parts of 1 added, so that no repair is like the last */
  WORK_A_CELL = 3,
};

typedef struct {
  tile_brancher brancher;
  tile_position position;
  tile_step *step_over; /* by bit; an anchor of 0 where there is none */
  int32_t recent;
  int32_t fewest_open, repairs; /* since that record */
  uint64_t random;
} repair_search;

static void *start_repair(tb_task *task) {
  const tile_corners *corners = tb_tile_corners(task);
  size_t bits = corners ? 64 * (size_t)corners->shapes.words : 0;
  if (!corners || !tb_fits_share(task->run, bits * sizeof(tile_step), tb_task_bytes(task)))
    return NULL;
  repair_search *search = TB_NEW(task->run, repair_search, 1);
  *search = (repair_search){.brancher = tb_tile_brancher(corners, TILE_TO_FIND),
                            .position = tb_tile_position(corners),
                            .step_over = TB_NEW(task->run, tile_step, bits),
                            .fewest_open = task->cover->cell_count};
  return search;
}

static void mark(const repair_search *search, tile_step step, tile_step marked) {
  const tile_shapes *shapes = &search->position.corners->shapes;
  const tile_shape *shape = &shapes->list[step.shape];
  const int32_t size = shapes->pieces[shape->piece].size;
  for (int32_t i = 0; i < size; i++)
    search->step_over[step.anchor + shape->offsets[i]] = marked;
  shapes->task->work += WORK_A_CELL * (uint64_t)size;
}

static void lay_a_good_child(repair_search *search, int32_t count) {
  tile_step best = {0};
  float best_gain = 0;
  for (int32_t i = 0; i < count; i++) {
    const tile_child *child = &search->brancher.children[i];
    float gain = child->gain + (float)(tb_random(&search->random) % 256) / NOISE_PARTS;
    if (i == 0 || gain > best_gain) {
      best = child->step;
      best_gain = gain;
    }
  }
  tb_tile_lay(&search->position, best);
  mark(search, best, best);
  search->recent = best.anchor;
  if (search->position.totals.open < search->fewest_open) {
    search->fewest_open = search->position.totals.open;
    search->repairs = 0;
  }
}

static int32_t random_up_to(repair_search *search, int32_t most) {
  return (int32_t)(tb_random(&search->random) % ((uint64_t)most + 1));
}

/* The square may be larger the longer that repairs have been in vain. It leans down and to the right, so that
 * a pocket which no pieces fill drifts toward the open cells. */
static void lift_round(repair_search *search, int32_t corner) {
  const tile_shapes *shapes = &search->position.corners->shapes;
  int32_t growth = tb_bit_length((uint64_t)search->repairs++) / 2;
  int32_t radius = 1 + random_up_to(search, TB_MIN(growth, MOST_RADIUS - 1));
  int32_t centre = corner + random_up_to(search, radius) * shapes->stride;
  centre += random_up_to(search, radius);
  for (int32_t row = -radius; row <= radius; row++)
    for (int32_t col = -radius; col <= radius; col++) {
      int32_t bit = centre + row * shapes->stride + col;
      if (bit < 0 || bit >= 64 * shapes->words || search->step_over[bit].anchor == 0)
        continue;
      tile_step step = search->step_over[bit];
      tb_tile_lift(&search->position, step);
      mark(search, step, (tile_step){0});
    }
}

_Noreturn static void finish(const repair_search *search) {
  const tile_shapes *shapes = &search->position.corners->shapes;
  int32_t count = 0;
  for (int32_t bit = 1; bit < 64 * shapes->words; bit++)
    if (search->step_over[bit].anchor == bit)
      search->step_over[count++] = search->step_over[bit];
  tb_tile_finish_steps(shapes, search->step_over, count);
}

static tb_outcome resume_repair(tb_task *task, void *state, uint64_t until) {
  repair_search *search = state;
  while (!tb_tile_is_done(&search->position)) {
    if (search->repairs >= PATIENCE * task->cover->cell_count)
      return TB_GAVE_UP;
    if (task->work >= until)
      return TB_UNFINISHED;
    int32_t count = tb_tile_branch(&search->brancher, &search->position, search->recent);
    if (count > 0)
      lay_a_good_child(search, count);
    else
      lift_round(search, search->brancher.corner);
  }
  finish(search);
}

const tb_engine tb_tile_repair_engine = {
    .name = "tile-repair",
    .summary = "local search, which lifts the pieces round each dead corner",
    .problems = 1 << TB_TILE,
    .needs = TB_NEEDS_GRID | TILE_NEEDS_UNLIMITED,
    .limits = "it only finds tilings, and its repairs get no further",
    .start = start_repair,
    .resume = resume_repair,
};
