#include "engines/frame/figures.h"

enum { HALF_TURN = 2, UPSIDE_DOWN = 6 };
enum { WORK_AN_ITEM = 4 }; /* to read a row or list a cell; this only sets how often the clock is read */

static bool has_orientation(const tb_figures *figures, const tb_bitmap *figure) {
  for (int32_t index = 0; index < figures->orientation_count; index++)
    if (tb_bitmap_equal(&figures->orientations[index].figure, figure))
      return true;
  return false;
}

static void add_orientations(tb_run *run, const tb_instance *instance, tb_bitmap moving,
                             tb_figures *figures) {
  tb_bitmap turned[TB_TURNS] = {moving};
  for (int32_t turn = 1; turn <= (instance->no_rotate ? HALF_TURN : 3); turn++)
    turned[turn] = tb_bitmap_turn(run, &turned[turn - 1]);
  for (int32_t turn = 0; turn < 4 && instance->reflect; turn += instance->no_rotate ? HALF_TURN : 1)
    turned[tb_turn_then(turn, UPSIDE_DOWN)] = tb_bitmap_flip(run, &turned[turn]);
  for (int32_t turn = 0; turn < TB_TURNS; turn++)
    if (tb_instance_allows_turn(instance, turn) && !has_orientation(figures, &turned[turn]))
      figures->orientations[figures->orientation_count++] = (tb_figure_orientation){
          .turn = turn, .figure = turned[turn], .half_turned = turned[tb_turn_then(turn, HALF_TURN)]};
}

TB_KERNEL void count_by_window_kernel(const tb_bitmap *fixed, int32_t *window_start) {
  int32_t cells = 0;
  for (int32_t strip = 0; strip < bitmap_strips(fixed); strip++)
    for (int32_t top = 0; top < fixed->height; top += WINDOW_ROWS) {
      for (int32_t row = top; row < top + WINDOW_ROWS; row++)
        cells += tb_popcount(bitmap_strip(fixed, strip)[row]);
      *++window_start = cells;
    }
}
TB_DISPATCH_VOID(count_by_window, (const tb_bitmap *fixed, int32_t *window_start), (fixed, window_start))

void tb_figures_init(tb_run *run, const tb_instance *instance, const tb_box boxes[2], tb_figures *figures) {
  tb_bitmap bitmaps[2];
  int64_t cells[2], areas[2];
  for (int32_t index = 0; index < 2; index++) {
    bitmaps[index] = tb_bitmap_read(run, &instance->figures[index], boxes[index]);
    cells[index] = tb_bitmap_cells(&bitmaps[index]);
    areas[index] = (int64_t)boxes[index].height * boxes[index].width;
  }
  /* The moves allowed form a group, so it is all the same which figure makes them. */
  int32_t sparser = cells[1] * areas[0] < cells[0] * areas[1] ? 1 : 0;
  *figures = (tb_figures){
      .fixed_figure = sparser, .fixed = bitmaps[sparser], .cells = (int32_t)(cells[0] + cells[1])};
  add_orientations(run, instance, bitmaps[1 - sparser], figures);

  figures->windows_per_strip = (figures->fixed.height + WINDOW_ROWS - 1) / WINDOW_ROWS;
  figures->window_start = TB_NEW(run, int32_t, window_number(figures, bitmap_strips(&figures->fixed), 0) + 1);
  count_by_window(&figures->fixed, figures->window_start);
}

bool tb_figures_list_cells(tb_run *run, tb_figures *figures) {
  const tb_bitmap *fixed = &figures->fixed;
  tb_short_cell *cell = tb_try_alloc(run, (size_t)fixed_cell_count(figures), sizeof *cell);
  if (!cell)
    return false;
  figures->fixed_cells = cell;
  for (int32_t strip = 0; strip < bitmap_strips(fixed); strip++) {
    const tb_short_cell *first = cell;
    for (int32_t row = 0; row < fixed->height; row++)
      for (uint64_t word = bitmap_strip(fixed, strip)[row]; word; word &= word - 1)
        *cell++ = (tb_short_cell){(int16_t)row, (int16_t)(strip * WINDOW_COLS + tb_lowest_bit(word))};
    tb_checkpoint(run, (uint64_t)(cell - first + fixed->height) * WORK_AN_ITEM);
  }
  return true;
}
