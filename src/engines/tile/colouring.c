/* Colouring arguments. Shade every so many rows, columns or diagonals. Wherever a piece lies, it covers one
 * of a few numbers of shaded cells, and over all the copies these must add up to the board's. */
#include "cover/grid.h"
#include "engines/tile/reason.h"
#include "engines/tile/refute.h"
#include "engines/tile/task.h"
#include "runtime/work.h"

enum {
  LONGEST_PERIOD = 32,
  MOST_SHADED_CELLS = 256, /* of stencils, over all periods above 2: those help only where shapes are few */
};

/* Numbers of cells and of shaded cells. */
typedef struct {
  int64_t cells, shaded;
} tally;

/* What the pieces can cover. It is `owed`, plus whole multiples of `step` and of (0, shaded_step). */
typedef struct {
  tally owed; /* by the copies that must be used, each on its fewest shaded cells */
  tally step;
  int64_t shaded_step;
  int64_t most_owed;       /* the shaded cells of those copies, each on its most */
  tally lightest, darkest; /* the spare copies with the least and the greatest share of shaded cells */
} coverage;

/* The shaded cells that one copy of a kind can cover: from `least` to `most`, in multiples of `step`. */
typedef struct {
  int32_t least, most, step;
} shade_range;

static int32_t line_of(int32_t axis, tb_cell cell) {
  return tb_grid_position(axis, cell).line;
}

static int32_t residue(int32_t line, int32_t period) {
  return (line % period + period) % period;
}

/* Moving a shape only changes which of its classes of lines is the shaded one. */
static void widen(shade_range *range, const tb_orientation *shape, int32_t axis, int32_t period) {
  int32_t counts[LONGEST_PERIOD] = {0};
  for (int32_t i = 0; i < shape->size; i++)
    counts[residue(line_of(axis, shape->cells[i]), period)]++;
  for (int32_t i = 0; i < period; i++) {
    if (range->most < 0)
      range->least = range->most = counts[i];
    range->step = tb_gcd(range->step, counts[i] - range->least);
    range->least = TB_MIN(range->least, counts[i]);
    range->most = TB_MAX(range->most, counts[i]);
  }
}

static int64_t wide_gcd(int64_t a, int64_t b) {
  while (b != 0) {
    int64_t rest = a % b;
    a = b;
    b = rest;
  }
  return a < 0 ? -a : a;
}

/* Euclid's algorithm on the cells keeps the lattice of sums in Hermite normal form. */
static void add_to_lattice(coverage *all, tally added) {
  while (added.cells != 0) {
    int64_t times = all->step.cells / added.cells;
    tally rest = {all->step.cells - times * added.cells, all->step.shaded - times * added.shaded};
    all->step = added;
    added = rest;
  }
  all->shaded_step = wide_gcd(all->shaded_step, added.shaded);
  if (all->shaded_step > 0)
    all->step.shaded %= all->shaded_step;
}

static bool is_darker(tally a, tally b) {
  return a.shaded * b.cells > b.shaded * a.cells;
}

static void add_kind(coverage *all, const tb_cover *cover, int32_t kind, shade_range range) {
  int64_t copies = tb_least_copies(cover, kind), size = cover->kinds[kind].size;
  all->owed.cells += copies * size;
  all->owed.shaded += copies * range.least;
  all->most_owed += copies * range.most;
  add_to_lattice(all, (tally){0, range.step});
  if (tb_spare_copies(cover, kind) == 0)
    return;
  tally light = {size, range.least}, dark = {size, range.most};
  add_to_lattice(all, light);
  if (all->lightest.cells == 0 || is_darker(all->lightest, light))
    all->lightest = light;
  if (all->darkest.cells == 0 || is_darker(dark, all->darkest))
    all->darkest = dark;
}

static coverage coverage_of(const tb_cover *cover, int32_t axis, int32_t period) {
  coverage all = {0};
  const tb_orientation *shape = cover->layout->orientations, *end = shape + cover->layout->orientation_count;
  while (shape < end) {
    shade_range range = {.most = -1};
    int32_t kind = shape->piece;
    for (; shape < end && shape->piece == kind; shape++) {
      widen(&range, shape, axis, period);
      tb_checkpoint(cover->run, TB_WORK_SCATTER * (uint64_t)shape->size);
    }
    add_kind(&all, cover, kind, range);
  }
  return all;
}

static bool can_cover(const coverage *all, tally board) {
  tally rest = {board.cells - all->owed.cells, board.shaded - all->owed.shaded};
  tally least_rest = {rest.cells, board.shaded - all->most_owed};
  if (rest.shaded < 0 || (rest.cells == 0 && least_rest.shaded > 0))
    return false;
  if (is_darker(all->lightest, rest) || is_darker(least_rest, all->darkest))
    return false;
  int64_t steps = all->step.cells > 0 ? rest.cells / all->step.cells : 0;
  int64_t left = rest.shaded - steps * all->step.shaded;
  return all->shaded_step > 0 ? left % all->shaded_step == 0 : left == 0;
}

/* On the instance's own board, which may be turned against the layout's. */
static const char *name_lines(const tb_cover *cover, int32_t axis) {
  static const tb_cell ALONG[TB_GRID_AXES] = {{0, 1}, {1, 0}, {1, -1}, {1, 1}};
  tb_cell from = tb_layout_cell(cover->layout, (tb_cell){0, 0});
  tb_cell to = tb_layout_cell(cover->layout, ALONG[axis]);
  if (from.row == to.row || from.col == to.col)
    return from.row == to.row ? "row" : "column";
  return to.row - from.row == to.col - from.col ? "falling diagonal" : "rising diagonal";
}

static bool give_reason(const tb_cover *cover, int32_t axis, int32_t period, int32_t phase, int32_t shaded) {
  if (period == 2 && axis == TB_ALONG_DIAGONALS)
    return tb_give_reason(cover,
                          "coloured as a chessboard, the board has %d cells of one colour and %d of the "
                          "other, and the pieces cannot match that balance",
                          shaded, cover->cell_count - shaded);
  int32_t cell = 0;
  while (!cover->is_cell[cell] || residue(line_of(axis, tb_cell_coordinates(cover, cell)), period) != phase)
    cell++;
  return tb_give_reason(cover,
                        "with one %s in %d shaded, through %s, the pieces cannot cover exactly the %d shaded "
                        "cell%s",
                        name_lines(cover, axis), period, tb_name_cell(cover, cell).text, shaded,
                        shaded == 1 ? "" : "s");
}

/* `line_cells` starts at the line -width. */
static bool refute_period(const tb_cover *cover, const int32_t *line_cells, int32_t axis, int32_t period) {
  const tb_grid *board = &cover->layout->board;
  int32_t shaded[LONGEST_PERIOD] = {0};
  for (int32_t i = 0, phase = residue(-board->width, period); i < board->height + 2 * board->width; i++) {
    shaded[phase] += line_cells[i];
    phase = phase + 1 < period ? phase + 1 : 0;
  }
  coverage all = coverage_of(cover, axis, period);
  for (int32_t phase = 0; phase < period; phase++)
    if (shaded[phase] > 0 && !can_cover(&all, (tally){cover->cell_count, shaded[phase]}))
      return give_reason(cover, axis, period, phase, shaded[phase]);
  return false;
}

static int32_t longest_period(const tb_layout *layout) {
  int64_t longest = 2, cells = 1;
  for (int32_t i = 0; i < layout->orientation_count; i++) {
    longest = TB_MAX(longest, TB_MAX(layout->orientations[i].height, layout->orientations[i].width));
    cells += layout->orientations[i].size;
  }
  int64_t affordable = layout->orientation_count <= 2 ? LONGEST_PERIOD : 2 + MOST_SHADED_CELLS / cells;
  return (int32_t)TB_MIN(longest, TB_MIN(affordable, LONGEST_PERIOD));
}

static void count_lines(const tb_cover *cover, int32_t *line_cells, int32_t lines) {
  const tb_grid *board = &cover->layout->board;
  for (int32_t row = 0; row < board->height; row++) {
    const uint8_t *is_cell = cover->is_cell + row * cover->stride;
    for (int32_t col = 0; col < board->width; col++)
#pragma GCC unroll 4
      for (int32_t axis = 0; axis < TB_GRID_AXES; axis++)
        line_cells[axis * lines + board->width + line_of(axis, (tb_cell){row, col})] += is_cell[col];
    tb_checkpoint(cover->run, TB_WORK_LOOK_UP * (uint64_t)board->width);
  }
}

bool tb_refute_by_colouring(const tb_cover *cover) {
  static const int32_t CHESSBOARD_FIRST[] = {TB_ALONG_DIAGONALS, TB_ALONG_ROWS, TB_ALONG_COLUMNS,
                                             TB_ALONG_ANTIDIAGONALS};
  if (!cover->layout || (cover->smallest_size == 1 && !cover->has_copies))
    return false;
  int32_t lines = cover->layout->board.height + 2 * cover->layout->board.width;
  int32_t *line_cells = TB_NEW(cover->run, int32_t, lines * TB_GRID_AXES);
  count_lines(cover, line_cells, lines);
  bool is_refuted = false;
  for (int32_t period = 2, longest = longest_period(cover->layout); period <= longest; period++)
    for (int32_t i = 0; i < TB_GRID_AXES && !is_refuted; i++)
      is_refuted =
          refute_period(cover, line_cells + CHESSBOARD_FIRST[i] * lines, CHESSBOARD_FIRST[i], period);
  tb_free(cover->run, line_cells);
  return is_refuted;
}
