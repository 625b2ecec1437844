/* A strategy as a plug-in: counting tilings by recursion, as a first course would write it.
 *
 *   cc -O2 -shared -fPIC $(pkg-config --cflags tilebench) recursive.c -o recursive.so
 *   tilebench solve count cases.in --strategy ./recursive.so */
#include <tilebench/strategy.h>

enum { MOST_CELLS = 10000 }; /* keeps the recursion within the stack */

static void set_cells(const tb_grid *board, const tb_orientation *shape, int32_t anchor, uint8_t is_free) {
  for (int32_t i = 0; i < shape->size; i++)
    board->cells[anchor + shape->cells[i].row * board->width + shape->cells[i].col] = is_free;
}

static uint64_t count_from(tb_run *run, const tb_layout *layout, int32_t cell) {
  const tb_grid *board = &layout->board;
  if (!tb_visit(run)) /* counts the node, and says when a limit is reached */
    return 0;
  while (cell < board->height * board->width && !board->cells[cell])
    cell++;
  if (cell == board->height * board->width)
    return 1;
  uint64_t tilings = 0;
  for (int32_t i = 0; i < layout->orientation_count; i++)
    if (tb_layout_fits(layout, i, cell / board->width, cell % board->width)) {
      set_cells(board, &layout->orientations[i], cell, 0);
      tilings += count_from(run, layout, cell);
      set_cells(board, &layout->orientations[i], cell, 1);
    }
  return tilings;
}

static void count(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  /* The board upright, as a copy that is ours to write on, and every orientation of every piece. */
  const tb_layout *layout = tb_layout_new(run, instance, TB_UPRIGHT, true);
  if (layout->has_copies || layout->free_cells > MOST_CELLS) {
    tb_refuse(run, "it takes unlimited pieces on small boards only");
    return;
  }
  uint64_t tilings = count_from(run, layout, 0);
  tb_report_count(run, &tilings, 1); /* the answer, or a lower bound if the run was stopped */
}

TB_STRATEGY_PLUGIN(.name = "recursive", .summary = "textbook recursion", .solve = TB_SOLVES(TB_COUNT, count));
