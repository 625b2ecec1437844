/* Sound because pieces do not overlap: those still to be laid take no more cells than are open. A tiling
 * must also use every copy that it owes, and fill the rest with other pieces, whose sizes share a divisor.
 * For frame, an offset whose area is no less than the best cannot improve on it, clash or no clash. */
#include "ladder/rules/rules.h"
#include "runtime/numbers.h"

/* The gcd of the sizes of the pieces whose number is free, or 0 if there are none. */
static void *prepare(tb_run *run, const tb_space *space) {
  const tb_cover *cover = space->cover;
  int32_t *step = TB_NEW(run, int32_t, 1);
  for (int32_t i = 0; i < cover->stencil_count; i++) {
    int32_t kind = cover->stencils[i].kind;
    bool has_range = cover->optional_copies && cover->optional_copies[kind] > 0;
    if (has_range || cover->kinds[kind].copies == TB_UNLIMITED)
      *step = tb_gcd(*step, cover->kinds[kind].size);
  }
  return step;
}

static bool copies_add_up(const tb_state *state, int32_t step) {
  int64_t spare = state->open_count - state->cells_owed;
  return spare == 0 || (spare > 0 && step > 0 && spare % step == 0);
}

static int64_t bound(tb_state *state, void *step) {
  if (state->problem == TB_COUNT && !copies_add_up(state, *(const int32_t *)step))
    return 0;
  return tb_capacity(state, state->open_count);
}

static bool skips(const tb_offset *offset, int64_t best, void *data) {
  (void)data;
  return offset->area >= best;
}

const tb_rule tb_rule_area = {
    .name = "area",
    .summary =
        "the pieces still to lay must fit in the area left; for frame, skip offsets whose area is no better",
    .prepare = prepare,
    .bound = bound,
    .skips = skips,
    .features = TB_RANGES | TB_GAPS | TB_WORTHS | TB_ANY_COVER};
