/* The check of a witness. It turns shapes in its own way, so that a slip in a search is not repeated here. */
#include "model/checks.h"
#include "model/error.h"

#include <internal/puzzle.h>
#include <stdlib.h>

typedef struct {
  int16_t row, col;
} shape_point;

/* The cells of a shape, from the corner of their box. */
typedef struct {
  shape_point *points;
  int32_t count, height, width;
} outline;

/* Where a point lands: origin + row * down + col * across. */
typedef struct {
  int64_t row, col;
  shape_point down, across;
  int32_t height, width;
} transform;

static bool trace(const tb_grid *shape, outline *traced) {
  int32_t count = 0, top = INT16_MAX, left = INT16_MAX, bottom = 0, right = 0;
  shape_point *points = calloc((size_t)tb_grid_count(shape) + 1, sizeof *points);
  if (!points)
    return false;
  for (int32_t row = 0; row < shape->height; row++)
    for (int32_t col = 0; col < shape->width; col++) {
      points[count] = (shape_point){(int16_t)row, (int16_t)col};
      count += shape->cells[row * shape->width + col];
    }
  for (int32_t i = 0; i < count; i++) {
    top = points[i].row < top ? points[i].row : top;
    left = points[i].col < left ? points[i].col : left;
    bottom = points[i].row > bottom ? points[i].row : bottom;
    right = points[i].col > right ? points[i].col : right;
  }
  for (int32_t i = 0; i < count; i++)
    points[i] = (shape_point){(int16_t)(points[i].row - top), (int16_t)(points[i].col - left)};
  *traced = (outline){points, count, bottom - top + 1, right - left + 1};
  return true;
}

static transform transform_of(const outline *shape, tb_placement placement) {
  transform p = {0, 0, {1, 0}, {0, 1}, shape->height, shape->width};
  if (placement.turn >= 4)
    p = (transform){0, shape->width - 1, {1, 0}, {0, -1}, p.height, p.width};
  for (int quarter = 0; quarter < placement.turn % 4; quarter++)
    p = (transform){p.col,
                    p.height - 1 - p.row,
                    {p.down.col, (int16_t)-p.down.row},
                    {p.across.col, (int16_t)-p.across.row},
                    p.width,
                    p.height};
  p.row += placement.row;
  p.col += placement.col;
  return p;
}

/* The canvas cell under a transformed point, or NULL if it is off the canvas. */
static uint8_t *cell_under(const tb_grid *canvas, const transform *p, shape_point at) {
  int64_t row = p->row + at.row * p->down.row + at.col * p->across.row;
  int64_t col = p->col + at.row * p->down.col + at.col * p->across.col;
  bool inside = row >= 0 && row < canvas->height && col >= 0 && col < canvas->width;
  return inside ? &canvas->cells[row * canvas->width + col] : NULL;
}

static int64_t extent(int64_t start_a, int64_t size_a, int64_t start_b, int64_t size_b) {
  int64_t end = start_a + size_a > start_b + size_b ? start_a + size_a : start_b + size_b;
  return end - (start_a < start_b ? start_a : start_b);
}

static bool check_frame(const tb_instance *instance, const tb_placement *placed, int32_t count,
                        outline *shapes, int64_t *area, tb_error *error) {
  if (count != 2 || placed[0].piece != 0 || placed[1].piece != 1)
    return TB_FAIL(error, "it is not the two figures in their order");
  if (!trace(&instance->figures[0], &shapes[0]) || !trace(&instance->figures[1], &shapes[1]))
    return TB_FAIL(error, TB_OUT_OF_MEMORY);
  transform a = transform_of(&shapes[0], placed[0]), b = transform_of(&shapes[1], placed[1]);
  if (__builtin_mul_overflow(extent(placed[0].row, a.height, placed[1].row, b.height),
                             extent(placed[0].col, a.width, placed[1].col, b.width), area))
    return TB_FAIL(error, "the figures are too far apart to measure");
  tb_grid canvas;
  if (!tb_grid_init(&canvas, a.height, a.width, 0))
    return TB_FAIL(error, TB_OUT_OF_MEMORY);
  a.row -= placed[0].row, b.row -= placed[0].row;
  a.col -= placed[0].col, b.col -= placed[0].col;
  for (int32_t i = 0; i < shapes[0].count; i++) {
    uint8_t *cell = cell_under(&canvas, &a, shapes[0].points[i]);
    if (cell)
      *cell = 1;
  }
  bool meet = false;
  for (int32_t i = 0; i < shapes[1].count && !meet; i++) {
    const uint8_t *cell = cell_under(&canvas, &b, shapes[1].points[i]);
    meet = cell && *cell;
  }
  tb_grid_free(&canvas);
  return !meet || TB_FAIL(error, "the figures overlap");
}

static bool cover_cell(uint8_t *cell, int32_t placement, tb_error *error) {
  if (!cell || !*cell)
    return TB_FAIL(error, "placement %d lies %s", placement + 1,
                   cell ? "on a blocked cell or another piece" : "off the board");
  *cell = 0;
  return true;
}

/* On the very cells that users are shown. */
static bool lay_on_lattice(const tb_instance *instance, const tb_placement *placed, int32_t count,
                           tb_grid *uncovered, int64_t *worth, tb_error *error) {
  bool ok = true;
  for (int32_t i = 0; ok && i < count; i++) {
    int32_t size;
    tb_cell *cells = tb_placement_cells(instance, placed[i], &size);
    if (!cells)
      return TB_FAIL(error, TB_OUT_OF_MEMORY);
    for (const tb_cell *at = cells; ok && at < cells + size; at++)
      ok = cover_cell(at->row < 0 ? NULL : &uncovered->cells[at->row * uncovered->width + at->col], i, error);
    free(cells);
    *worth += instance->maximize_cells ? size : tb_piece_worth(instance, placed[i].piece);
  }
  return ok;
}

static bool lay_pieces(const tb_instance *instance, const tb_placement *placed, int32_t count,
                       outline *shapes, tb_grid *uncovered, int64_t *worth, tb_error *error) {
  for (int32_t i = 0; i < count; i++) {
    outline *shape = &shapes[placed[i].piece];
    if (!shape->points && !trace(&instance->pieces[placed[i].piece].shape, shape))
      return TB_FAIL(error, TB_OUT_OF_MEMORY);
    transform p = transform_of(shape, placed[i]);
    for (int32_t k = 0; k < shape->count; k++)
      if (!cover_cell(cell_under(uncovered, &p, shape->points[k]), i, error))
        return false;
    *worth += instance->maximize_cells ? shape->count : tb_piece_worth(instance, placed[i].piece);
  }
  return true;
}

static bool check_copies(const tb_instance *instance, const tb_placement *placed, int32_t count,
                         tb_error *error) {
  int32_t *used = calloc(instance->piece_count, sizeof *used);
  if (!used)
    return TB_FAIL(error, TB_OUT_OF_MEMORY);
  for (int32_t i = 0; i < count; i++)
    used[placed[i].piece]++;
  bool ok = true, is_exact = tb_problem_at(instance->problem)->is_exact_cover;
  for (int32_t i = 0; ok && i < instance->piece_count; i++) {
    int32_t copies = instance->pieces[i].copies;
    int32_t least = is_exact ? tb_piece_least(instance, i) : 0;
    if (copies != TB_UNLIMITED && (used[i] > copies || (used[i] < least && least == copies)))
      ok = TB_FAIL(error, "piece %d is used %d times, but has %d copies", i + 1, used[i], copies);
    else if (used[i] < least)
      ok = TB_FAIL(error, "piece %d is used %d times, but must be at least %d times", i + 1, used[i], least);
  }
  free(used);
  return ok;
}

static bool check_board(const tb_instance *instance, const tb_placement *placed, int32_t count,
                        outline *shapes, int64_t *worth, tb_error *error) {
  tb_grid uncovered;
  if (!tb_grid_copy(&instance->board, &uncovered))
    return TB_FAIL(error, TB_OUT_OF_MEMORY);
  bool ok = tb_is_plain_grid(instance) ? lay_pieces(instance, placed, count, shapes, &uncovered, worth, error)
                                       : lay_on_lattice(instance, placed, count, &uncovered, worth, error);
  ok = ok && check_copies(instance, placed, count, error);
  for (int32_t i = 0; instance->optional.cells && i < uncovered.height * uncovered.width; i++)
    uncovered.cells[i] &= !instance->optional.cells[i];
  bool must_cover =
      tb_problem_at(instance->problem)->is_exact_cover && !(tb_instance_features(instance) & TB_GAPS);
  if (ok && must_cover && tb_grid_count(&uncovered) > 0)
    ok = TB_FAIL(error, "%d cells are not covered", tb_grid_count(&uncovered));
  tb_grid_free(&uncovered);
  return ok;
}

bool tb_check_geometry(const tb_instance *instance, const tb_placement *placements, int32_t count,
                       int64_t *value, tb_error *error) {
  bool has_figures = tb_problem_at(instance->problem)->has_figures;
  int32_t kinds = has_figures ? 2 : instance->piece_count;
  for (int32_t i = 0; i < count; i++) {
    if (placements[i].piece < 0 || placements[i].piece >= kinds)
      return TB_FAIL(error, "placement %d is of a piece that does not exist", i + 1);
    if (!tb_instance_allows_turn(instance, placements[i].turn))
      return TB_FAIL(error, "placement %d has a turn that is not allowed", i + 1);
  }
  outline *shapes = calloc(kinds, sizeof *shapes);
  if (!shapes)
    return TB_FAIL(error, TB_OUT_OF_MEMORY);
  bool ok = (has_figures ? check_frame : check_board)(instance, placements, count, shapes, value, error);
  for (int32_t i = 0; i < kinds; i++)
    free(shapes[i].points);
  free(shapes);
  return ok;
}
