#include "engines/pack/tails.h"

#include "engines/pack/axes.h"

enum {
  FIRST_BEAM = 256,
  TAILS_A_LINE = 2,     /* more follow the loss more closely, and leave less work for each */
  LONGEST_PERCENT = 60, /* of the steps: a longer tail is no easier than the whole */
};

static void release_tail(pack_tails *tails) {
  tb_pack_release_proof(&tails->proof);
  tb_pack_release(&tails->band.prices.arena);
  tails->beam = 0;
}

static void sweep_tail(pack_tails *tails, pack_sweep_order *order, int32_t across) {
  pack_proof *proof = &tails->proof;
  int32_t direction = proof->sweeps % PACK_DIRECTIONS;
  tb_pack_prepare_proof(proof, &tails->band.prices, across, direction);
  if (proof->too_large)
    return;
  pack_sweep_request request = {
      .beam = tails->beam, .slack = tb_pack_slack(order->prices, 1), .proves = true};
  tb_pack_sweep_proof(proof, direction, request, true);
  for (int32_t s = 0; s <= order->step_count - tails->length; s++)
    order->steps[s].suffix_bound = TB_MAX(order->steps[s].suffix_bound, proof->least_loss);
}

void tb_pack_bound_by_tails(pack_tails *tails, pack_sweep_order *order, int32_t axis, uint64_t work) {
  const pack_set_packing *sets = order->prices->sets;
  int32_t lines = tb_pack_extent(sets->board->cover, sets->part, axis).lines;
  int32_t stride = 1 + order->step_count / lines / TAILS_A_LINE;
  while (tails->work < work && !tails->proof.too_large && !tails->proof.out_of_memory) {
    uint64_t before = sets->board->work;
    if (tails->beam > 0) {
      tails->beam = tb_pack_wider_beam(tails->beam);
    } else {
      if (100 * (int64_t)(tails->length + stride) >= LONGEST_PERCENT * (int64_t)order->step_count)
        return;
      tails->length += stride;
      tails->beam = FIRST_BEAM;
      tb_pack_tail(&tails->band, order, order->step_count - tails->length);
    }
    sweep_tail(tails, order, tb_pack_axis_across(axis));
    if (tails->proof.tight)
      release_tail(tails);
    tails->work += sets->board->work - before;
  }
}

void tb_pack_reset_tails(pack_tails *tails) {
  release_tail(tails);
  *tails = (pack_tails){0};
}
