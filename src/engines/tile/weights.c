/* These were fitted by an evolution strategy, for the least work on boards cut at random and on rectangles of
 * one piece. The least is flat: a tenth more or less of any weight changes little. */
#include "engines/tile/weights.h"

#include "runtime/numbers.h"

static const tile_weights FOR_A_BAG = {
    .edge = 0.5F,
    .vertex = 0.65F,
    .notch = 0.5F,
    .cell = -0.28F,
    .turns = -1.35F,
    .copies = 0.5F,
    .gap = -0.2F,
    .gaps = 0.75F,
    .contact = 1,
    .corner = 0.5F,
    .freedom = 0.2F,
    .branching = 0.35F,
    .imbalance = -0.6F,
    .row = 0.23F,
};

/* With no copies to tell positions apart, a search that keeps to one front meets the same ones again. */
static const float SWEEPING_ROW = 3;

/* By up to a third, which leads a search elsewhere and leaves it about as strong. */
static void shake(tile_weights *weights, uint64_t salt) {
  enum { STEPS = 1000 };
  float *shaken[] = {&weights->edge,   &weights->vertex,  &weights->notch,     &weights->turns,
                     &weights->corner, &weights->freedom, &weights->branching, &weights->row};
  for (size_t i = 0; i < TB_COUNT_OF(shaken); i++)
    *shaken[i] *= 2.0F / 3 * (1 + (float)(tb_random(&salt) % STEPS) / STEPS);
}

tile_weights tb_tile_weights(const tb_task *task, tile_purpose purpose) {
  tile_weights weights = FOR_A_BAG;
  if (tb_tile_is_unlimited(task)) {
    /* Nothing is gained by being rid of an unlimited piece: only the outline that it leaves counts. */
    weights.edge = -weights.contact / 2;
    weights.vertex = weights.notch = weights.cell = weights.turns = 0;
    weights.corner = 0;
    weights.freedom = 0.75F;
    weights.branching = 0.5F;
    weights.row = 0.5F;
    weights.column = 0.15F;
  }
  if (purpose == TILE_TO_REFUTE) {
    weights.row = tb_tile_is_unlimited(task) ? SWEEPING_ROW : 0;
    weights.column = 0;
  }
  if (task->salt)
    shake(&weights, task->salt);
  return weights;
}
