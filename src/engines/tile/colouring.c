/* Colouring arguments. Shade every so many rows, columns, layers or diagonals. Wherever a piece lies, it
 * covers one of a few numbers of shaded cells, and over all the copies these must add up to the board's. */
#include "cover/geometry.h"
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

/* Moving a shape only changes which of its classes of lines is the shaded one. */
static void widen(shade_range *range, const tb_shape *shape, tb_colouring stripes) {
  int32_t counts[LONGEST_PERIOD] = {0}, period = stripes.period;
  for (int32_t i = 0; i < shape->size; i++)
    counts[tb_colour_of(stripes, tb_shape_step(shape, i))]++;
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

static coverage coverage_of(const tb_cover *cover, tb_colouring stripes) {
  coverage all = {0};
  shade_range range = {.most = -1};
  for (int32_t i = 0, count = tb_shape_count(cover); i < count; i++) {
    tb_shape shape = tb_shape_at(cover, i);
    widen(&range, &shape, stripes);
    tb_checkpoint(cover->run, TB_WORK_SCATTER * (uint64_t)shape.size);
    if (i + 1 < count && tb_shape_at(cover, i + 1).kind == shape.kind)
      continue;
    add_kind(&all, cover, shape.kind, range);
    range = (shade_range){.most = -1};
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

/* The cells on each line of each direction. A direction's lines start at -`middle`. */
typedef struct {
  int32_t *cells;
  int32_t middle, lines;
} line_census;

static line_census count_lines(const tb_cover *cover) {
  tb_point sides = tb_board_sides(cover);
  int32_t directions = tb_direction_count(cover);
  line_census census = {.middle = sides.col + (directions > TB_GRID_AXES ? sides.row : 0)};
  census.lines = census.middle + sides.layer + sides.row + sides.col;
  census.cells = TB_NEW(cover->run, int32_t, census.lines * directions);
  int32_t *middles = census.cells + census.middle;
  for (int32_t row = 0; cover->layout && row < sides.row; row++) {
    const uint8_t *is_cell = cover->is_cell + row * cover->stride;
    for (int32_t col = 0; col < sides.col; col++)
#pragma GCC unroll 4
      for (int32_t axis = 0; axis < TB_GRID_AXES; axis++)
        middles[axis * census.lines + tb_grid_position(axis, (tb_cell){row, col}).line] += is_cell[col];
    tb_checkpoint(cover->run, TB_WORK_LOOK_UP * (uint64_t)sides.col);
  }
  for (int32_t direction = 0; !cover->layout && direction < directions; direction++) {
    tb_point across = tb_stripes(direction, 1).across;
    for (int32_t cell = 0; cell < cover->cell_count; cell++)
      middles[direction * census.lines + tb_dot(across, cover->points[cell])]++;
    tb_checkpoint(cover->run, TB_WORK_LOOK_UP * (uint64_t)cover->cell_count);
  }
  return census;
}

static bool refute_stripes(const tb_cover *cover, const line_census *census, int32_t direction,
                           int32_t period) {
  tb_colouring stripes = tb_stripes(direction, period);
  if (tb_repeats_earlier_stripes(stripes) || !tb_colouring_holds(cover, stripes))
    return false;
  int32_t shaded[LONGEST_PERIOD] = {0};
  for (int32_t i = 0, phase = tb_residue(-census->middle, period); i < census->lines; i++) {
    shaded[phase] += census->cells[direction * census->lines + i];
    phase = phase + 1 < period ? phase + 1 : 0;
  }
  coverage all = coverage_of(cover, stripes);
  for (int32_t phase = 0; phase < period; phase++)
    if (shaded[phase] > 0 && !can_cover(&all, (tally){cover->cell_count, shaded[phase]}))
      return tb_give_shading_as_reason(cover, stripes, phase, shaded[phase]);
  return false;
}

static int32_t longest_extent(const tb_shape *shape) {
  tb_point low = {0}, high = {0};
  for (int32_t i = 0; i < shape->size; i++) {
    tb_point at = tb_shape_step(shape, i);
    low = (tb_point){TB_MIN(low.layer, at.layer), TB_MIN(low.row, at.row), TB_MIN(low.col, at.col)};
    high = (tb_point){TB_MAX(high.layer, at.layer), TB_MAX(high.row, at.row), TB_MAX(high.col, at.col)};
  }
  tb_point span = tb_point_minus(high, low);
  return 1 + TB_MAX(span.layer, TB_MAX(span.row, span.col));
}

static int32_t longest_period(const tb_cover *cover) {
  enum { FEW_SHAPES = 2 };
  int64_t longest = 2, cells = 1;
  int32_t count = tb_shape_count(cover);
  for (int32_t i = 0; i < count; i++) {
    tb_shape shape = tb_shape_at(cover, i);
    int32_t extent = longest_extent(&shape);
    longest = TB_MAX(longest, extent);
    cells += shape.size;
  }
  int64_t affordable = count <= FEW_SHAPES ? LONGEST_PERIOD : 2 + MOST_SHADED_CELLS / cells;
  return (int32_t)TB_MIN(longest, TB_MIN(affordable, LONGEST_PERIOD));
}

bool tb_refute_by_colouring(const tb_cover *cover) {
  if (!tb_puzzle_of(cover) || (cover->smallest_size == 1 && !cover->has_copies))
    return false;
  line_census census = count_lines(cover);
  int32_t chessboard = tb_chessboard_direction(cover);
  bool is_refuted = false;
  for (int32_t period = 2, longest = longest_period(cover); period <= longest && !is_refuted; period++) {
    is_refuted = chessboard >= 0 && refute_stripes(cover, &census, chessboard, period);
    for (int32_t direction = 0; direction < tb_direction_count(cover) && !is_refuted; direction++)
      is_refuted = direction != chessboard && refute_stripes(cover, &census, direction, period);
  }
  tb_free(cover->run, census.cells);
  return is_refuted;
}
