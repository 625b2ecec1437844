/* Sound by the pigeonhole principle: if the two figures have more cells in the overlap of their boxes than
 * the overlap has room for, two of those cells coincide. */
#include "ladder/rules/rules.h"
#include "runtime/work.h"

/* sums[row * stride + col] counts the cells above that row and left of that column. */
typedef struct {
  const int32_t *sums;
  int32_t stride;
} summed_area;

typedef struct {
  summed_area fixed, moving[TB_TURNS];
} crowding;

static summed_area sum_up(tb_run *run, const tb_grid *figure) {
  int32_t stride = figure->width + 1;
  int32_t *sums = TB_NEW(run, int32_t, (figure->height + 1) * stride);
  for (int32_t row = 0; row < figure->height; row++) {
    tb_checkpoint(run, TB_WORK_LOOK_UP * (uint64_t)stride);
    for (int32_t col = 0, in_row = 0; col < figure->width; col++) {
      in_row += figure->cells[row * figure->width + col];
      sums[(row + 1) * stride + col + 1] = sums[row * stride + col + 1] + in_row;
    }
  }
  return (summed_area){sums, stride};
}

static void *prepare(tb_run *run, const tb_pair *pair) {
  crowding *rule = TB_NEW(run, crowding, 1);
  rule->fixed = sum_up(run, &pair->fixed);
  for (int32_t i = 0; i < pair->turn_count; i++)
    rule->moving[i] = sum_up(run, &pair->moving[i]);
  return rule;
}

/* The figure has its corner at (row, col). */
static int32_t cells_in(summed_area figure, int32_t row, int32_t col, tb_overlap box) {
  const int32_t *above = figure.sums + (box.top - row) * figure.stride;
  const int32_t *below = figure.sums + (box.bottom - row) * figure.stride;
  return below[box.right - col] - below[box.left - col] - above[box.right - col] + above[box.left - col];
}

static bool skips(const tb_offset *offset, int64_t best, void *data) {
  (void)best;
  const crowding *rule = data;
  tb_overlap box = tb_overlap_at(offset);
  int32_t cells = cells_in(rule->fixed, 0, 0, box) +
                  cells_in(rule->moving[offset->turn_index], offset->row, offset->col, box);
  return cells > (box.bottom - box.top) * (box.right - box.left);
}

const tb_rule tb_rule_crowding = {.name = "crowding",
                                  .summary = "skip offsets where the overlap has more cells than room",
                                  .prepare_frame = prepare,
                                  .skips = skips};
