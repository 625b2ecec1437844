/* A box cut into a bag of pieces. */
#include "generate/box.h"
#include "generate/partition.h"
#include "generate/shapes.h"
#include "util/interrupt.h"
#include "util/memory.h"

#include <stdlib.h>
#include <tilebench/puzzle.h>

enum { SMALLEST = LAYERS + 1, LARGEST, GAPS };
enum { FRESH_STARTS = 10 };

/* The pieces, and each cell of the gaps. */
typedef struct {
  board_part *parts;
  int32_t count;
} part_list;

static int32_t cells_to_cover(const int32_t *values, int32_t area) {
  return area - share_of(area, values[GAPS]);
}

static bool sizes_add_up_to(const int32_t *values, int32_t cells) {
  int32_t fewest_pieces = (cells + values[LARGEST] - 1) / values[LARGEST];
  return cells >= 0 && fewest_pieces * values[SMALLEST] <= cells;
}

static bool check(const int32_t *values, const tb_instance *prototype, fault *why) {
  int32_t cells = cells_to_cover(values, (int32_t)box_cell_count(tb_instance_lattice(prototype), values));
  if (values[SMALLEST] > values[LARGEST])
    return FAIL(why, "'smallest' is %d, which is above 'largest', %d", values[SMALLEST], values[LARGEST]);
  if (cells == 0)
    return FAIL(why, "the gaps leave no cell for a piece");
  if (cells / values[SMALLEST] > TB_MAX_KINDS)
    return FAIL(why, "%d cells could give more than the limit of %d pieces", cells, TB_MAX_KINDS);
  return sizes_add_up_to(values, cells) ||
         FAIL(why, "pieces of %d to %d cells cannot add up to %d", values[SMALLEST], values[LARGEST], cells);
}

static bool may_fail(const tb_instance *prototype) {
  return prototype->lattice != TB_SQUARE;
}

/* In random order. They share out `points`, which has room for the area. */
static part_list draw_sizes(const int32_t *values, int32_t area, tb_point *points, uint64_t *random) {
  part_list list = {0};
  for (int32_t left = cells_to_cover(values, area); left > 0;) {
    int32_t size = uniform_between(random, values[SMALLEST], values[LARGEST]);
    if (!sizes_add_up_to(values, left - size))
      continue;
    left -= size;
    *APPEND(list.parts, list.count) = (board_part){.size = size, .points = points + left};
  }
  for (int32_t i = cells_to_cover(values, area); i < area; i++)
    *APPEND(list.parts, list.count) = (board_part){.size = 1, .is_gap = true, .points = points + i};
  for (int32_t i = list.count - 1; i > 0; i--) {
    int32_t other = tb_random_below(random, i + 1);
    board_part kept = list.parts[i];
    list.parts[i] = list.parts[other];
    list.parts[other] = kept;
  }
  return list;
}

static int compare_shapes(const void *left, const void *right) {
  return compare_grids(left, right);
}

/* The least of the part's allowed turns, so that equal pieces are equal grids, and none shows how it lay. */
static tb_grid shape_of(const board_part *part, const tb_instance *instance) {
  const tb_lattice *lattice = tb_instance_lattice(instance);
  tb_grid canvas, least = {0};
  tb_point corner;
  must_allocate(tb_grid_of_points(lattice, part->points, part->size, &canvas, &corner));
  for (int32_t turn = 0; turn < TB_MOST_TURNS; turn++) {
    if (!tb_instance_allows_turn(instance, turn))
      continue;
    tb_grid turned;
    must_allocate(tb_shape_turn(lattice, &canvas, turn, &turned));
    bool is_less = !least.cells || compare_grids(&turned, &least) < 0;
    tb_grid_free(is_less ? &least : &turned);
    if (is_less)
      least = turned;
  }
  tb_grid_free(&canvas);
  return least;
}

static void add_pieces(part_list list, tb_instance *instance) {
  tb_grid *shapes = NEW(tb_grid, list.count);
  int32_t count = 0;
  for (int32_t i = 0; i < list.count; i++)
    if (!list.parts[i].is_gap)
      shapes[count++] = shape_of(&list.parts[i], instance);
  qsort(shapes, count, sizeof *shapes, compare_shapes);
  for (int32_t i = 0; i < count; i++) {
    if (i == 0 || compare_grids(&shapes[i - 1], &shapes[i]) != 0)
      must_allocate(tb_instance_add_piece(instance, &shapes[i], 0));
    instance->pieces[instance->piece_count - 1].copies++;
  }
  for (int32_t i = 0; i < count; i++)
    tb_grid_free(&shapes[i]);
  free(shapes);
}

static bool cut_once(const int32_t *values, uint64_t *random, tb_instance *instance) {
  int32_t area = tb_grid_count(&instance->board);
  tb_point *points = NEW(tb_point, area);
  part_list list = draw_sizes(values, area, points, random);
  bool is_cut = partition_board(instance, list.parts, list.count, random);
  if (is_cut)
    add_pieces(list, instance);
  free(list.parts);
  free(points);
  return is_cut;
}

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  instance->board = new_full_box(tb_instance_lattice(instance), values);
  int32_t area = tb_grid_count(&instance->board);
  if (cells_to_cover(values, area) < area && tb_problem_at(instance->problem)->is_exact_cover)
    must_allocate(tb_instance_set_gaps(instance, true));
  for (int start = 0; start < FRESH_STARTS && !interrupt_signal(); start++)
    if (cut_once(values, random, instance))
      return true;
  return false;
}

const generator CUT_GENERATOR = {
    .name = "cut",
    .summary =
        "A rectangle, and the bag of pieces that it was cut into, so that all of them are known to fit.",
    .makes_boards = true,
    .is_random = true,
    .makes_pieces = true,
    .parameters = {BOX_PARAMETERS,
                   {.name = "smallest",
                    .summary = "cells of a piece, at least",
                    .least = 1,
                    .most = LARGEST_PART,
                    .usual = 4},
                   {.name = "largest",
                    .summary = "cells of a piece, at most",
                    .least = 1,
                    .most = LARGEST_PART,
                    .usual = 6},
                   {.name = "gaps",
                    .summary = "the share of cells that stay empty",
                    .least = 0,
                    .most = CERTAIN,
                    .usual = 0}},
    .check = check,
    .may_fail = may_fail,
    .failure =
        "found no way to cut this board into connected pieces of these sizes; allow more sizes, or gaps",
    .make = make,
};
