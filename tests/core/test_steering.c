/* Propagation, orders, restarts and discrepancies, in every combination against `plain`. */
#include "runtime/numbers.h"
#include "support/exact_covers.h"

#include <internal/options.h>
#include <internal/random.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/order.h>
#include <tilebench/rule.h>

extern const tb_rule example_implied, example_leader;
extern const tb_branching example_conflicts;

enum { ALL_FEATURES = TB_RANGES | TB_GAPS | TB_WORTHS | TB_ANY_COVER, NO_SOLUTION = -1000000 };

typedef struct {
  const tb_placements *placements;
  uint64_t random;
} dice;

static void *new_dice(tb_run *run, const tb_space *space) {
  dice *self = TB_NEW(run, dice, 1);
  *self = (dice){tb_placements_of(space), tb_seed(run)};
  return self;
}

/* Any undecided item at all, and its placements in any order. */
static int32_t any_item(const tb_state *state, void *data) {
  int32_t item = tb_random_below(&((dice *)data)->random, state->items->count);
  while (!tb_is_undecided(state, item))
    item = (item + state->items->count - 1) % state->items->count;
  return item;
}

static double any_cost(const tb_state *state, int32_t placement, void *data) {
  (void)state, (void)placement;
  return tb_random_below(&((dice *)data)->random, 3);
}

static const tb_branching ANY_ITEM = {
    .name = "any", .prepare = new_dice, .cost = any_cost, .features = TB_ANY_COVER, .item = any_item};

static bool needs_nothing(const tb_items *items) {
  for (int32_t item = 0; item < items->count; item++)
    if (items->need[item] > 0)
      return false;
  return true;
}

/* By exhaustion: the most that live placements from `first` on, but for one, add in a solution. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static int64_t most_gain(const tb_state *state, const dice *self, int32_t first, int32_t banned) {
  int64_t most = needs_nothing(state->items) ? 0 : NO_SOLUTION;
  for (int32_t placement = first; placement < state->space->placement_count; placement++) {
    if (!tb_is_live(state, placement) || placement == banned)
      continue;
    tb_suppose(state, placement);
    int64_t gain = self->placements->worth[placement] + most_gain(state, self, placement + 1, banned);
    tb_retract(state);
    most = TB_MAX(most, gain);
  }
  return most;
}

/* It removes and forces as much as a rule may, for pack too, but only now and then. */
static bool consult_oracle(tb_state *state, void *data) {
  dice *self = data;
  if (state->space->placement_count == 0 || state->open_count > 7)
    return true;
  int32_t placement = tb_random_below(&self->random, state->space->placement_count);
  while (placement > 0 && !tb_is_live(state, placement))
    placement--;
  if (!tb_is_live(state, placement))
    return true;
  tb_suppose(state, placement);
  int64_t with = self->placements->worth[placement] + most_gain(state, self, 0, -1);
  tb_retract(state);
  if (with < state->needed && tb_random_below(&self->random, 4) > 0)
    tb_remove(state, placement);
  else if (most_gain(state, self, 0, placement) < state->needed)
    tb_force(state, placement);
  return true;
}

static const tb_rule ORACLE = {
    .name = "oracle", .prepare = new_dice, .features = ALL_FEATURES, .propagate = consult_oracle};

/* It knows the node from the hooks and the news alone, and checks the state against that. */
typedef struct {
  bool *is_open;
  int32_t *told_at; /* by placement: 1 more than its place among the dead, when it was last news */
  int32_t depth;
} witness;

static void *new_witness(tb_run *run, const tb_space *space) {
  witness *self = TB_NEW(run, witness, 1);
  self->is_open = memset(TB_NEW(run, bool, space->cell_count), true, (size_t)space->cell_count);
  self->told_at = TB_NEW(run, int32_t, space->placement_count);
  return self;
}

static void follow(const tb_state *state, tb_step step, void *data) {
  witness *self = data;
  self->depth += self->is_open[step.cells.at[0]] ? 1 : -1;
  TB_FOR_EACH_ID (cell, step.cells)
    self->is_open[cell] = !self->is_open[cell];
  assert_int_equal(state->depth, self->depth);
}

static bool check_state(tb_state *state, void *data) {
  witness *self = data;
  const tb_items *items = state->items;
  for (int32_t cell = 0; cell < state->space->cell_count; cell++)
    assert_true(tb_has_cell(state->open, cell) == self->is_open[cell]);
  for (int32_t item = 0; item < items->count; item++)
    assert_true(tb_count_live(state, items->over[item], INT32_MAX) == items->live[item]);
  int32_t first = items->dead.count - state->newly_dead.count;
  for (int32_t i = 0; i < items->dead.count; i++) {
    if (i >= first)
      self->told_at[state->newly_dead.at[i - first]] = i + 1;
    assert_true(self->told_at[items->dead.at[i]] == i + 1);
  }
  assert_true(state->problem == TB_PACK ? state->needed >= 1 : state->needed == state->open_count);
  return true;
}

static void check_failure(const tb_state *state, int32_t item, void *data) {
  (void)data;
  assert_in_range(item, 0, state->items->count - 1);
}

static const tb_rule WITNESS = {.name = "witness",
                                .prepare = new_witness,
                                .laid = follow,
                                .lifted = follow,
                                .features = ALL_FEATURES,
                                .propagate = check_state,
                                .failed = check_failure};

static void *find_images(tb_run *run, const tb_space *space) {
  (void)run;
  tb_group group = tb_group_new(space->cover, TB_KEEPING_KINDS);
  return (void *)tb_placement_images(space, &group, group.order - 1);
}

/* The one copy of a piece can be moved to the lowest of its images. */
static bool pin_a_piece(tb_state *state, void *data) {
  const int32_t *images = data;
  int32_t item = state->space->cell_count;
  const tb_cover *cover = state->space->cover;
  if (!cover->layout || cover->kind_count == 0 || cover->kinds[0].copies != 1)
    return true;
  TB_FOR_EACH_ID (placement, state->items->over[item])
    if (images[placement] < placement)
      tb_remove(state, placement);
  return true;
}

static const tb_rule PIN = {.name = "pin",
                            .prepare = find_images,
                            .features = ALL_FEATURES,
                            .propagate = pin_a_piece,
                            .keeps = TB_KEEPS_SOME_AT_ROOT};

enum { ORDERS = 7, RULE_SETS = 8, RESTARTS = 2, LIMITS = 3, STRATEGIES = 2 };
enum { COMBINATIONS = ORDERS * RULE_SETS * RESTARTS * LIMITS * STRATEGIES };

static int take_digit(int *number, int base) {
  int digit = *number % base;
  *number /= base;
  return digit;
}

static void set_rules(tb_options *options, int which) {
  const tb_rule *probing = tb_rule_find("probing", NULL);
  const tb_rule *const more[RULE_SETS][4] = {
      {NULL},
      {NULL},
      {probing},
      {&example_implied, &WITNESS, probing},
      {&ORACLE, &WITNESS},
      {&ORACLE, tb_rule_find("prices", NULL), tb_rule_find("parity", NULL)},
      {&WITNESS, &example_leader, probing},
      {&PIN, &ORACLE}};
  if (which % 2 == 0)
    options->rule_count = 0;
  for (int i = 0; more[which][i]; i++)
    assert_true(tb_options_add_rule(options, more[which][i], NULL));
}

static tb_request combine(int number, tb_options *options) {
  *options = tb_default_options();
  int order = take_digit(&number, ORDERS);
  if (order <= TB_ORDER_WTD)
    options->order = (tb_order)order;
  else
    options->branching = order == ORDERS - 1 ? &ANY_ITEM : &example_conflicts;
  set_rules(options, take_digit(&number, RULE_SETS));
  options->restarts = (tb_restarts)take_digit(&number, RESTARTS);
  if (options->restarts)
    assert_true(tb_options_set_param(options, tb_restart_rule(options)->params, "nodes", "3", NULL));
  options->discrepancies = TB_NO_LIMIT + take_digit(&number, LIMITS);
  return (tb_request){.strategy = tb_strategy_find(number ? "memo" : "bound", NULL), .options = options};
}

static tb_result solve_as(const tb_instance *instance, tb_request request) {
  tb_result result;
  assert_true(tb_solve(instance, &request, &result, NULL));
  assert_int_not_equal(result.witness_state, TB_WITNESS_INVALID);
  return result;
}

static bool is_refused(const tb_request *request, tb_problem problem) {
  for (int32_t i = 0; i < request->options->rule_count; i++) {
    tb_keeps keeps = request->options->rules[i]->keeps;
    if (keeps != TB_KEEPS_ALL && problem == TB_COUNT)
      return true;
    if (keeps == TB_KEEPS_SOME && request->strategy->traits & TB_TAKES_TABLE)
      return true;
  }
  return false;
}

static void assert_as_plain(const tb_instance *instance, tb_request request, const char *answer) {
  tb_result result = solve_as(instance, request);
  if (is_refused(&request, instance->problem)) {
    assert_int_equal(result.status, TB_UNSUPPORTED);
    assert_non_null(strstr(result.note, "keeps only some solutions"));
    tb_result_free(&result);
    return;
  }
  assert_int_equal(result.status, TB_SOLVED);
  if (strcmp(result.lower, answer) != 0)
    fail_msg("%s: %s gives %s, not %s, with the seed %" PRIu64, tb_problem_name(instance->problem),
             request.strategy->name, result.lower, answer, request.seed);
  request.limits.nodes = 1 + request.seed % result.nodes;
  tb_result stopped = solve_as(instance, request);
  assert_true(atoll(stopped.lower) <= atoll(answer) &&
              (!stopped.upper || atoll(stopped.upper) >= atoll(answer)));
  tb_result_free(&stopped);
  tb_result_free(&result);
}

/* Few random boards have a tiling or a symmetry, so some are rectangles with small pieces. */
static tb_instance small_rectangle(uint64_t *seed, tb_problem problem) {
  static const char *const PIECES[] = {"L3 I2", "I2 L3 I1", "T4 L3 I2", "I3 I2", "L3 I1", "L4 S4 I2"};
  int32_t width = random_between(seed, 2, problem == TB_PACK ? 3 : 4);
  tb_instance instance = rectangle_instance(problem, 3, width, PIECES[random_between(seed, 0, 5)]);
  for (int32_t piece = 0; piece < instance.piece_count - (problem != TB_PACK); piece++)
    if (random_between(seed, 0, 2))
      instance.pieces[piece].copies = random_between(seed, 1, 3);
  instance.reflect = random_between(seed, 0, 1);
  return instance;
}

static tb_instance some_instance(uint64_t *seed, int number) {
  static const tb_problem PROBLEMS[] = {TB_COUNT, TB_TILE, TB_PACK};
  tb_problem problem = PROBLEMS[take_digit(&number, 3)];
  int form = take_digit(&number, 3);
  if (form == 0)
    return random_exact_cover(seed, problem, (unsigned)random_between(seed, 0, WITH_ALL_SIDE_ITEMS));
  return form == 1 ? random_puzzle(seed, problem, 3, 3, problem == TB_PACK ? TB_WORTHS : TB_RANGES | TB_GAPS)
                   : small_rectangle(seed, problem);
}

/* Restarts and the oracle multiply the work, so the tree must be small. */
static tb_instance some_small_instance(uint64_t *seed, int number, tb_result *plain) {
  for (;;) {
    tb_instance instance = some_instance(seed, number);
    *plain = solve_request(&instance, "plain:dedupe=false", (tb_request){.limits.nodes = 300});
    if (plain->status == TB_SOLVED)
      return instance;
    tb_result_free(plain);
    tb_instance_free(&instance);
  }
}

/* Each combination meets each problem in each form several times. */
static void every_combination_agrees_with_plain(void **state) {
  (void)state;
  enum { SHARE = 31 }; /* prime to every base of a combination, and to the kinds of instance */
  uint64_t seed = 22;
  for (int i = 0; i < 9 * SHARE * 3; i++) {
    tb_result plain;
    tb_instance instance = some_small_instance(&seed, i, &plain);
    for (int number = i % SHARE; number < COMBINATIONS; number += SHARE) {
      tb_options options;
      tb_request request = combine(number, &options);
      request.seed = tb_random(&seed);
      options.dedupe = random_between(&seed, 0, 7) > 0;
      assert_as_plain(&instance, request, plain.lower);
    }
    tb_result_free(&plain);
    tb_instance_free(&instance);
  }
}

/* What is ruled out for being no better than the best may be the best when its state comes again, after
 * pieces that are worth more. */
static void a_table_allows_for_what_was_ruled_out(void **state) {
  (void)state;
  uint64_t seed = 4;
  for (int i = 0; i < 1500; i++) {
    tb_instance instance = rectangle_instance(TB_PACK, 2, random_between(&seed, 4, 5), "I2 L3 O4");
    for (int32_t piece = 0; piece < instance.piece_count; piece++)
      assert_true(tb_piece_set_worth(&instance, piece, random_between(&seed, 1, 12)));
    tb_result plain = solve_with(&instance, "plain");
    tb_options options = tb_default_options();
    options.rule_count = 0;
    options.discrepancies = i % 2 ? 0 : TB_NO_LIMIT;
    assert_true(tb_options_add_rule(&options, &ORACLE, NULL));
    tb_request request = {
        .strategy = tb_strategy_find("memo", NULL), .options = &options, .seed = tb_random(&seed)};
    assert_as_plain(&instance, request, plain.lower);
    tb_result_free(&plain);
    tb_instance_free(&instance);
  }
}

typedef struct {
  const tb_instance *instance;
  uint64_t nodes, roots, forced, removed, none_of_these;
  int32_t depth, steps_at[64];
} tree_watch;

static bool watch(const tb_node *node, void *context) {
  tree_watch *tree = context;
  bool takes_step = node->depth > 0 && node->step.piece != TB_NONE_OF_THESE;
  assert_in_range(node->depth, 0, tree->nodes ? tree->depth + 1 : 0);
  int32_t before = node->depth > 0 ? tree->steps_at[node->depth - 1] : 0;
  assert_int_equal(node->step_count, before + takes_step + node->forced);
  if (takes_step)
    assert_memory_equal(&node->steps[before], &node->step, sizeof node->step);
  tb_placement pieces[64];
  int32_t count = 0;
  for (int32_t i = 0; i < node->step_count; i++)
    if (node->steps[i].piece >= 0)
      pieces[count++] = node->steps[i];
  int64_t worth;
  if (node->fate == TB_NODE_SOLUTION || tree->instance->problem == TB_PACK)
    assert_true(tb_witness_check(tree->instance, pieces, count, &worth, NULL));
  tree->depth = node->depth;
  tree->steps_at[node->depth] = node->step_count;
  tree->nodes++;
  tree->roots += node->depth == 0;
  tree->forced += node->forced;
  tree->removed += node->removed;
  tree->none_of_these += node->depth > 0 && !takes_step;
  return true;
}

static void an_observer_sees_every_node_with_its_steps(void **state) {
  (void)state;
  uint64_t seed = 5;
  tree_watch tree = {0};
  for (int number = 0; number < COMBINATIONS; number++) {
    tb_instance instance = small_rectangle(&seed, number % 5 < 2   ? TB_PACK
                                                  : number % 5 < 4 ? TB_COUNT
                                                                   : TB_TILE);
    tb_options options;
    tb_request request = combine(number, &options);
    request.limits.nodes = 3000; /* restarts make a few trees huge */
    tb_result unwatched = solve_as(&instance, request);
    request.observer = watch;
    request.observer_context = &tree;
    tree.instance = &instance;
    tree.nodes = 0;
    tb_result watched = solve_as(&instance, request);
    assert_int_equal(watched.nodes, unwatched.nodes);
    assert_int_equal(tree.nodes, watched.nodes);
    tb_result_free(&watched);
    tb_result_free(&unwatched);
    tb_instance_free(&instance);
  }
  assert_true(tree.roots > COMBINATIONS && tree.forced > 0 && tree.removed > 0 && tree.none_of_these > 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_combination_agrees_with_plain),
      cmocka_unit_test(a_table_allows_for_what_was_ruled_out),
      cmocka_unit_test(an_observer_sees_every_node_with_its_steps),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
