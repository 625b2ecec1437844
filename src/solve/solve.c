/* One run from end to end: check, time, conclude. */
#include "model/error.h"
#include "model/twins.h"
#include "runtime/progress.h"
#include "solve/insight.h"
#include "solve/options.h"
#include "solve/problems.h"

#include <internal/options.h>
#include <internal/puzzle.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/order.h>
#include <tilebench/rule.h>

const char *tb_version(void) {
  return TB_VERSION;
}

const char *tb_status_name(tb_status status) {
  static const char *const NAMES[] = {"solved",       "timeout",     "node_limit",
                                      "memory_limit", "unsupported", "interrupted"};
  return NAMES[status];
}

static bool check_request(const tb_request *request, const tb_strategy *strategy, tb_error *error) {
  if (request->observer && !(strategy->traits & TB_ON_LADDER))
    return TB_FAIL(error, "only plain, bitmask, bound and memo can show their search tree");
  if (request->replay_nodes && !(strategy->traits & TB_ON_LADDER))
    return TB_FAIL(error, "only a run of plain, bitmask, bound or memo can be replayed");
  if (request->options && (request->options->rule_count < 0 || request->options->rule_count > TB_MAX_RULES))
    return TB_FAIL(error, "the options must have 0 to %d rules", TB_MAX_RULES);
  return true;
}

static tb_result take_counters(tb_context *context) {
  tb_result result = {.status = (tb_status)context->status,
                      .nodes = context->run.nodes,
                      .prunes = context->run.prunes,
                      .memo_hits = context->run.memo_hits,
                      .wall_ns = context->wall_ns,
                      .cpu_ns = context->cpu_ns,
                      .peak_bytes = context->heap.peak,
                      .rule_count = context->rule_count,
                      .estimate_log10 = -1,
                      .counters = context->found.counters,
                      .counter_count = context->found.counter_count};
  context->found.counters = NULL;
  result.used_primes = context->found.used_primes;
  memcpy(result.engines, context->found.engines, sizeof result.engines);
  memcpy(result.rules, context->rules, context->rule_count * sizeof *result.rules);
  tb_limits limits = context->request->limits;
  bool is_late =
      (limits.time_ns && result.wall_ns > limits.time_ns) || (limits.cpu_ns && result.cpu_ns > limits.cpu_ns);
  if (result.status == TB_SOLVED && is_late)
    result.status = TB_TIMEOUT;
  return result;
}

/* Fails, with the reason, if rules that keep only some solutions could make the answer wrong. */
static bool check_what_is_kept(const tb_strategy *strategy, const tb_options *options, tb_problem problem,
                               tb_error *why) {
  const tb_problem_info *info = tb_problem_at(problem);
  const tb_rule *earlier = NULL;
  for (int32_t i = 0; strategy->traits & TB_TAKES_RULES && i < options->rule_count; i++) {
    const tb_rule *rule = options->rules[i];
    if (rule->keeps == TB_KEEPS_ALL || !tb_rule_applies(rule, problem))
      continue;
    if (info->goal == TB_GOAL_COUNT)
      return TB_FAIL(why, "the rule '%.60s' keeps only some solutions, so it cannot count them", rule->name);
    if (rule->keeps == TB_KEEPS_SOME && strategy->traits & TB_TAKES_TABLE && !info->has_figures)
      return TB_FAIL(
          why, "the rule '%.60s' keeps only some solutions below the root, so a table could lose the rest",
          rule->name);
    if (earlier)
      return TB_FAIL(
          why, "the rules '%.50s' and '%.50s' each keep only some solutions, and may keep none between them",
          earlier->name, rule->name);
    earlier = rule;
  }
  return true;
}

/* Fails, with the reason, if the strategy or a rule of it would answer another question than the instance's.
 */
static bool check_support(const tb_instance *instance, const tb_strategy *strategy, const tb_options *options,
                          tb_error *why) {
  if (!strategy->solve[instance->problem])
    return TB_FAIL(why, "it does not solve this problem");
  unsigned features = tb_instance_features(instance);
  if (features & ~strategy->features)
    return TB_FAIL(why, "it does not take %s", tb_feature_name(instance, features & ~strategy->features));
  for (int32_t i = 0; features && strategy->traits & TB_TAKES_RULES && i < options->rule_count; i++) {
    const tb_rule *rule = options->rules[i];
    if (tb_rule_applies(rule, instance->problem) && features & ~rule->features)
      return TB_FAIL(why, "the rule '%.60s' does not take %s", rule->name,
                     tb_feature_name(instance, features & ~rule->features));
  }
  const tb_branching *order = options->branching;
  if (order && features & TB_ANY_COVER & ~order->features)
    return TB_FAIL(why, "the order '%.60s' does not take %s", order->name,
                   tb_feature_name(instance, TB_ANY_COVER));
  return check_what_is_kept(strategy, options, instance->problem, why);
}

static bool solve_pooled(const tb_twins *twins, const tb_request *request, const tb_strategy *strategy,
                         tb_result *result) {
  const tb_instance *instance = tb_twins_pooled(twins);
  tb_options options = tb_options_for(strategy, request->options);
  tb_error why;
  if (!check_support(instance, strategy, &options, &why)) {
    *result = (tb_result){.status = TB_UNSUPPORTED, .estimate_log10 = -1};
    snprintf(result->note, sizeof result->note, "%.199s", why.message);
    return true;
  }
  if (request->replay_nodes) {
    *result = (tb_result){.nodes = request->replay_nodes, .estimate_log10 = -1};
    tb_replay_depths(instance, request, strategy, &options, result);
    return true;
  }
  tb_solver *solver = request->observer ? tb_observable_solver(strategy, instance->problem)
                                        : strategy->solve[instance->problem];
  tb_context context = {
      .instance = instance, .twins = twins, .request = request, .counter_owner = strategy->name};
  tb_execute(&context, solver, &options);

  *result = take_counters(&context);
  memcpy(result->note, context.refusal, sizeof context.refusal);
  bool ok = result->status == TB_UNSUPPORTED || tb_concluder_for(instance->problem)(&context, result);
  ok = ok && !context.lacks_memory;
  if (ok && result->status != TB_UNSUPPORTED)
    tb_tell_result(&context, result);
  if (ok && result->status != TB_INTERRUPTED)
    tb_add_insight(&context, strategy, &options, result);
  tb_findings_free(&context.found);
  if (!ok)
    tb_result_free(result);
  else if (result->witness_state == TB_WITNESS_VALID)
    tb_twins_deal(twins, result->witness, result->witness_count);
  return ok;
}

bool tb_solve(const tb_instance *instance, const tb_request *request, tb_result *result, tb_error *error) {
  const tb_strategy *strategy = request->strategy ? request->strategy : tb_strategy_find("auto", NULL);
  if (!check_request(request, strategy, error) || !tb_instance_check(instance, NULL, error))
    return false;
  tb_twins twins;
  bool ok = tb_twins_find(instance, &twins) && solve_pooled(&twins, request, strategy, result);
  tb_twins_free(&twins);
  return ok || TB_FAIL(error, TB_OUT_OF_MEMORY);
}

void tb_result_free(tb_result *result) {
  free(result->lower);
  free(result->upper);
  free(result->witness);
  free(result->depth_nodes);
  free(result->counters);
  result->counters = NULL;
  result->counter_count = 0;
  result->lower = result->upper = NULL;
  result->witness = NULL;
  result->depth_nodes = NULL;
  result->witness_count = result->depth_count = 0;
}
