/* The changes of boards and figures. The pieces stay as they are, since a rule may be meant for those alone.
 */
#include "check/draft.h"
#include "generate/box.h"
#include "generate/shapes.h"
#include "hunt/changes.h"
#include "util/memory.h"

#include <stdlib.h>

enum { MARGIN = 2, MOST_DRAWS = 20, MOST_CELL_DRAWS = 80 };

typedef struct {
  const tb_instance *instance;
  draft drawn; /* with a blank margin to grow into */
  neighbourhood around;
  uint64_t *random;
} grid_edit;

static tb_point any_cell(grid_edit *edit) {
  const tb_grid *grid = &edit->drawn.grid;
  for (;;) {
    tb_point point = point_of_index(grid, tb_random_below(edit->random, grid_size(grid)));
    if (draft_mark(&edit->drawn, point))
      return point;
  }
}

/* An optional cell counts as set. */
static bool cell_holds(const grid_edit *edit, tb_point cell, bool is_set) {
  const uint8_t *mark = draft_mark(&edit->drawn, cell);
  return mark && (*mark != MARK_BLANK) == is_set;
}

/* A set cell, or a blank one beside a set one, unless the draws run out. */
static tb_point cell_with(grid_edit *edit, bool is_set) {
  /* Most of a box of many layers is margin. */
  int most_draws = MOST_CELL_DRAWS * (edit->drawn.lattice->has_layers ? edit->around.count : 1);
  tb_point cell = any_cell(edit);
  for (int draws = 0; draws < most_draws; draws++, cell = any_cell(edit)) {
    tb_point beside = neighbour_of(&edit->around, cell, tb_random_below(edit->random, edit->around.count));
    if (cell_holds(edit, cell, is_set) && (is_set || cell_holds(edit, beside, true)))
      break;
  }
  return cell;
}

static void flip_cell(grid_edit *edit) {
  bool sets = tb_random_below(edit->random, 2);
  *draft_mark(&edit->drawn, cell_with(edit, !sets)) = sets ? MARK_SET : MARK_BLANK;
}

/* It keeps the area, without which most boards have no tiling. */
static void move_cell(grid_edit *edit) {
  uint8_t *from = draft_mark(&edit->drawn, cell_with(edit, true));
  uint8_t *to = draft_mark(&edit->drawn, cell_with(edit, false));
  uint8_t moved = *from == MARK_OPTIONAL ? MARK_OPTIONAL : MARK_SET;
  *from = MARK_BLANK;
  *to = moved;
}

static void flip_optional(grid_edit *edit) {
  uint8_t *mark = draft_mark(&edit->drawn, cell_with(edit, true));
  *mark = *mark == MARK_OPTIONAL ? MARK_SET : MARK_OPTIONAL;
}

/* For free(). */
static tb_point *draw_turned_piece(grid_edit *edit, int32_t *size) {
  const tb_piece *piece = &edit->instance->pieces[tb_random_below(edit->random, edit->instance->piece_count)];
  tb_grid turned;
  must_allocate(
      tb_shape_turn(edit->drawn.lattice, &piece->shape, draw_turn(edit->instance, edit->random), &turned));
  tb_point *points = tb_grid_points(&turned, size);
  must_allocate(points != NULL);
  tb_grid_free(&turned);
  return points;
}

/* Opens or blocks cells in the shape of a piece, which often keeps a tiling. */
static void flip_piece(grid_edit *edit) {
  bool sets = tb_random_below(edit->random, 2), fits = false;
  int32_t size;
  tb_point *points = draw_turned_piece(edit, &size), shift = {0};
  for (int draws = 0; !fits && draws < MOST_DRAWS; draws++) {
    tb_point target = cell_with(edit, !sets);
    shift = tb_point_minus(target, points[tb_random_below(edit->random, size)]);
    fits = tb_point_part(edit->drawn.lattice, shift) == 0;
    for (int32_t i = 0; fits && i < size; i++)
      fits = cell_holds(edit, tb_point_plus(points[i], shift), !sets);
  }
  for (int32_t i = 0; fits && i < size; i++)
    *draft_mark(&edit->drawn, tb_point_plus(points[i], shift)) = sets ? MARK_SET : MARK_BLANK;
  free(points);
}

/* A search meets the parts of the board in another order. A turn would make other axes wrap. */
static void turn_or_roll(grid_edit *edit) {
  draft *drawn = &edit->drawn;
  if (!drawn->wrap)
    draft_turn(drawn, uniform_between(edit->random, 1, 2 * drawn->lattice->rotation_count - 1));
  for (draft_axis axis = 0; axis < draft_axis_count(drawn->lattice); axis++)
    if (draft_wraps(drawn, axis))
      draft_roll(drawn, axis, tb_random_below(edit->random, draft_line_count(drawn, axis)));
}

/* Drops or doubles up to half of the rows, of the columns, or of the layers. */
static void splice_lines(grid_edit *edit) {
  draft *drawn = &edit->drawn;
  draft_axis axis = (draft_axis)tb_random_below(edit->random, draft_axis_count(drawn->lattice));
  draft_turn(drawn, 0);
  int32_t lines = draft_line_count(drawn, axis);
  if (lines == 0)
    return;
  int32_t longest = uniform_between(edit->random, 1, GREATER(lines / 2, 1));
  int32_t length = uniform_between(edit->random, 1, longest);
  int32_t first = tb_random_below(edit->random, lines - length + 1);
  if (length < lines && tb_random_below(edit->random, 2))
    draft_splice(drawn, axis, first, first + length);
  else
    draft_splice(drawn, axis, first + length, first);
}

static bool has_pieces(const tb_instance *instance) {
  return instance->piece_count > 0;
}

static bool has_optional_cells(const tb_instance *instance) {
  return instance->optional.cells != NULL;
}

typedef struct {
  void (*make)(grid_edit *edit);
  int32_t weight;
  bool (*applies)(const tb_instance *instance); /* or NULL if it always does */
} grid_change;

static const grid_change CHANGES[] = {
    {flip_cell, 3},    {move_cell, 6},    {flip_piece, 6, has_pieces},
    {splice_lines, 3}, {turn_or_roll, 1}, {flip_optional, 2, has_optional_cells}};

static const grid_change *draw_change(grid_edit *edit) {
  const grid_change *drawn = CHANGES;
  int32_t total = 0;
  for (const grid_change *each = CHANGES; each < CHANGES + COUNT_OF(CHANGES); each++) {
    if (each->applies && !each->applies(edit->instance))
      continue;
    total += each->weight;
    if (tb_random_below(edit->random, total) < each->weight)
      drawn = each;
  }
  return drawn;
}

static void change_grid(tb_instance *instance, tb_grid *grid, uint64_t *random) {
  grid_edit edit = {.instance = instance,
                    .drawn = draft_of(instance, grid),
                    .around = neighbourhood_of(tb_instance_lattice(instance)),
                    .random = random};
  draft_add_margin(&edit.drawn, MARGIN);
  if (tb_grid_count(grid) > 0)
    draw_change(&edit)->make(&edit);
  else if (grid_size(&edit.drawn.grid) > 0)
    *draft_mark(&edit.drawn, any_cell(&edit)) = MARK_SET;
  if (draft_cell_count(&edit.drawn) == 0) {
    tb_grid_free(&edit.drawn.grid);
    return;
  }
  draft_turn(&edit.drawn, 0);
  draft_store(&edit.drawn, instance, grid);
}

void change_board(tb_instance *instance, uint64_t *random) {
  change_grid(instance, &instance->board, random);
}

void change_figures(tb_instance *instance, uint64_t *random) {
  change_grid(instance, &instance->figures[tb_random_below(random, 2)], random);
}
