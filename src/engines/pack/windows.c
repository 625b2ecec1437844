/* Large-neighbourhood search on a board: lift the pieces in a window and sweep it anew. A packing that is
 * only as good is taken too, which lets gaps drift together until a window has room for one more piece. */
#include "engines/pack/windows.h"

#include "cover/geometry.h"
#include "engines/pack/axes.h"
#include "engines/pack/balls.h"
#include "engines/pack/engines.h"
#include "engines/pack/gaps.h"
#include "engines/pack/sweep.h"

#include <math.h>

/* More of any of these makes a window likelier to gain, and leaves time for fewer windows. */
enum {
  STENCILS_A_CELL = 24, /* if there are more, a window takes a sample */
  MOST_WORDS = 1024,    /* of a sweep's masks */
  LEAST_BEAM = 8,
  WIDEST_MARGIN = 12, /* by which a window's narrow side exceeds a piece's height plus its width */
  LEAST_BALL = 7,     /* pieces */
  BEAM_A_PIECE = 4,   /* by which a ball may be larger */
  ITERATIONS = 60,    /* for its prices */
};

enum {
  WORK_A_CELL_AND_BEAM_SQUARED = 32, /* less widens the beam sooner, while easy gains may be left */
  MOST_CELLS_TO_DRIFT = 1 << 13,     /* of a part in which gaps that drift at random still meet */
  WINDOWS_A_GOAL = 64,               /* more bring gaps from further off, but stay longer with a bad goal */
  BIAS_UNIT_PARTS = 4,               /* a packing's bias is under 1/N of a unit, so it only breaks ties */
  BIAS_NOISE_PARTS = 32,             /* noise is 1/N of the bias: more would drown the drift */
};

bool tb_pack_is_vast(const pack_board *board, const pack_part *part) {
  if (!board->cover->layout || part->count < PACK_VAST_SIDE * PACK_VAST_SIDE)
    return false;
  pack_extent extent = tb_pack_extent(board->cover, part, TB_ALONG_ROWS);
  return TB_MIN(extent.lines, extent.places) >= PACK_VAST_SIDE;
}

int32_t tb_pack_longest_side(const pack_board *board) {
  const tb_layout *layout = board->cover->layout;
  int32_t longest = 1;
  for (int32_t i = 0; i < layout->orientation_count; i++)
    longest = TB_MAX(longest, TB_MAX(layout->orientations[i].height, layout->orientations[i].width));
  return longest;
}

static bool is_inside(const tb_cover *cover, tb_move move, pack_window window) {
  const tb_orientation *shape = &cover->layout->orientations[move.stencil];
  tb_cell anchor = tb_cell_coordinates(cover, move.anchor);
  int32_t top = anchor.row, left = anchor.col - shape->anchor_col;
  return top >= window.top && top + shape->height <= window.bottom && left >= window.left &&
         left + shape->width <= window.right;
}

/* Squares are counted row by row, so one that lies past the end of a row is in the next. */
static int32_t cell_of_square(const tb_cover *cover, int32_t square) {
  int32_t width = cover->layout->board.width;
  return tb_cell_number(cover, (tb_cell){square / width, square % width});
}

pack_window tb_pack_widen(const tb_cover *cover, pack_window window, int32_t margin) {
  const tb_grid *grid = &cover->layout->board;
  return (pack_window){.top = TB_MAX(window.top - margin, 0),
                       .left = TB_MAX(window.left - margin, 0),
                       .bottom = TB_MIN(window.bottom + margin, grid->height),
                       .right = TB_MIN(window.right + margin, grid->width)};
}

pack_part tb_pack_cells_in(pack_arena *arena, const pack_part *part, pack_window window) {
  pack_board *board = arena->board;
  int32_t height = window.bottom - window.top, width = window.right - window.left;
  pack_part cut = {.cells = PACK_TAKE(arena, int32_t, height * width), .bound = INT64_MAX};
  for (int32_t row = window.top; row < window.bottom; row++) {
    int32_t square = row * board->cover->layout->board.width + window.left;
    int32_t first = cell_of_square(board->cover, square), end = cell_of_square(board->cover, square + width);
    for (int32_t i = tb_pack_first_from(part, first); i < part->count && part->cells[i] < end; i++)
      cut.cells[cut.count++] = part->cells[i];
  }
  return cut;
}

pack_part tb_pack_cut_out(pack_arena *arena, const pack_part *part, pack_window window) {
  pack_board *board = arena->board;
  pack_part cut = tb_pack_cells_in(arena, part, window);
  int32_t kept = 0;
  for (int32_t i = 0; i < cut.count; i++) {
    int32_t cell = cut.cells[i];
    if (tb_pack_is_covered(board, cell) && !is_inside(board->cover, tb_pack_move_over(board, cell), window))
      continue;
    cut.cells[kept++] = cell;
    cut.worth += tb_pack_worth_at(board, cell);
  }
  cut.count = kept;
  tb_pack_spend(board, WORK_WINDOW + WORK_WINDOW_CELL * (uint64_t)cut.count);
  return cut;
}

static int32_t draw_start(pack_board *board, int32_t through, int32_t length) {
  int32_t trial = through - tb_pack_random_below(board, length);
  if (trial <= 0)
    return 0;
  return through - tb_pack_random_below(board, length);
}

/* A random start for a side of this length that passes `through`. A trial decides whether the side lies
 * against an edge, and if not it is drawn afresh. So a window may overhang the board, which only changes its
 * shape. */
static int32_t place_side(pack_board *board, int32_t through, int32_t length, int32_t limit) {
  int32_t trial = draw_start(board, through, length);
  if (trial >= limit - length)
    return limit - length;
  return draw_start(board, through, length);
}

/* A few pieces across, up to three times as long, and over the cell. */
static pack_window choose_window(pack_board *board, int32_t cell, int32_t beam) {
  const tb_layout *layout = board->cover->layout;
  const tb_orientation *shape = &layout->orientations[tb_pack_random_below(board, layout->orientation_count)];
  int32_t margin = TB_MIN(beam / 2, WIDEST_MARGIN);
  int32_t narrow = shape->height + shape->width + margin / 2 + tb_pack_random_below(board, margin / 2 + 1);
  int32_t wide = narrow + tb_pack_random_below(board, 2 * narrow + 1);
  bool tall = tb_pack_random_below(board, 2);
  int32_t height = TB_MIN(tall ? wide : narrow, layout->board.height);
  int32_t width = TB_MIN(tall ? narrow : wide, layout->board.width);
  tb_cell at = tb_cell_coordinates(board->cover, cell);
  int32_t top = place_side(board, at.row, height, layout->board.height);
  int32_t left = place_side(board, at.col, width, layout->board.width);
  return (pack_window){.top = top, .left = left, .bottom = top + height, .right = left + width};
}

static pack_sample choose_sample(pack_arena *arena, const pack_part *window) {
  const tb_cover *cover = arena->board->cover;
  int32_t period = 1 + cover->most_stencils / STENCILS_A_CELL;
  int32_t *phases = PACK_TAKE(arena, int32_t, window->count);
  for (int32_t i = 0; i < window->count && period > 1; i++) {
    tb_point at = tb_cell_point(cover, window->cells[i]), sides = tb_board_sides(cover);
    int32_t square = (at.layer * sides.row + at.row) * sides.col + at.col;
    phases[i] = (int32_t)(tb_mix(arena->board->random + (uint64_t)square) % (uint64_t)period);
  }
  return (pack_sample){.period = period, .phases = phases};
}

/* Summed over the placement's cells. */
static int64_t distance_from(const pack_set_packing *sets, int32_t placement, tb_point goal) {
  int64_t sum = 0;
  TB_FOR_EACH_IN (cell, &sets->matrix.options, placement) {
    tb_point way = tb_point_minus(tb_cell_point(sets->board->cover, sets->part->cells[*cell]), goal);
    sum += (int64_t)(PACK_DISTANCE_PARTS * sqrt(tb_dot(way, way)));
  }
  return sum;
}

/* Among equally good packings, favours those whose gaps lie near a goal that moves now and then. Returns the
 * most that this adds to the loss of a packing as good as the present one, which is well under a unit. */
static int32_t bias_toward_goal(pack_prices *prices) {
  const pack_set_packing *sets = prices->sets;
  pack_board *board = sets->board;
  tb_point goal = tb_cell_point(board->cover, board->goal);
  int64_t *distances = PACK_TAKE(&prices->arena, int64_t, sets->count);
  int64_t nearest = INT64_MAX, farthest = 0;
  for (int32_t p = 0; p < sets->count; p++) {
    distances[p] = distance_from(sets, p, goal);
    nearest = TB_MIN(nearest, distances[p]);
    farthest = TB_MAX(farthest, distances[p]);
  }
  int32_t most = prices->unit / BIAS_UNIT_PARTS / (sets->part->count + 1);
  for (int32_t p = 0; p < sets->count; p++) {
    int32_t bias = (int32_t)((farthest - distances[p]) * most / (farthest - nearest + 1));
    int32_t noise = tb_pack_random_below(board, most / BIAS_NOISE_PARTS + 1);
    prices->gains[p] -= bias + noise;
  }
  tb_pack_spend(board, WORK_DISTANCE * (uint64_t)tb_lists_total(&sets->matrix.options));
  int32_t most_pieces = TB_MIN(tb_pack_weight(sets), sets->part->count);
  return 2 * most * (most_pieces + 1);
}

static void sweep_window(pack_board *board, const pack_set_packing *sets, pack_effort effort) {
  pack_relaxation relaxation;
  pack_prices prices = {0};
  tb_pack_relax(&relaxation, sets);
  tb_pack_reprice(&prices, &relaxation);
  if (effort.is_priced) {
    tb_pack_iterate(&relaxation, ITERATIONS);
    tb_pack_reprice(&prices, &relaxation);
  }
  tb_pack_relaxation_free(&relaxation);
  int32_t bias = bias_toward_goal(&prices);
  int32_t corner = tb_pack_random_below(board, 2 * PACK_DIRECTIONS);
  int32_t axis = corner < PACK_DIRECTIONS ? TB_ALONG_DIAGONALS : TB_ALONG_ANTIDIAGONALS;
  if (!board->cover->layout)
    axis = 0;
  pack_sweep_order order;
  bool ordered = tb_pack_order_sweep(&order, &prices, axis, corner % PACK_DIRECTIONS, MOST_WORDS);
  if (ordered) {
    int32_t slack = tb_pack_slack(&prices, 0) + bias;
    tb_pack_sweep(&order, (pack_sweep_request){.beam = effort.beam, .slack = slack});
    tb_pack_release(&order.arena);
  }
  tb_pack_release(&prices.arena);
}

/* It releases the arena. */
static void sweep_cut_out(pack_arena *arena, pack_part *part, pack_part window, pack_effort effort) {
  arena->board->windows++;
  int64_t before = window.worth;
  pack_sample sample = choose_sample(arena, &window);
  pack_set_packing sets;
  bool listed = tb_pack_list_placements(&sets, arena, &window, &sample);
  if (listed)
    sweep_window(arena->board, &sets, effort);
  part->worth += window.worth - before;
  tb_pack_release(arena);
}

void tb_pack_sweep_window(pack_board *board, pack_part *part, pack_window frame, pack_effort effort) {
  pack_arena arena = {.board = board};
  sweep_cut_out(&arena, part, tb_pack_cut_out(&arena, part, frame), effort);
}

static void sweep_ball(pack_board *board, pack_part *part, int32_t centre, pack_effort effort) {
  int32_t pieces = LEAST_BALL + tb_pack_random_below(board, LEAST_BALL + effort.beam / BEAM_A_PIECE);
  pack_arena arena = {.board = board};
  sweep_cut_out(&arena, part, tb_pack_cut_out_ball(&arena, part, centre, pieces), effort);
}

static void repack_window(pack_board *board, pack_part *part, const pack_prices *prices) {
  /* The longer the run, the harder the gains that are left. */
  double work_a_cell = (double)board->work / board->cover->cell_count;
  int32_t beam = LEAST_BEAM + (int32_t)sqrt(work_a_cell / WORK_A_CELL_AND_BEAM_SQUARED);
  int32_t gap = tb_pack_find_gap(board, part, prices);
  pack_effort effort = {.beam = beam, .is_priced = true};
  if (board->cover->layout)
    tb_pack_sweep_window(board, part, choose_window(board, gap, beam), effort);
  else
    sweep_ball(board, part, gap, effort);
}

void tb_pack_repack(pack_board *board, pack_part *part, const pack_prices *prices, uint64_t work) {
  if (!tb_puzzle_of(board->cover))
    return;
  if (tb_pack_is_vast(board, part)) {
    /* Windows that prices place find other gains than the broom does, so the two share the work. */
    uint64_t priced_work = prices && part->count <= MOST_CELLS_TO_DRIFT ? work / 2 : 0;
    tb_pack_broom(board, part, work - priced_work);
    work = priced_work;
  }
  uint64_t start = board->work;
  while (board->work - start < work && !tb_pack_is_solved(board, part)) {
    if (board->windows % WINDOWS_A_GOAL == 0)
      board->goal = tb_pack_find_gap(board, part, prices);
    repack_window(board, part, prices);
  }
}
