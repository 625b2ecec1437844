/* Looks only for a tiling that a half turn of the board maps onto itself, and so lays pieces in pairs. That
 * is half as deep a search, and it need not end against a straight edge. Many rectangles that are hard to
 * tile with one piece have such a tiling. */
#include "cover/grid.h"
#include "engines/tile/beam.h"
#include "engines/tile/engines.h"

enum { MOST_WORDS = 64 }; /* each position of the beam holds the whole board */

static bool is_symmetric(const tile_corners *corners) {
  const tb_cover *cover = corners->shapes.task->cover;
  for (int32_t i = 0; i < corners->shapes.count; i++)
    if (corners->shapes.list[i].opposite < 0)
      return false;
  const int32_t last =
      tb_cell_number(cover, (tb_cell){cover->layout->board.height - 1, cover->layout->board.width - 1});
  for (int32_t cell = 0; cell <= last; cell++)
    if (cover->is_cell[cell] != cover->is_cell[last - cell])
      return false;
  return true;
}

static void *start_half_turn(tb_task *task) {
  const tile_corners *corners = tb_tile_corners(task);
  if (!corners || corners->shapes.words > MOST_WORDS || !is_symmetric(corners))
    return NULL;
  tile_pass *pass = TB_NEW(task->run, tile_pass, 1);
  *pass = tb_tile_pass(corners);
  tb_tile_lay_in_pairs(&pass->start);
  tb_tile_lay_in_pairs(&pass->scratch);
  pass->width = 1;
  pass->most_steps = tb_tile_most_moves(task);
  pass->steps = TB_NEW(task->run, tile_step, pass->most_steps + 1);
  return pass;
}

_Noreturn static void finish_with_twins(const tile_pass *pass) {
  int32_t count = pass->step_count;
  for (int32_t i = 0; i < pass->step_count; i++) {
    tile_step twin = tb_tile_twin(&pass->start, pass->steps[i]);
    if (!tb_tile_same_step(twin, pass->steps[i]))
      pass->steps[count++] = twin;
  }
  tb_tile_finish_steps(&pass->start.corners->shapes, pass->steps, count);
}

static tb_outcome resume_half_turn(tb_task *task, void *state, uint64_t until) {
  (void)task, (void)until;
  tile_pass *pass = state;
  tile_outcome outcome = tb_tile_beam_pass(pass);
  if (outcome == TILE_PASS_TILED)
    finish_with_twins(pass);
  pass->width *= 2;
  return outcome == TILE_PASS_DIED ? TB_UNFINISHED : TB_GAVE_UP;
}

const tb_engine tb_tile_half_turn_engine = {
    .name = "tile-half-turn",
    .summary = "a beam for tilings that a half turn keeps",
    .problems = 1 << TB_TILE,
    .needs = TB_NEEDS_GRID | TILE_NEEDS_UNLIMITED,
    .limits = "it finds only tilings that a half turn keeps, on boards of up to about 60x60",
    .start = start_half_turn,
    .resume = resume_half_turn,
};
