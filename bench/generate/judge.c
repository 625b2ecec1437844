/* Instances that the judges could set. Each problem mixes several styles, since solutions fail in several
 * ways. */
#include "generate/judge.h"

#include "generate/shapes.h"
#include "util/memory.h"

#include <tilebench/pieces.h>

enum { SCALE };
enum { FEWEST_FREE_CELLS = 6, SHORTEST_BOARD_SIDE = 3, SHORTEST_FIGURE_SIDE = 2 }; /* the limits at scale 0 */
enum { RARELY = 8 };                                                               /* one time in so many */

static int32_t scaled(int32_t least, int32_t most, int32_t scale) {
  return least + share_of(most - least, scale);
}

/* Half the time the most, and otherwise any that is at least a third of it. */
static int32_t draw_side(int32_t most, uint64_t *random) {
  return tb_random_below(random, 2) ? most : uniform_between(random, GREATER(most / 3, 1), most);
}

static tb_grid draw_box(int32_t most, uint64_t *random) {
  int32_t height = draw_side(most, random);
  return new_grid(height, draw_side(most, random), 0);
}

/* Puts a grid at a random place in a blank one that is no smaller. */
static void embed(tb_grid *grid, int32_t height, int32_t width, uint64_t *random) {
  tb_grid outer = new_grid(GREATER(height, grid->height), GREATER(width, grid->width), 0);
  int32_t top = tb_random_below(random, outer.height - grid->height + 1);
  int32_t left = tb_random_below(random, outer.width - grid->width + 1);
  for (int32_t row = 0; row < grid->height; row++)
    for (int32_t col = 0; col < grid->width; col++)
      *cell_at(&outer, top + row, left + col) = *cell_at(grid, row, col);
  tb_grid_free(grid);
  *grid = outer;
}

static bool draw_board(const judge *limits, int32_t scale, uint64_t *random, tb_instance *instance) {
  enum { PLANTED, BLOB, OPEN, SCATTERED, STYLES };
  int32_t most_side = scaled(SHORTEST_BOARD_SIDE, limits->most_side, scale);
  int32_t most_free = scaled(FEWEST_FREE_CELLS, limits->most_free_cells, scale);
  bool must_tile = tb_problem_at(instance->problem)->is_exact_cover;
  tb_grid *board = &instance->board;
  *board = draw_box(most_side, random);
  int32_t height = board->height, width = board->width, style = tb_random_below(random, STYLES);
  if (must_tile && tb_random_below(random, 2))
    style = PLANTED; /* or nearly every answer would be 0 */
  if (style == PLANTED)
    return plant_pieces(instance, most_free, random);
  if (style == BLOB) {
    grow_connected(board, most_free, random);
  } else {
    int32_t room = style == OPEN ? most_free : most_free + most_free / 4;
    int32_t rows = uniform_between(random, LESSER(2, height), LESSER(height, room / 2));
    tb_grid_free(board);
    *board = new_grid(rows, LESSER(width, room / rows), 1);
    int32_t area = board->height * board->width;
    int32_t holes = style == OPEN ? 0 : tb_random_below(random, area / 5 + 2);
    flip_cells(board, 1, area, GREATER(holes, area - most_free), random);
    embed(board, height, width, random);
  }
  if (must_tile && tb_random_below(random, RARELY))
    block_to_multiple(board, tb_grid_count(&instance->pieces[0].shape), random);
  return true;
}

static void draw_piece(const judge *limits, int32_t scale, uint64_t *random, tb_instance *instance) {
  int32_t least = limits->least_piece_cells;
  int32_t largest = uniform_between(random, least + 1, scaled(least + 1, limits->most_piece_cells, scale));
  tb_grid piece = random_polyomino(uniform_between(random, least, largest), random);
  if (tb_random_below(random, RARELY) == 0) /* the judge does not forbid blank margins */
    embed(&piece, LESSER(piece.height + 1, limits->most_side), LESSER(piece.width + 1, limits->most_side),
          random);
  must_allocate(tb_instance_add_piece(instance, &piece, TB_UNLIMITED));
  tb_grid_free(&piece);
}

static tb_grid draw_figure(int32_t most_side, uint64_t *random) {
  enum { SCATTERED, BLOB, HOLLOW, COMB, STYLES };
  tb_grid figure = draw_box(most_side, random), cropped;
  int32_t height = figure.height, width = figure.width, area = height * width;
  int32_t style = tb_random_below(random, STYLES), cells = uniform_between(random, 1, area);
  if (style == SCATTERED) {
    flip_cells(&figure, 0, area, uniform_between(random, 1, cells), random);
  } else if (style == BLOB) {
    grow_connected(&figure, cells, random);
  } else if (style == HOLLOW) {
    fill_box(&figure, 0, 0, height, width, 1);
    fill_box(&figure, 1, 1, height - uniform_between(random, 1, 2), width - 2, 0);
  } else {
    fill_box(&figure, 0, 0, 1, width, 1);
    for (int32_t col = 0, pitch = uniform_between(random, 2, 4); col < width; col += pitch)
      fill_box(&figure, 0, col, draw_side(height, random), 1, 1);
  }
  /* Cropping leaves a 1 on each edge, as the judge promises. */
  must_allocate(tb_grid_turn(&figure, tb_random_below(random, 4), &cropped));
  tb_grid_free(&figure);
  return cropped;
}

static bool draw_for_fixed_piece(const judge *limits, int32_t scale, uint64_t *random,
                                 tb_instance *instance) {
  judge_add_fixed_piece(instance);
  return draw_board(limits, scale, random, instance);
}

static bool draw_with_piece(const judge *limits, int32_t scale, uint64_t *random, tb_instance *instance) {
  draw_piece(limits, scale, random, instance);
  return draw_board(limits, scale, random, instance);
}

static bool draw_figures(const judge *limits, int32_t scale, uint64_t *random, tb_instance *instance) {
  for (int i = 0; i < 2; i++)
    instance->figures[i] = draw_figure(scaled(SHORTEST_FIGURE_SIDE, limits->most_side, scale), random);
  return true;
}

static const judge JUDGES[] = {
    [TB_BOARDCOVER] = {.name = "BOARDCOVER",
                       .memory_bytes = 64 << 20,
                       .most_cases = 30,
                       .most_side = 20,
                       .most_free_cells = 50,
                       .fixed_piece = "L3",
                       .draw = draw_for_fixed_piece},
    [TB_BOARDCOVER2] = {.name = "BOARDCOVER2",
                        .memory_bytes = 64 << 20,
                        .most_cases = 100,
                        .most_side = 10,
                        .most_free_cells = 50,
                        .least_piece_cells = 3,
                        .most_piece_cells = 10,
                        .draw = draw_with_piece},
    [TB_BAEKJOON_21277] = {.name = "Baekjoon 21277",
                           .memory_bytes = 512 << 20,
                           .most_cases = 1,
                           .most_side = 50,
                           .draw = draw_figures},
};

const judge *judge_of(tb_problem problem) {
  return &JUDGES[tb_problem_at(problem)->judge_format];
}

void judge_add_fixed_piece(tb_instance *instance) {
  tb_grid piece;
  must_allocate(tb_piece_parse(judge_of(instance->problem)->fixed_piece, &piece, NULL));
  must_allocate(tb_instance_add_piece(instance, &piece, TB_UNLIMITED));
  tb_grid_free(&piece);
}

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  const judge *limits = judge_of(instance->problem);
  return limits->draw(limits, values[SCALE], random, instance);
}

const generator JUDGE_GENERATOR = {
    .name = "judge",
    .summary = "A case that obeys all the rules of BOARDCOVER, BOARDCOVER2 or Baekjoon 21277.",
    .makes_boards = true,
    .makes_figures = true,
    .is_random = true,
    .makes_pieces = true,
    .parameters = {{.name = "scale",
                    .summary = "the size, as a share of the judge's limits",
                    .least = 0,
                    .most = CERTAIN,
                    .usual = CERTAIN}},
    .make = make,
};

tb_instance judge_legal_instance(tb_problem problem, uint64_t seed, int32_t percent) {
  tb_instance instance = {.problem = problem};
  int32_t scale = LESSER(GREATER(percent, 0), 100) * (CERTAIN / 100);
  uint64_t random = seed;
  random_absorb(&random, (uint64_t)scale);
  (void)make(&scale, &random, &instance); /* an interrupt only leaves fewer cells free */
  return instance;
}
