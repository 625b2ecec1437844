#include "check/blame.h"

#include "check/cuts.h"
#include "check/draft.h"
#include "formats/instance_write.h"
#include "util/interrupt.h"
#include "util/memory.h"
#include "util/units.h"

#include <internal/options.h>
#include <tilebench/rule.h>

enum { LEAST_TRY_NS = 20000000, TRY_SLOWDOWN = 4 };

typedef struct {
  tb_request request;
  uint64_t deadline_ns;
  blame so_far;
} inquiry;

static bool has_time(inquiry *work) {
  work->so_far.out_of_time = monotonic_ns() + LEAST_TRY_NS > work->deadline_ns;
  return !work->so_far.out_of_time && !interrupt_signal();
}

/* Whether the same rule is unsound. If not, there is nothing to free. */
static bool fails_alike(const inquiry *work, const tb_instance *instance, const tb_options *options,
                        audit *found) {
  tb_request request = work->request;
  uint64_t now = monotonic_ns(), left_ns = work->deadline_ns > now ? work->deadline_ns - now : 1;
  request.options = options;
  request.limits.time_ns = LESSER(request.limits.time_ns, left_ns);
  *found = audit_search(instance, &request);
  if (found->end == AUDIT_UNSOUND && options->rules[found->rule] == work->so_far.culprit)
    return true;
  audit_free(found);
  return false;
}

static cut_ruling try_smaller(const tb_instance *smaller, void *context) {
  inquiry *work = context;
  blame *so_far = &work->so_far;
  audit found;
  if (!has_time(work))
    return CUT_NO_MORE;
  if (!tb_instance_check(smaller, NULL, NULL) || !fails_alike(work, smaller, work->request.options, &found))
    return CUT_REFUSED;
  blame_free(so_far);
  must_allocate(tb_instance_copy(smaller, &so_far->instance));
  so_far->found = found;
  so_far->has_shrunk = true;
  return CUT_KEPT;
}

/* Drops the rules before the culprit one by one. A suspect is one that the fault needs. */
static void find_suspects(inquiry *work) {
  blame *so_far = &work->so_far;
  tb_options needed = *work->request.options;
  for (int32_t i = so_far->found.rule - 1; i >= 0; i--) {
    if (!tb_rule_applies(needed.rules[i], so_far->instance.problem))
      continue;
    tb_options fewer = needed;
    fewer.rule_count--;
    for (int32_t k = i; k < fewer.rule_count; k++)
      fewer.rules[k] = fewer.rules[k + 1];
    audit found = {0};
    if (has_time(work) && fails_alike(work, &so_far->instance, &fewer, &found))
      needed = fewer;
    else
      so_far->suspects[so_far->suspect_count++] = needed.rules[i];
    audit_free(&found);
  }
}

/* Blocks runs of the solution's own steps. Unlike a cut of cells, that leaves a board with a solution. */
static bool drop_steps(inquiry *work) {
  const audit *found = &work->so_far.found;
  const tb_instance *instance = &work->so_far.instance;
  bool shrank = false;
  for (cut_run run = {0}; next_run(&run, found->step_count) && has_time(work);) {
    int32_t count = (int32_t)(run.end - run.first);
    tb_instance smaller = cuts_of(instance)->after(instance, found->steps + run.first, count);
    run.is_cut = try_smaller(&smaller, work) == CUT_KEPT;
    tb_instance_free(&smaller);
    shrank |= run.is_cut;
  }
  return shrank;
}

static void shrink_case(inquiry *work) {
  const form_cuts *cuts = cuts_of(&work->so_far.instance);
  for (bool shrank = true; shrank;) {
    shrank = cut_case(&work->so_far.instance, cuts->offers, try_smaller, work);
    if (cuts->after)
      shrank |= drop_steps(work);
  }
}

/* `distinct` changes no node. */
static tb_instance as_searched(const tb_instance *instance) {
  tb_instance copy = bare_copy(instance);
  copy.switches &= TB_GAPS;
  for (int32_t i = 0; i < copy.piece_count; i++)
    if (!is_own_label(tb_piece_label(instance, i)))
      must_allocate(tb_piece_set_label(&copy, i, NULL));
  return copy;
}

blame blame_rules(const tb_instance *instance, const tb_request *request) {
  uint64_t started_ns = monotonic_ns(), time_ns = LESSER(request->limits.time_ns, INT64_MAX);
  inquiry work = {.request = *request,
                  .deadline_ns = started_ns + time_ns,
                  .so_far = {.instance = as_searched(instance)}};
  work.so_far.found = audit_search(&work.so_far.instance, request);
  if (work.so_far.found.end != AUDIT_UNSOUND)
    return work.so_far;
  work.so_far.culprit = request->options->rules[work.so_far.found.rule];
  /* One case that is slow, or on which a plug-in hangs, must not take the time of all the others. */
  work.request.limits.time_ns = GREATER(TRY_SLOWDOWN * (monotonic_ns() - started_ns), time_ns / 20);
  if (work.so_far.culprit != work.so_far.found.selective)
    find_suspects(&work);
  shrink_case(&work);
  return work.so_far;
}

void blame_free(blame *done) {
  tb_instance_free(&done->instance);
  audit_free(&done->found);
}
