/* Random pieces, planted in an outline. The outline, the pieces and their supply vary apart, so a sweep
 * reaches kinds of instance that no solver was tuned to. */
#include "generate/box.h"
#include "generate/outline.h"
#include "generate/shapes.h"
#include "util/interrupt.h"
#include "util/memory.h"

#include <stdlib.h>
#include <string.h>
#include <tilebench/puzzle.h>

enum { OUTLINE = LAYERS + 1, BREADTH, ROOM, HOLES, KINDS, SMALLEST, LARGEST, SCATTER };
enum { KEEP = SCATTER + 1, FLAWS, COPIES, OPTIONAL, WORTH };
enum { KEEP_PLANTED, KEEP_ALL };
enum { COPIES_UNLIMITED, COPIES_BAG, COPIES_RANGES };
enum { MOST_CELLS = 100, RANGE_SHARE = CERTAIN / 10, DRAWS_OF_A_SHAPE = 20 };

static const char *const OUTLINE_NAMES[OUTLINES] = {"box", "disc", "ring", "blob", "rooms"};
static const char *const KEEP_NAMES[] = {"planted", "all"};
static const char *const COPIES_NAMES[] = {"unlimited", "bag", "ranges"};

static bool check(const int32_t *values, const tb_instance *prototype, fault *why) {
  bool is_packing = prototype->problem == TB_PACK;
  if (values[SMALLEST] > values[LARGEST])
    return FAIL(why, "'smallest' is %d, which is above 'largest', %d", values[SMALLEST], values[LARGEST]);
  if (values[OUTLINE] == OUTLINE_ROOMS && values[ROOM] > LESSER(values[HEIGHT], values[WIDTH]))
    return FAIL(why, "a 'room' of side %d does not fit a board of %dx%d", values[ROOM], values[HEIGHT],
                values[WIDTH]);
  if (is_packing && values[COPIES] == COPIES_RANGES)
    return FAIL(why, "pack takes no ranges of copies; 'copies: bag' gives caps");
  if (is_packing && values[OPTIONAL] > 0)
    return FAIL(why, "'optional' means nothing for pack, which may leave any cell");
  if (values[WORTH] > 0 && (!is_packing || prototype->maximize_cells))
    return FAIL(why, "'worth' is for pack, without 'maximize: cells'");
  return true;
}

static bool has_point(const tb_point *points, int32_t count, tb_point point) {
  for (int32_t i = 0; i < count; i++)
    if (points[i].layer == point.layer && points[i].row == point.row && points[i].col == point.col)
      return true;
  return false;
}

static tb_point random_neighbour(const neighbourhood *around, tb_point point, uint64_t *random) {
  return neighbour_of(around, point, tb_random_below(random, around->count));
}

/* Each new cell lies a step from an earlier one, or with the chance `scatter` two steps. */
static tb_grid draw_shape(const int32_t *values, const tb_lattice *lattice, uint64_t *random) {
  neighbourhood around = neighbourhood_of(lattice);
  tb_point points[MOST_CELLS] = {{0}}, corner;
  int32_t size = uniform_between(random, values[SMALLEST], values[LARGEST]);
  for (int32_t count = 1; count < size;) {
    tb_point from = points[tb_random_below(random, count)];
    tb_point next = random_neighbour(&around, from, random);
    if (random_chance(random, values[SCATTER]))
      next = random_neighbour(&around, next, random);
    if (!has_point(points, count, next))
      points[count++] = next;
  }
  tb_grid shape;
  must_allocate(tb_grid_of_points(lattice, points, size, &shape, &corner));
  return shape;
}

static bool has_shape(const tb_instance *instance, const tb_grid *shape) {
  for (int32_t i = 0; i < instance->piece_count; i++)
    if (moves_onto(instance, shape, &instance->pieces[i].shape))
      return true;
  return false;
}

/* There may be fewer shapes of these sizes than were asked for. */
static void draw_pieces(const int32_t *values, tb_instance *instance, uint64_t *random) {
  int32_t draws = DRAWS_OF_A_SHAPE * values[KINDS];
  for (; draws > 0 && instance->piece_count < values[KINDS] && !interrupt_signal(); draws--) {
    tb_grid shape = draw_shape(values, tb_instance_lattice(instance), random);
    if (!has_shape(instance, &shape))
      must_allocate(tb_instance_add_piece(instance, &shape, TB_UNLIMITED));
    tb_grid_free(&shape);
  }
}

static void flip_share(tb_grid *grid, int32_t share, uint64_t *random) {
  int32_t count = tb_grid_count(grid);
  flip_cells(grid, 1, count, share_of(count, share), random);
}

/* Swaps a free cell with a blocked neighbour. The area stays, so counting cells does not reveal it. */
static void add_flaw(tb_instance *instance, uint64_t *random) {
  tb_grid *board = &instance->board;
  neighbourhood around = neighbourhood_of(tb_instance_lattice(instance));
  locator on = locator_of(instance);
  int32_t area = grid_size(board), start = tb_random_below(random, area);
  for (int32_t i = 0; i < area; i++) {
    int32_t here = (start + i) % area;
    if (!board->cells[here])
      continue;
    int32_t beside = locate(&on, random_neighbour(&around, point_of_index(board, here), random));
    if (beside >= 0 && !board->cells[beside]) {
      board->cells[here] = 0;
      board->cells[beside] = 1;
      return;
    }
  }
}

static void add_optional_cells(tb_instance *instance, int32_t share, uint64_t *random) {
  if (share_of(tb_grid_count(&instance->board), share) == 0)
    return;
  must_allocate(tb_grid_copy(&instance->board, &instance->optional));
  flip_share(&instance->optional, CERTAIN - share, random);
}

/* A packing gets half as many copies again, so that it has to choose among them. */
static void limit_copies(const int32_t *values, tb_instance *instance, int32_t piece, int32_t laid) {
  int32_t slack = share_of(laid, RANGE_SHARE) + 1;
  if (values[COPIES] == COPIES_RANGES)
    must_allocate(
        tb_piece_set_range(instance, piece, GREATER(laid - slack, 0), LESSER(laid + slack, TB_MAX_COPIES)));
  else if (values[COPIES] == COPIES_BAG && instance->problem == TB_PACK)
    instance->pieces[piece].copies = LESSER(laid + laid / 2 + 1, TB_MAX_COPIES);
  else if (values[COPIES] == COPIES_BAG)
    instance->pieces[piece].copies = laid;
}

static void draw_worths(tb_instance *instance, int32_t most_a_cell, uint64_t *random) {
  for (int32_t i = 0; i < instance->piece_count; i++) {
    int32_t most = most_a_cell * tb_grid_count(&instance->pieces[i].shape);
    must_allocate(tb_piece_set_worth(instance, i, uniform_between(random, (most + 1) / 2, most)));
  }
}

static void plant(const int32_t *values, tb_instance *instance, uint64_t *random) {
  tb_grid outline;
  must_allocate(tb_grid_copy(&instance->board, &outline));
  int32_t *laid = NEW(int32_t, instance->piece_count);
  plant_within(instance, &outline, laid, random);
  for (int32_t i = 0; i < instance->piece_count; i++)
    limit_copies(values, instance, i, laid[i]);
  if (values[KEEP] == KEEP_ALL)
    memcpy(instance->board.cells, outline.cells, (size_t)grid_size(&outline));
  free(laid);
  tb_grid_free(&outline);
}

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  const tb_lattice *lattice = tb_instance_lattice(instance);
  outline_plan plan = {
      .kind = (outline_kind)values[OUTLINE], .breadth = values[BREADTH], .room = values[ROOM]};
  instance->board = new_full_box(lattice, values);
  cut_outline(lattice, plan, &instance->board, random);
  flip_share(&instance->board, values[HOLES], random);
  draw_pieces(values, instance, random);
  plant(values, instance, random);
  for (int32_t i = 0; i < values[FLAWS]; i++)
    add_flaw(instance, random);
  add_optional_cells(instance, values[OPTIONAL], random);
  if (values[WORTH] > 0)
    draw_worths(instance, values[WORTH], random);
  return !interrupt_signal();
}

/* What is drawn may break the limit on placements, or have worths that the entry's goal would ignore. */
static bool may_fail(const tb_instance *prototype) {
  (void)prototype;
  return true;
}

/* clang-format off */
const generator MEDLEY_GENERATOR = {
    .name = "medley",
    .summary = "Random pieces, planted in an outline, with a choice of supplies and flaws.",
    .makes_boards = true,
    .is_random = true,
    .makes_pieces = true,
    .parameters = {
        BOX_PARAMETERS,
        {.name = "outline", .summary = "of each layer; rooms are joined into a tree by doors",
         .most = OUTLINES - 1, .choices = OUTLINE_NAMES},
        {.name = "breadth", .summary = "of a ring or a door", .least = 1, .most = TB_MAX_SIDE, .usual = 3},
        {.name = "room", .summary = "the side of one", .least = 1, .most = TB_MAX_SIDE, .usual = 5},
        {.name = "holes", .summary = "the share of the outline that is blocked", .most = CERTAIN},
        {.name = "kinds", .summary = "different pieces, if there are so many", .least = 1, .most = 100, .usual = 2},
        {.name = "smallest", .summary = "cells of a piece, at least", .least = 1, .most = MOST_CELLS, .usual = 3},
        {.name = "largest", .summary = "cells of a piece, at most", .least = 1, .most = MOST_CELLS, .usual = 5},
        {.name = "scatter", .summary = "the chance that a piece skips a cell as it grows", .most = CERTAIN},
        {.name = "keep", .summary = "the cells that stay free; the planted ones have a tiling",
         .most = KEEP_ALL, .choices = KEEP_NAMES},
        {.name = "flaws", .summary = "free cells that then swap with a blocked neighbour", .most = 100},
        {.name = "copies", .summary = "a bag has those planted, or for pack half as many again; ranges lie round them",
         .most = COPIES_RANGES, .choices = COPIES_NAMES},
        {.name = "optional", .summary = "the share of free cells that may be left", .most = CERTAIN},
        {.name = "worth", .summary = "for pack: a piece is worth up to this for each cell, and at least half of it",
         .most = 1000000},
    },
    .check = check,
    .may_fail = may_fail,
    .make = make,
};
/* clang-format on */
