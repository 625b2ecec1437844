#include "engines/pack/proof.h"

#include "engines/pack/half_turn.h"

/* Of the beam, from one attempt to the next. Less repeats more work, and more overshoots the beam needed. */
static const double GROWTH = 1.7;
/* By a wide beam the best axis is known. Then a sweep that fails costs nearly as much as one that succeeds.
 */
static const double WIDE_GROWTH = 2.5;
enum { WIDE_BEAM = 1 << 17, WIDEST_BEAM = 1 << 29, MOST_WORDS = 1 << 14 };

/* Then halving begins. It saves most on wide sweeps, but needs two of them where an easy proof takes one. */
enum { SWEEPS_BEFORE_HALVING = 4 };

/* A sweep that is told about how far it will get wastes less before its beam first overflows, but it can
 * prove no more than it is told. */
enum {
  HOPED_PERCENT = 150,   /* of the last sweep's progress, */
  HOPED_UNIT_PARTS = 32, /* and 1/N of a unit, in case there was none */
  REACH_UNIT_PARTS = 10, /* within 1/N of a unit of a proof, it is told to go all the way */
};

int32_t tb_pack_wider_beam(int32_t beam) {
  return (int32_t)TB_MIN(beam * (beam < WIDE_BEAM ? GROWTH : WIDE_GROWTH) + 1, WIDEST_BEAM);
}

void tb_pack_prepare_proof(pack_proof *proof, const pack_prices *prices, int32_t axis, int32_t direction) {
  if (!proof->has_order[direction])
    proof->has_order[direction] =
        tb_pack_order_sweep(&proof->orders[direction], prices, axis, direction, MOST_WORDS);
  proof->too_large |= !proof->has_order[direction];
  proof->out_of_memory |= proof->orders[direction].lacks_memory;
}

static int32_t reached(const pack_proof *proof, int32_t direction) {
  return TB_MAX(proof->least_loss, proof->halved_loss[direction]);
}

static int32_t choose_cutoff(const pack_proof *proof, int32_t direction, int32_t slack) {
  if (proof->sweeps < PACK_DIRECTIONS)
    return slack;
  int32_t unit = proof->orders[direction].prices->unit;
  int64_t progress = (int64_t)proof->progress[direction] * HOPED_PERCENT / 100;
  int64_t hoped = reached(proof, direction) + progress + unit / HOPED_UNIT_PARTS;
  return slack - hoped < unit / REACH_UNIT_PARTS ? slack : (int32_t)hoped;
}

/* Whether the two orders are images of each other. */
static bool share_bounds(pack_proof *proof) {
  return proof->has_order[PACK_FORWARD] && proof->has_order[PACK_BACKWARD] &&
         tb_pack_share_bounds(&proof->orders[PACK_FORWARD], &proof->orders[PACK_BACKWARD]);
}

/* Every packing loses at most half in the first half of one direction or the other. */
static void learn(pack_proof *proof, int32_t direction, pack_outcome outcome) {
  const pack_prices *prices = proof->orders[direction].prices;
  proof->halved_loss[direction] = TB_MAX(proof->halved_loss[direction], outcome.halved_loss);
  if (share_bounds(proof))
    proof->halved_loss[!direction] = TB_MAX(proof->halved_loss[!direction], proof->halved_loss[direction]);
  int32_t by_halves = TB_MIN(proof->halved_loss[PACK_FORWARD], proof->halved_loss[PACK_BACKWARD]);
  proof->least_loss = TB_MAX(proof->least_loss, TB_MAX(outcome.least_loss, by_halves));
  proof->tight |= outcome.best_loss == proof->least_loss;
  proof->exact[direction] = outcome.exact;
  if (!prices->is_fragment)
    tb_pack_must_lose(prices, proof->least_loss);
}

pack_outcome tb_pack_sweep_proof(pack_proof *proof, int32_t direction, pack_sweep_request request,
                                 bool two_way) {
  pack_sweep_order *order = &proof->orders[direction];
  const pack_sweep_order *opposite = &proof->orders[!direction];
  if (two_way && proof->has_order[!direction]) {
    tb_pack_bound_suffixes(order, &opposite, 1);
    request.halves = request.proves && proof->sweeps >= SWEEPS_BEFORE_HALVING;
  }
  if (request.halves && order->middle == 0)
    tb_pack_find_middles(&proof->orders[PACK_FORWARD], &proof->orders[PACK_BACKWARD]);
  share_bounds(proof);
  request.cutoff = choose_cutoff(proof, direction, request.slack);
  pack_outcome outcome = tb_pack_sweep(order, request);
  proof->out_of_memory |= outcome.out_of_memory;
  if (outcome.out_of_memory)
    return outcome;
  if (request.proves) {
    proof->sweeps++;
    proof->progress[direction] = TB_MAX(outcome.halved_loss - reached(proof, direction), 0);
  }
  learn(proof, direction, outcome);
  return outcome;
}

int32_t tb_pack_next_direction(const pack_proof *proof, int32_t in_turn) {
  return proof->halved_loss[in_turn] > proof->least_loss ? !in_turn : in_turn;
}

void tb_pack_release_proof(pack_proof *proof) {
  tb_pack_release(&proof->orders[PACK_FORWARD].arena);
  tb_pack_release(&proof->orders[PACK_BACKWARD].arena);
  *proof = (pack_proof){0};
}
