/* Which cell of the lattice each mark of a sketch stands for. Where rows are slanted, each starts one
 * character further right than the one above, unless hexagons are written without any blank. */
#include "config/sketch.h"
#include "formats/grid_write.h"
#include "util/memory.h"

#include <internal/lattice.h>

typedef struct {
  sketch *in;
  bool is_slanted;
  bool is_loose; /* blanks are not drawn, so rows may start and end anywhere */
  int32_t step;  /* characters from a cell to the next */
  int32_t first; /* the slant of column 0 */
  tb_point sides;
  int32_t drawn; /* marks that stand on a cell of the grid */
} layout;

static bool is_cell(uint8_t mark) {
  return mark != MARK_BLOCKED && mark != MARK_BLANK;
}

static bool is_drawn(uint8_t mark) {
  return mark != MARK_BLANK;
}

static bool has_direction(uint8_t mark) {
  return mark == MARK_DOWN || mark == MARK_UP;
}

/* How far along its row a character is, from a line that slants as the columns do. */
static int32_t slant_of(const layout *laid, const sketch_row *row, int32_t x) {
  return laid->is_slanted ? x - row->row : x;
}

typedef struct {
  const sketch_row *row; /* NULL for none */
  int32_t x;
} mark_place;

static mark_place find_first(const sketch *in, bool (*is_wanted)(uint8_t mark)) {
  for (const sketch_row *row = in->rows; row < in->rows + in->row_count; row++)
    for (int32_t x = 0; x < row->length; x++)
      if (is_wanted(mark_at(in, row, x)))
        return (mark_place){row, x};
  return (mark_place){0};
}

/* Finds the first column and the width, in whole units. `laid->first` starts as the slant of any unit. */
static void measure_columns(layout *laid) {
  const sketch *in = laid->in;
  int32_t unit = laid->step * in->rules.lattice->part_count, low = INT32_MAX, high = INT32_MIN;
  for (const sketch_row *row = in->rows; row < in->rows + in->row_count; row++)
    for (int32_t x = 0; x < row->length; x++) {
      int32_t slant = slant_of(laid, row, x), into_unit = ((slant - laid->first) % unit + unit) % unit;
      if ((laid->is_loose && !is_drawn(mark_at(in, row, x))) || into_unit % laid->step != 0)
        continue;
      low = LESSER(low, slant - into_unit);
      high = GREATER(high, slant - into_unit + unit);
      laid->drawn++;
    }
  laid->first = low;
  laid->sides.col = (high - low) / laid->step;
}

static bool measure_rows(layout *laid) {
  sketch *in = laid->in;
  const sketch_row *end = in->rows + in->row_count;
  bool may_be_ragged = in->rules.free_characters != NULL;
  for (const sketch_row *row = in->rows; row < end; row++) {
    if (!may_be_ragged && !laid->is_loose && row->length != in->rows->length)
      return FAIL_AT_MARK(in, row, LESSER(row->length, in->rows->length),
                          "this row of the %s is %d long, but its first is %d", sketch_subject(in),
                          row->length, in->rows->length);
    bool ends_layer = row + 1 == end || row[1].layer != row->layer;
    if (!may_be_ragged && ends_layer && row->layer > 0 && row->row + 1 != laid->sides.row)
      return FAIL_AT_MARK(in, row, 0, "layer %d of the %s has %d row%s, but its first has %d", row->layer + 1,
                          sketch_subject(in), row->row + 1, row->row == 0 ? "" : "s", laid->sides.row);
    if (ends_layer)
      laid->sides.row = GREATER(laid->sides.row, row->row + 1);
  }
  laid->sides.layer = end[-1].layer + 1;
  return true;
}

static bool fail_without_cells(sketch *in) {
  if (in->rules.free_characters)
    return FAIL(in->why, "this drawing has none of the free characters '%.60s'", in->rules.free_characters);
  return in->rules.is_piece ? FAIL(in->why, "the piece has no cells: there is no '#' in it")
                            : FAIL(in->why, "the board has no rows");
}

/* A triangle with a direction tells where units start. Without one, only a whole parallelogram does. */
static bool measure(sketch *in, layout *laid) {
  const tb_lattice *lattice = in->rules.lattice;
  bool has_halves = lattice->part_count > 1;
  *laid = (layout){.in = in, .is_slanted = has_slanted_rows(lattice) && (in->has_blanks || has_halves)};
  laid->is_loose = laid->is_slanted || lattice->is_chequered;
  laid->step = laid->is_slanted ? layout_of_row(lattice, 0).step : 1;
  mark_place anchor = find_first(in, has_halves ? has_direction : is_cell);
  bool needs_parallelogram = has_halves && !anchor.row;
  bool needs_cell = in->rules.is_piece || in->rules.free_characters;
  anchor = anchor.row ? anchor : find_first(in, is_drawn);
  if (!anchor.row || (needs_cell && !find_first(in, is_cell).row))
    return fail_without_cells(in);
  if (!measure_rows(laid))
    return false;
  laid->first = slant_of(laid, anchor.row, anchor.x) - (mark_at(in, anchor.row, anchor.x) == MARK_UP);
  measure_columns(laid);

  tb_error error;
  if (!tb_check_sides(lattice, laid->sides, in->rules.is_piece, &error))
    return FAIL(in->why, "%s", error.message);
  bool is_parallelogram = laid->drawn == laid->sides.row * laid->sides.col;
  if (needs_parallelogram && !is_parallelogram)
    return FAIL_AT_MARK(in, anchor.row, anchor.x,
                        "which way does this triangle point? Write '^' for a cell that points up and 'v' for "
                        "one that points down, as in ^v^/v^v");
  if (in->rules.wraps && laid->is_slanted && !is_parallelogram)
    return FAIL(in->why, "to wrap, the drawing must fill a parallelogram: rows of one length, each a "
                         "character further right than the one above, with '#' for a blocked cell");
  return true;
}

/* -1 for a character that stands beside or between the cells of the grid. */
static int32_t index_of(const layout *laid, const sketch_row *row, int32_t x) {
  int32_t along = slant_of(laid, row, x) - laid->first, col = along / laid->step;
  if (along < 0 || along % laid->step != 0 || col >= laid->sides.col)
    return -1;
  return (row->layer * laid->sides.row + row->row) * laid->sides.col + col;
}

static bool set_cell(const layout *laid, const sketch_row *row, int32_t x, tb_grid *grid) {
  sketch *in = laid->in;
  uint8_t mark = mark_at(in, row, x);
  int32_t index = index_of(laid, row, x);
  if (index < 0)
    return FAIL_AT_MARK(in, row, x,
                        "this cell is off the %s lattice: put a blank between the cells of a row, and each "
                        "under a blank of the row above",
                        in->rules.lattice->name);
  if (has_direction(mark) && index % 2 != (mark == MARK_UP))
    return FAIL_AT_MARK(in, row, x,
                        "this triangle cannot point %s: they point up and down by turns, along a row and "
                        "from one row to the next",
                        mark == MARK_UP ? "up" : "down");
  grid->cells[index] = has_direction(mark) ? MARK_CELL : mark;
  return true;
}

/* The first cell of a chequered lattice's drawing that is on the other colour than its first of all. */
static mark_place find_misfit(const sketch *in) {
  mark_place first = find_first(in, is_cell);
  for (const sketch_row *row = first.row; row && row < in->rows + in->row_count; row++)
    for (int32_t x = 0; x < row->length; x++) {
      tb_point step = {row->layer - first.row->layer, row->row - first.row->row, x - first.x};
      if (is_cell(mark_at(in, row, x)) && !tb_lattice_has_point(in->rules.lattice, step))
        return (mark_place){row, x};
    }
  return (mark_place){0};
}

/* A piece of one layer whose cells touch by their sides can only be a flat one. */
static bool settle_misfit(sketch *in, mark_place misfit, tb_grid *grid) {
  const tb_lattice *lattice = in->rules.lattice;
  const tb_plane *plane = tb_lattice_plane(lattice, TB_SQUARE);
  tb_error error;
  if (plane && in->rules.is_piece && grid->layers == 1 && !in->has_blanks)
    return tb_shape_lay_flat(lattice, plane, grid, &error) || FAIL(in->why, "%s", error.message);
  return FAIL_AT_MARK(in, misfit.row, misfit.x,
                      "this cell is off the %s lattice: cells and blanks alternate along a row, from row to "
                      "row and from layer to layer",
                      lattice->name);
}

bool sketch_to_grid(sketch *in, tb_grid *grid) {
  layout laid;
  if (!measure(in, &laid))
    return false;
  must_allocate(tb_grid_init(grid, laid.sides.layer * laid.sides.row, laid.sides.col, 0));
  grid->layers = in->rules.lattice->has_layers ? laid.sides.layer : 0;
  bool ok = true;
  for (const sketch_row *row = in->rows; ok && row < in->rows + in->row_count; row++)
    for (int32_t x = 0; ok && x < row->length; x++)
      ok = !is_cell(mark_at(in, row, x)) || set_cell(&laid, row, x, grid);
  mark_place misfit = in->rules.lattice->is_chequered ? find_misfit(in) : (mark_place){0};
  ok = ok && (!misfit.row || settle_misfit(in, misfit, grid));
  if (!ok)
    tb_grid_free(grid);
  return ok;
}

const char *sketch_find_cell(sketch *in, tb_cell cell) {
  layout laid;
  if (!measure(in, &laid))
    return NULL;
  for (const sketch_row *row = in->rows; row < in->rows + in->row_count; row++)
    for (int32_t x = 0; x < row->length; x++)
      if (index_of(&laid, row, x) == cell.row * laid.sides.col + cell.col)
        return sketch_place(row, x);
  return NULL;
}
