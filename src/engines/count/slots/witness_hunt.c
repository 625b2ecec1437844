#include "engines/count/slots/witness_hunt.h"

#include "engines/count/slots/way_back.h"
#include "runtime/context.h"

enum {
  HUNTING_PARTS = 16, /* beams ahead get one part in this many of the work */
  FIRST_BEAM = 16,
  DOUBLINGS_A_BEAM = 2,
  WORK_A_FRONTIER = 32,
  WORK_A_RANK = 1024,
  MOST_LAYER_BYTES = 16 << 20,
};

bool tb_lacks_witness(const tb_cover *cover) {
  return !cover->whole && !tb_context_of(cover->run)->found.has_witness;
}

static uint64_t next_beam(const tb_witness_hunt *hunt) {
  return (uint64_t)FIRST_BEAM << DOUBLINGS_A_BEAM * hunt->beams;
}

static bool send_beam(tb_witness_hunt *hunt, const tb_slot_moves *moves) {
  tb_layers *layers = tb_layers_up_to(moves->run, moves->rank_count, moves->key_words, false);
  layers->beam = next_beam(hunt);
  hunt->beams++;
  bool gets_through = tb_sweep_slot_layers(moves, layers, &hunt->work).limb_count > 0;
  if (gets_through)
    tb_report_from_layers(moves, layers);
  tb_layers_free(layers);
  return gets_through;
}

bool tb_hunt_ahead(tb_witness_hunt *hunt, const tb_slot_sweep *sweep) {
  uint64_t work = (WORK_A_FRONTIER * next_beam(hunt) + WORK_A_RANK) * (uint64_t)sweep->moves->rank_count;
  return (hunt->work + work) * HUNTING_PARTS < sweep->work && send_beam(hunt, sweep->moves);
}

void tb_limit_layers(tb_slot_sweep *sweep) {
  if (!sweep->buckets.layers)
    return;
  uint64_t keys = sweep->frontiers + tb_slot_sweep_waiting(sweep);
  uint64_t bytes = keys * (uint64_t)sweep->moves->key_words * sizeof(uint64_t);
  if (bytes > MOST_LAYER_BYTES || !tb_lacks_witness(sweep->moves->fields.input.cover))
    tb_slot_sweep_drop_layers(sweep);
}

/* A beam must get through once it leaves nothing out. */
void tb_find_witness(tb_witness_hunt *hunt, const tb_slot_moves *moves, tb_layers *layers) {
  if (layers) {
    tb_report_from_layers(moves, layers);
    return;
  }
  while (!send_beam(hunt, moves))
    continue;
}
