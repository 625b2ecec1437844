#include "engines/pack/prover.h"

#include "engines/pack/axes.h"
#include "engines/pack/jobs.h"

enum {
  TAIL_PARTS = 16,            /* tails get 1/N of a prover's work */
  TUNED_REACH_UNIT_PARTS = 6, /* tuned bands are near a proof within 1/N of a unit */
  MOST_TUNED_ATTEMPTS = 8,    /* then, if its bands are solved, another tuning promises more */
};

static void note_failures(pack_prover *prover, const pack_proof *proof) {
  prover->too_large |= proof->too_large;
  prover->out_of_memory |= proof->out_of_memory;
}

static bool can_go_on(const pack_prover *prover) {
  const pack_set_packing *sets = prover->prices->sets;
  return !tb_pack_is_solved(sets->board, sets->part) && !prover->out_of_memory;
}

/* Into bands and tails. */
static bool may_cut(const pack_prover *prover) {
  const pack_set_packing *sets = prover->prices->sets;
  return prover->two_way && sets->board->cover->layout && sets->cap_count == 0;
}

static void sweep_whole(pack_prover *prover, int32_t direction, int32_t beam, bool proves) {
  if (!can_go_on(prover) || prover->too_large)
    return;
  tb_pack_prepare_proof(&prover->whole, prover->prices, prover->axis, direction);
  note_failures(prover, &prover->whole);
  if (prover->too_large)
    return;
  const pack_sweep_order *opposites[PACK_MOST_BANDS];
  int32_t count = 0;
  for (int32_t b = 0; b < prover->band_count; b++)
    if (prover->band_proofs[b].has_order[!direction])
      opposites[count++] = &prover->band_proofs[b].orders[!direction];
  if (count > 0)
    tb_pack_bound_suffixes(&prover->whole.orders[direction], opposites, count);
  if (proves && may_cut(prover))
    tb_pack_bound_by_tails(&prover->tails[direction], &prover->whole.orders[direction], prover->axis,
                           prover->work / TAIL_PARTS);
  pack_sweep_request request = {.beam = beam, .slack = tb_pack_slack(prover->prices, 1), .proves = proves};
  tb_pack_sweep_proof(&prover->whole, direction, request, prover->two_way);
  note_failures(prover, &prover->whole);
}

void tb_pack_beam_search(pack_prover *prover, int32_t direction, int32_t beam) {
  sweep_whole(prover, direction, beam, false);
}

static void release_bands(pack_prover *prover) {
  if (prover->band_count == 0)
    return;
  for (int32_t b = 0; b < prover->band_count; b++) {
    tb_pack_release_proof(&prover->band_proofs[b]);
    tb_pack_release(&prover->bands[b].prices.arena);
  }
  tb_free(prover->prices->sets->board->run, prover->bands);
  tb_free(prover->prices->sets->board->run, prover->band_proofs);
  prover->band_count = 0;
}

static void cut_bands(pack_prover *prover, int32_t count) {
  pack_board *board = prover->prices->sets->board;
  release_bands(prover);
  prover->bands = tb_pack_alloc(board, (size_t)count, sizeof *prover->bands);
  prover->band_proofs = tb_pack_alloc(board, (size_t)count, sizeof *prover->band_proofs);
  prover->band_count = count;
  for (int32_t b = 0; b < count; b++)
    tb_pack_band(&prover->bands[b], prover->prices, prover->axis, b, count);
}

static bool are_bands_solved(const pack_prover *prover) {
  for (int32_t b = 0; b < prover->band_count; b++)
    if (!prover->band_proofs[b].tight)
      return false;
  return true;
}

/* Each cut weakens the bound, so bands whose least losses are all known give way to wider ones. */
static void choose_bands(pack_prover *prover) {
  const pack_set_packing *sets = prover->prices->sets;
  const tb_cover *cover = sets->board->cover;
  bool takes_bands = may_cut(prover) && tb_pack_is_straight(cover, prover->axis);
  int32_t count = prover->band_count - 1;
  if (prover->attempts == 0 && takes_bands) {
    int32_t breadth = tb_pack_extent(cover, sets->part, prover->axis).places;
    count = (breadth + prover->band_width / 2) / prover->band_width;
  }
  if (are_bands_solved(prover) && count >= 2 && count <= PACK_MOST_BANDS)
    cut_bands(prover, count);
}

static int32_t direction_of_attempt(const pack_prover *prover) {
  return prover->two_way ? prover->attempts % PACK_DIRECTIONS : PACK_FORWARD;
}

static int64_t sum_of_bands(const pack_prover *prover) {
  int64_t sum = 0;
  for (int32_t b = 0; b < prover->band_count; b++)
    sum += prover->band_proofs[b].least_loss;
  return sum;
}

static void add_up_bands(pack_prover *prover) {
  for (int32_t b = 0; b < prover->band_count; b++) {
    note_failures(prover, &prover->band_proofs[b]);
    prover->work += prover->band_proofs[b].work;
    prover->band_proofs[b].work = 0;
  }
  prover->band_loss = sum_of_bands(prover);
  if (prover->band_loss == 0)
    return;
  prover->whole.least_loss = TB_MAX(prover->whole.least_loss, (int32_t)prover->band_loss);
  tb_pack_must_lose(prover->prices, prover->whole.least_loss);
}

void tb_pack_begin_attempt(pack_prover *prover) {
  pack_board *board = prover->prices->sets->board;
  uint64_t before = board->work;
  prover->beam = prover->attempts == 0 ? prover->first_beam : tb_pack_wider_beam(prover->beam);
  prover->earlier[1] = prover->earlier[0];
  prover->earlier[0].least_loss = prover->whole.least_loss;
  prover->earlier[0].work = prover->work;
  if (prover->tunings == 0)
    choose_bands(prover);
  prover->band_loss = sum_of_bands(prover);
  prover->work += board->work - before;
}

/* Tuned prices total more, so a sweep of the whole under them can only make up a little. */
static bool is_near_a_proof(const pack_prover *prover) {
  int32_t unit = prover->prices->unit, reach = prover->tunings > 0 ? unit / TUNED_REACH_UNIT_PARTS : unit;
  return prover->band_loss + reach >= tb_pack_slack(prover->prices, 1);
}

/* It changes nothing but the band and its proof. */
void tb_pack_sweep_band(pack_prover *prover, int32_t band) {
  pack_proof *proof = &prover->band_proofs[band];
  const pack_prices *prices = &prover->bands[band].prices;
  int32_t direction = !direction_of_attempt(prover), slack = tb_pack_slack(prover->prices, 1);
  /* Once its least loss is known, a band can only raise prefix bounds, which matter when a proof is near. */
  bool idle = proof->tight && !is_near_a_proof(prover);
  if (idle || proof->exact[direction] || !can_go_on(prover) || prover->too_large)
    return;
  uint64_t before = prices->sets->board->work;
  tb_pack_prepare_proof(proof, prices, prover->axis, direction);
  int64_t of_others = prover->band_loss - proof->least_loss;
  pack_sweep_request request = {
      .beam = prover->beam / 2 + 1, .slack = (int32_t)(slack - of_others), .proves = true};
  if (!proof->too_large)
    tb_pack_sweep_proof(proof, direction, request, prover->two_way);
  proof->work = prices->sets->board->work - before;
}

void tb_pack_end_attempt(pack_prover *prover) {
  pack_board *board = prover->prices->sets->board;
  uint64_t before = board->work;
  add_up_bands(prover);
  bool sweeps_whole = prover->tunings == 0 || is_near_a_proof(prover);
  if (sweeps_whole)
    sweep_whole(prover, tb_pack_next_direction(&prover->whole, direction_of_attempt(prover)), prover->beam,
                true);
  if (prover->tunings > 0 && (!sweeps_whole || prover->attempts >= MOST_TUNED_ATTEMPTS))
    prover->is_spent = are_bands_solved(prover);
  prover->attempts++;
  prover->work += board->work - before;
}

void tb_pack_attempt_proof(pack_prover *prover) {
  tb_pack_begin_attempt(prover);
  for (int32_t b = 0; b < prover->band_count; b++) {
    tb_pack_sweep_band(prover, b);
    add_up_bands(prover);
  }
  tb_pack_end_attempt(prover);
}

static void forget_whole(pack_prover *prover) {
  tb_pack_release_proof(&prover->whole);
  for (int32_t direction = 0; direction < PACK_DIRECTIONS; direction++)
    tb_pack_reset_tails(&prover->tails[direction]);
}

static void cut_in_job(void *prover, int32_t count) {
  cut_bands(prover, count);
}

void tb_pack_tune_prover(pack_prover *prover, pack_board *board, int32_t bands, pack_tuning_request request) {
  pack_job cut = {.board = prover->prices->sets->board, .run = cut_in_job, .subject = prover, .index = bands};
  prover->axis = request.axis;
  if (prover->band_count == 0)
    tb_pack_run_jobs(board, &cut, 1);
  tb_pack_spend(board, 0);
  for (int32_t b = 0; b < prover->band_count; b++)
    tb_pack_release_proof(&prover->band_proofs[b]);
  prover->too_large =
      !tb_pack_tune(board, &prover->tuned, prover->prices, prover->bands, prover->band_count, request);
  if (prover->too_large)
    return;
  prover->prices = &prover->tuned;
  forget_whole(prover);
  prover->is_spent = false;
  prover->tunings++;
  prover->attempts = 0;
}

void tb_pack_reset_prover(pack_prover *prover) {
  release_bands(prover);
  forget_whole(prover);
  prover->attempts = 0;
  prover->work = 0;
}
