/* Listing and sampling run as a strategy of their own, and so get a run's limits and its witness check. */
#include "model/error.h"
#include "model/twins.h"
#include "runtime/context.h"
#include "solve/auto_count.h"
#include "solve/lister.h"

#include <string.h>

typedef struct {
  tb_listing_job asked;
  tb_lister_store store;
  tb_run *run;
  uint64_t handed_over;
  tb_placement *dealt; /* room for a tiling, if the instance has twins */
} tiling_delivery;

static bool deliver(const tb_placement *placements, int32_t count, void *context) {
  tiling_delivery *self = context;
  if (self->handed_over == 0)
    tb_report_tiling(self->run, placements, count);
  self->handed_over++;
  tb_report_count(self->run, &self->handed_over, 1);
  if (self->dealt) {
    placements = memcpy(self->dealt, placements, (size_t)count * sizeof *placements);
    tb_twins_deal(tb_context_of(self->run)->twins, self->dealt, count);
  }
  return self->asked.receiver(placements, count, self->asked.context);
}

static void solve_by_listing(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tiling_delivery *self = tb_context_of(run)->request->observer_context;
  self->run = run;
  if (tb_context_of(run)->twins->pieces)
    self->dealt = TB_NEW(run, tb_placement, tb_grid_count(&instance->board));
  if (!self->asked.is_sample) {
    tb_list_all(run, instance, &self->store, deliver, self);
    return;
  }
  tb_listing_job job = self->asked;
  job.receiver = deliver;
  job.context = self;
  const tb_cover *cover = tb_cover_to_count(run, instance);
  if (cover)
    tb_hand_over_tilings(cover, &job);
}

static const tb_strategy LISTER = {
    .name = "listing", .solve = {[TB_COUNT] = solve_by_listing}, .features = TB_RANGES | TB_SWITCHES};

static bool run_job(const tb_instance *instance, const tb_request *request, tb_listing_job job,
                    tb_result *result, tb_error *error) {
  if (!tb_instance_check(instance, NULL, error))
    return false;
  if (!tb_problem_at(instance->problem)->is_exact_cover)
    return TB_FAIL(error, "only count and tile have tilings to list or draw");
  tb_instance as_count = *instance;
  as_count.problem = TB_COUNT;
  tiling_delivery delivery = {.asked = job};
  tb_request own = {.strategy = &LISTER,
                    .limits = request->limits,
                    .threads = request->threads,
                    .cancel = request->cancel,
                    .observer_context = &delivery};
  bool ok = tb_solve(&as_count, &own, result, error);
  tb_lister_store_free(&delivery.store);
  return ok;
}

bool tb_list_tilings(const tb_instance *instance, const tb_request *request, tb_tiling_receiver *receiver,
                     void *context, tb_result *result, tb_error *error) {
  tb_listing_job job = {.receiver = receiver, .context = context};
  return run_job(instance, request, job, result, error);
}

bool tb_sample_tilings(const tb_instance *instance, const tb_request *request, uint64_t count, uint64_t seed,
                       tb_tiling_receiver *receiver, void *context, tb_result *result, tb_error *error) {
  tb_listing_job job = {
      .receiver = receiver, .context = context, .is_sample = true, .draws = count, .seed = seed};
  return run_job(instance, request, job, result, error);
}
