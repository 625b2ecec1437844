/* The routes, from the least shared to the most: a strategy that took no part, for a short time; then the
 * same strategy, if a turned board or other primes make that another computation; or else the best of the
 * others. */
#include "model/error.h"
#include "model/turns.h"
#include "runtime/context.h"
#include "runtime/numbers.h"

#include <internal/puzzle.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/strategy.h>
#include <tilebench/verify.h>

/* A short try lasts a few times as long as the first run did. A longer one would verify more by the least
 * shared route, and waste more where that is hopeless. */
enum { TRY_TIMES = 4, SHORTEST_TRY_NS = 200000000, LONGEST_TRY_NS = 2000000000 };

typedef struct {
  tb_instance turned;
  bool looks_different; /* whether the turned board is not the same as the given one */
  const tb_request *request;
  const tb_result *first;
  tb_verification *outcome;
} verifier;

static bool turn_grid(tb_grid *grid, int32_t turn) {
  tb_grid turned;
  if (!tb_grid_turn(grid, turn, &turned))
    return false;
  tb_grid_free(grid);
  *grid = turned;
  return true;
}

/* Turning the board and every piece alike changes no answer. */
static bool turn_instance(tb_instance *instance, int32_t turn) {
  if (tb_problem_at(instance->problem)->has_figures)
    return turn_grid(&instance->figures[0], turn) && turn_grid(&instance->figures[1], turn);
  tb_grid_free(&instance->optional); /* on a plain grid they are like any other cells */
  bool ok = turn_grid(&instance->board, turn);
  for (int32_t i = 0; ok && i < instance->piece_count; i++)
    ok = turn_grid(&instance->pieces[i].shape, turn);
  return ok;
}

/* Returns whether that changed more than its margins. */
static bool reverse_grid(tb_grid *grid) {
  uint8_t *first = grid->cells, *end = first + (size_t)grid->height * grid->width;
  for (uint8_t *low = first, *high = end; low < high; low++) {
    uint8_t swapped = *--high;
    *high = *low;
    *low = swapped;
  }
  while (first < end && !*first)
    first++;
  while (first < end && !end[-1])
    end--;
  for (; first < end; first++)
    if (*first != *--end)
      return true;
  return false;
}

/* To reverse a grid is to reflect it in its centre. That keeps every lattice and every axis that wraps. */
static bool invert(verifier *self, const tb_instance *instance) {
  tb_instance *inverse = &self->turned;
  if (!tb_instance_copy(instance, inverse))
    return false;
  inverse->has_origin = false;
  self->looks_different = reverse_grid(&inverse->board);
  if (inverse->optional.cells)
    reverse_grid(&inverse->optional);
  for (int32_t i = 0; i < inverse->piece_count; i++)
    reverse_grid(&inverse->pieces[i].shape);
  return true;
}

/* A turn that keeps the board's box, and changes the board if any does. A search would undo a quarter turn.
 */
static bool turn_to_differ(verifier *self, const tb_instance *instance) {
  static const int32_t TURNS[] = {2, 4, 6};
  if (tb_instance_form(instance) == TB_EXACT_COVER)
    return tb_instance_copy(instance, &self->turned);
  if (!tb_is_plain_grid(instance))
    return invert(self, instance);
  const tb_grid *given =
      tb_problem_at(instance->problem)->has_figures ? &instance->figures[0] : &instance->board;
  tb_grid cropped, turned;
  if (!tb_grid_turn(given, 0, &cropped))
    return false;
  int32_t turn = 0;
  bool ok = true;
  for (size_t i = 0; ok && i < TB_COUNT_OF(TURNS) && !self->looks_different; i++) {
    turn = TURNS[i];
    ok = tb_grid_turn(given, turn, &turned);
    self->looks_different = ok && !tb_grid_equal(&cropped, &turned);
    tb_grid_free(&turned);
  }
  tb_grid_free(&cropped);
  return ok && tb_instance_copy(instance, &self->turned) && turn_instance(&self->turned, turn);
}

static int compare_decimals(const char *a, const char *b) {
  size_t length_a = strlen(a), length_b = strlen(b);
  return length_a != length_b ? (length_a > length_b) - (length_a < length_b) : strcmp(a, b);
}

static tb_verdict judge(const char *answer, const tb_result *second) {
  bool is_below = second->lower && compare_decimals(answer, second->lower) < 0;
  bool is_above = second->upper && compare_decimals(answer, second->upper) > 0;
  if (is_below || is_above)
    return TB_CONTRADICTED;
  return second->status == TB_SOLVED && second->witness_state != TB_WITNESS_INVALID ? TB_VERIFIED
                                                                                    : TB_NOT_VERIFIED;
}

/* Returns how the run ended. One that is unsupported leaves the outcome as it was. */
static tb_status take_route(verifier *self, const tb_strategy *strategy, const tb_options *options,
                            uint64_t time_ns) {
  tb_request request = {.strategy = strategy,
                        .options = options,
                        .limits = {.time_ns = time_ns,
                                   .memory_bytes = self->request->limits.memory_bytes,
                                   .cpu_ns = self->request->limits.cpu_ns},
                        .threads = self->request->threads,
                        .cancel = self->request->cancel,
                        .prime_set = self->request->prime_set + 1,
                        .seed = self->request->seed};
  tb_result second;
  if (!tb_solve(&self->turned, &request, &second, NULL))
    return TB_MEMORY_LIMIT;
  tb_verification *outcome = self->outcome;
  if (second.status != TB_UNSUPPORTED) {
    outcome->verdict = judge(self->first->lower, &second);
    bool is_stopped = second.status != TB_SOLVED;
    snprintf(outcome->route, sizeof outcome->route, "%.100s%s%s%s%s", strategy->name,
             self->looks_different ? " on the turned board" : "",
             second.used_primes && self->first->used_primes ? " with other primes" : "",
             is_stopped ? ": " : "", is_stopped ? tb_status_name(second.status) : "");
    free(outcome->lower);
    free(outcome->upper);
    outcome->lower = second.lower;
    outcome->upper = second.upper;
    second.lower = second.upper = NULL;
  }
  tb_status status = second.status;
  tb_result_free(&second);
  return status;
}

/* The rungs below `memo` share its tree, and are only slower. `auto` would pick the engines that it has
 * picked. */
static bool is_other_route(const verifier *self, const tb_strategy *first, const tb_strategy *other) {
  if (tb_took_part(self->first->engines, other->name))
    return false;
  if (other->traits & TB_ON_LADDER)
    return other->traits & TB_TAKES_TABLE && !(first->traits & TB_ON_LADDER);
  if (!strcmp(other->name, "auto"))
    return !*self->first->engines && strcmp(first->name, "auto") != 0;
  return strcmp(other->name, first->name) != 0;
}

static void try_routes(verifier *self, const tb_strategy *first) {
  uint64_t limit_ns = self->request->limits.time_ns;
  uint64_t try_ns = TB_MIN(TB_MAX(TRY_TIMES * self->first->wall_ns, SHORTEST_TRY_NS), LONGEST_TRY_NS);
  const tb_strategy *best_other = NULL; /* strategies are listed from the simplest to the strongest */
  for (size_t i = 0; tb_strategy_at(i); i++) {
    const tb_strategy *other = tb_strategy_at(i);
    if (!is_other_route(self, first, other))
      continue;
    tb_status status = take_route(self, other, NULL, limit_ns ? TB_MIN(try_ns, limit_ns) : try_ns);
    if (self->outcome->verdict != TB_NOT_VERIFIED || status == TB_INTERRUPTED)
      return;
    bool is_auto_best = best_other && !strcmp(best_other->name, "auto");
    if (status == TB_TIMEOUT && !is_auto_best)
      best_other = other;
  }
  bool is_auto_other = best_other && !strcmp(best_other->name, "auto");
  if (!is_auto_other && (self->looks_different || self->first->used_primes))
    take_route(self, first, self->request->options, limit_ns);
  else if (best_other)
    take_route(self, best_other, NULL, limit_ns);
}

tb_verification *tb_verify(const tb_instance *instance, const tb_request *request, const tb_result *result,
                           tb_error *error) {
  if (result->status != TB_SOLVED) {
    tb_set_error(error, 0, 0, "only an answer can be verified");
    return NULL;
  }
  verifier self = {.request = request, .first = result, .outcome = malloc(sizeof *self.outcome)};
  if (!self.outcome || !turn_to_differ(&self, instance)) {
    free(self.outcome);
    tb_instance_free(&self.turned);
    tb_set_error(error, 0, 0, TB_OUT_OF_MEMORY);
    return NULL;
  }
  bool is_shown =
      tb_problem_at(instance->problem)->goal == TB_GOAL_DECIDE && result->witness_state == TB_WITNESS_VALID;
  if (is_shown) {
    *self.outcome = (tb_verification){.verdict = TB_VERIFIED, .route = "the check of its witness"};
  } else {
    *self.outcome = (tb_verification){.verdict = TB_NOT_VERIFIED, .route = "no other strategy takes it"};
    try_routes(&self, request->strategy ? request->strategy : tb_strategy_find("auto", NULL));
  }
  tb_instance_free(&self.turned);
  return self.outcome;
}

void tb_verification_free(tb_verification *verification) {
  if (!verification)
    return;
  free(verification->lower);
  free(verification->upper);
  free(verification);
}
