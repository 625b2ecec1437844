/* A strategy as written for 1.0. It searches small instances itself, and hands the others to `memo`. */
#include <tilebench/strategy.h>

enum { MOST_CELLS = 24 };

typedef struct search {
  tb_run *run;
  const tb_layout *layout;
  tb_placement *laid;
  uint64_t tilings;
} search;

static void delegate(tb_run *run, const tb_instance *instance) {
  tb_options options = tb_default_options();
  tb_strategy_find("memo", NULL)->solve[instance->problem](run, instance, &options);
}

static void set_cells(const tb_grid *board, const tb_orientation *shape, int32_t anchor, uint8_t is_free) {
  for (int32_t i = 0; i < shape->size; i++)
    board->cells[anchor + shape->cells[i].row * board->width + shape->cells[i].col] = is_free;
}

static void walk(search *state, int32_t cell, int32_t depth, int64_t worth) {
  const tb_layout *layout = state->layout;
  const tb_grid *board = &layout->board;
  bool is_packing = layout->instance->problem == TB_PACK;
  if (!tb_visit(state->run))
    return;
  while (cell < board->height * board->width && !board->cells[cell])
    cell++;
  if (cell == board->height * board->width) {
    if (is_packing)
      tb_report_packing(state->run, worth, state->laid, depth);
    else if (state->tilings == 0)
      tb_report_tiling(state->run, state->laid, depth);
    state->tilings++;
    return;
  }
  int32_t row = cell / board->width, col = cell % board->width;
  for (int32_t i = 0; i < layout->orientation_count; i++) {
    const tb_orientation *shape = &layout->orientations[i];
    if (!tb_layout_fits(layout, i, row, col))
      continue;
    state->laid[depth] = tb_layout_place(layout, i, row, col);
    set_cells(board, shape, cell, 0);
    walk(state, cell, depth + 1, worth + layout->kinds[shape->piece].worth);
    set_cells(board, shape, cell, 1);
  }
  if (is_packing)
    walk(state, cell + 1, depth, worth);
}

static void count_or_pack(tb_run *run, const tb_instance *instance, const tb_options *options) {
  const tb_layout *layout = tb_layout_new(run, instance, TB_UPRIGHT, options->dedupe);
  if (layout->has_copies || layout->free_cells > MOST_CELLS) {
    delegate(run, instance);
    return;
  }
  search state = {run, layout, TB_NEW(run, tb_placement, MOST_CELLS), 0};
  tb_set_node_cost(run, (uint64_t)layout->orientation_count);
  if (instance->problem == TB_PACK)
    tb_report_bound(run, layout->free_cells);
  walk(&state, 0, 0, 0);
  if (instance->problem == TB_COUNT)
    tb_report_count(run, &state.tilings, 1);
  tb_free(run, state.laid);
}

static bool clash(const tb_grid *fixed, const tb_grid *moving, tb_cell at) {
  for (int32_t i = 0; i < moving->height * moving->width; i++) {
    int32_t row = at.row + i / moving->width, col = at.col + i % moving->width;
    bool is_inside = row >= 0 && row < fixed->height && col >= 0 && col < fixed->width;
    if (moving->cells[i] && is_inside && fixed->cells[row * fixed->width + col])
      return true;
  }
  return false;
}

static int64_t span(int32_t fixed, int32_t moving, int32_t offset) {
  return (fixed > offset + moving ? fixed : offset + moving) - (offset < 0 ? offset : 0);
}

static void frame(tb_run *run, const tb_instance *instance, const tb_options *options) {
  const tb_pair *pair = tb_pair_new(run, instance, options->dedupe);
  const tb_grid *fixed = &pair->fixed;
  if (fixed->height * fixed->width > MOST_CELLS) {
    delegate(run, instance);
    return;
  }
  for (int32_t i = 0; i < pair->turn_count; i++) {
    const tb_grid *moving = &pair->moving[i];
    for (int32_t row = -moving->height; row <= fixed->height; row++)
      for (int32_t col = -moving->width; col <= fixed->width; col++) {
        if (!tb_visit(run))
          return;
        int64_t area = span(fixed->height, moving->height, row) * span(fixed->width, moving->width, col);
        if (clash(fixed, moving, (tb_cell){row, col}))
          run->prunes++;
        else
          tb_report_frame(run, area, (tb_placement){0, 0, 0, 0}, (tb_placement){1, pair->turns[i], row, col});
      }
  }
}

TB_STRATEGY_PLUGIN(.name = "old-strategy", .summary = "a strategy of 1.0", .traits = TB_TAKES_DEDUPE,
                   .solve = {[TB_COUNT] = count_or_pack, [TB_PACK] = count_or_pack, [TB_FRAME] = frame});
