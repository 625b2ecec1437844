/* A rule as written for 1.0, with every hook. */
#include <tilebench/rule.h>

static void *prepare(tb_run *run, const tb_space *space) {
  bool *has_monomino = TB_NEW(run, bool, 1);
  for (int32_t i = 0; i < space->layout->kind_count; i++)
    *has_monomino |= space->layout->kinds[i].size == 1;
  return has_monomino;
}

/* Sound for connected pieces: only a monomino covers an open cell that has no open neighbour. */
static int64_t bound(tb_state *state, void *has_monomino) {
  if (*(bool *)has_monomino)
    return TB_NO_BOUND;
  int32_t lonely = 0;
  for (int32_t word = state->first_word; word < state->end_word; word++)
    TB_FOR_EACH_BIT (bit, state->open[word]) {
      tb_cell at = state->space->cells[64 * word + (int32_t)bit];
      if (tb_is_open(state, at.row - 1, at.col) || tb_is_open(state, at.row + 1, at.col) ||
          tb_is_open(state, at.row, at.col - 1) || tb_is_open(state, at.row, at.col + 1))
        continue;
      state->usable[word] &= ~((uint64_t)1 << bit);
      lonely++;
    }
  int32_t copies = 0;
  for (int32_t i = 0; i < state->space->layout->kind_count; i++)
    copies += state->copies_left[i] > 0;
  if (state->problem == TB_PACK && copies == 0)
    return 0;
  return tb_capacity(state, state->open_count - lonely);
}

static void *prepare_frame(tb_run *run, const tb_pair *pair) {
  int64_t *cells = TB_NEW(run, int64_t, 1);
  *cells = tb_grid_count(&pair->fixed) + tb_grid_count(&pair->moving[0]);
  return cells;
}

/* Sound because a frame holds the cells of both figures, and they share none. */
static bool skips(const tb_offset *offset, int64_t best, void *cells) {
  const tb_grid *fixed = &offset->pair->fixed, *moving = &offset->pair->moving[offset->turn_index];
  bool corners_clash = offset->row == 0 && offset->col == 0 && fixed->cells[0] && moving->cells[0];
  return corners_clash || offset->area >= best || offset->area < *(int64_t *)cells;
}

static int64_t least_area(const tb_pair *pair, void *cells) {
  (void)pair;
  return *(int64_t *)cells;
}

TB_RULE_PLUGIN(.name = "old-rule", .summary = "a rule of 1.0", .prepare = prepare, .bound = bound,
               .prepare_frame = prepare_frame, .skips = skips, .least_area = least_area);
