/* Listing and sampling run as a strategy of their own, and so get a run's limits and its witness check. */
#include "model/error.h"
#include "model/twins.h"
#include "runtime/context.h"
#include "solve/auto_count.h"
#include "solve/lister.h"

#include <stdlib.h>
#include <tilebench/tilings.h>

typedef struct {
  tb_listing_job job;
  tb_tiling_receiver *receiver;
  void *context;
  uint64_t handed_over;
  tb_placement *placements; /* room for a tiling */
} tiling_delivery;

static int by_place(const void *left, const void *right) {
  const tb_placement *a = left, *b = right;
  if (a->row != b->row)
    return a->row - b->row;
  return a->col != b->col ? a->col - b->col : a->turn - b->turn;
}

/* Twins are dealt in order, and a tiling should get the same deal whichever search has found it. */
static void deal_twins(const tb_twins *twins, tb_placement *placements, int32_t count) {
  if (twins->pieces)
    qsort(placements, (size_t)count, sizeof *placements, by_place);
  tb_twins_deal(twins, placements, count);
}

static bool deliver(const tb_cover *cover, const tb_move *moves, int32_t move_count, void *context) {
  tiling_delivery *self = context;
  int32_t count = 0;
  for (const tb_move *move = moves; move < moves + move_count; move++) {
    tb_placement placement = tb_move_placement(cover, *move);
    if (placement.piece >= 0 && cover->stencils[move->stencil].kind != cover->gap_kind)
      self->placements[count++] = placement;
  }
  if (self->handed_over == 0)
    tb_report_tiling(cover->run, self->placements, count);
  self->handed_over++;
  tb_report_count(cover->run, &self->handed_over, 1);
  deal_twins(tb_context_of(cover->run)->twins, self->placements, count);
  return self->receiver(self->placements, count, self->context);
}

static void solve_by_listing(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tiling_delivery *self = tb_context_of(run)->request->observer_context;
  const tb_cover *cover = tb_cover_to_count(run, instance);
  if (!cover)
    return;
  self->placements = TB_NEW(run, tb_placement, tb_most_moves(cover));
  self->job.receiver = deliver;
  self->job.context = self;
  if (!instance->exact_cover && !self->job.is_sample)
    tb_list_and_hunt(cover, deliver, self);
  else
    tb_hand_over_tilings(cover, &self->job);
}

static const tb_strategy LISTER = {.name = "listing",
                                   .solve = {[TB_COUNT] = solve_by_listing},
                                   .features = TB_RANGES | TB_SWITCHES | TB_ANY_COVER};

static bool run_job(const tb_instance *instance, const tb_request *request, tiling_delivery delivery,
                    tb_result *result, tb_error *error) {
  if (!tb_instance_check(instance, NULL, error))
    return false;
  if (!tb_problem_at(instance->problem)->is_exact_cover)
    return TB_FAIL(error, "only count and tile have tilings to list or draw");
  tb_instance as_count = *instance;
  as_count.problem = TB_COUNT;
  tb_request own = {.strategy = &LISTER,
                    .limits = request->limits,
                    .threads = request->threads,
                    .cancel = request->cancel,
                    .observer_context = &delivery};
  return tb_solve(&as_count, &own, result, error);
}

bool tb_list_tilings(const tb_instance *instance, const tb_request *request, tb_tiling_receiver *receiver,
                     void *context, tb_result *result, tb_error *error) {
  tiling_delivery delivery = {.receiver = receiver, .context = context};
  return run_job(instance, request, delivery, result, error);
}

bool tb_sample_tilings(const tb_instance *instance, const tb_request *request, uint64_t count, uint64_t seed,
                       tb_tiling_receiver *receiver, void *context, tb_result *result, tb_error *error) {
  tiling_delivery delivery = {
      .job = {.is_sample = true, .draws = count, .seed = seed}, .receiver = receiver, .context = context};
  return run_job(instance, request, delivery, result, error);
}
