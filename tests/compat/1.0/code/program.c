/* A program as written for 1.0. Linked with rule.c and strategy.c, it calls every function of that release.
 * It prints nothing that a later one is free to change, such as wording, times, or the nodes of `auto`. */
#include "guard.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <tilebench/rule.h>
#include <tilebench/tilebench.h>

#define MUST(call) ((call) ? (void)0 : fail(#call))

extern const tb_strategy tilebench_strategy;
extern const tb_rule tilebench_rule;

static const char *const JUDGE_FILES[TB_PROBLEMS] = {
    "3\n2 3\n...\n...\n3 7\n#.....#\n#.....#\n##..###\n6 6\n......\n......\n......\n......\n......\n......\n",
    "2\n3 4 2 2\n....\n.#..\n....\n##\n#.\n5 6 2 3\n......\n..#...\n......\n....#.\n......\n###\n.#.\n",
    "3 3\n111\n101\n110\n1 2\n11\n5 6\n111111\n100001\n101001\n100000\n111101\n2 3\n111\n100\n"};

static tb_error *error;

static void fail(const char *call) {
  fprintf(stderr, "%s failed: %s\n", call, error->message);
  exit(1);
}

static const char *or_dash(const char *text) {
  return text ? text : "-";
}

static void print_grid(const char *what, const tb_grid *grid) {
  printf("%s: %d cells ", what, tb_grid_count(grid));
  for (int32_t i = 0; i < grid->height * grid->width; i++)
    printf("%s%d", i % grid->width ? "" : "/", grid->cells[i]);
  printf("\n");
}

static void print_refusal(const char *what, bool accepted) {
  MUST(!accepted && error->message[0]);
  printf("%s: refused at %" PRId64 ":%" PRId64 "\n", what, error->line, error->column);
  *error = (tb_error){0, 0, ""};
}

static void use_text(void) {
  size_t length;
  char *text = tb_text_decode("\xff\xfe"
                              "a\0\r\0\n\0b\0c\0",
                              12, &length, error);
  MUST(text);
  tb_text_locate(text, text + 3, error);
  printf("%zu bytes, and c at %" PRId64 ":%" PRId64 ":\n%s\n", length, error->line, error->column, text);
  free(text);
  *error = (tb_error){0, 0, ""};
  uint64_t bytes;
  MUST(tb_parse_bytes("1.5KiB", &bytes, error));
  const char *names[] = {"height", "width"};
  printf("%" PRIu64 " %s\n", bytes, tb_nearest_name("widht", names, 2));
  print_refusal("an unknown name", tb_unknown_name(error, "key", "depth", names, 2));
}

static void use_grids(void) {
  tb_grid *grid = GUARDED(tb_grid), *other = GUARDED(tb_grid);
  MUST(tb_grid_parse("..../.xxx/.x..", 'x', '.', grid, error) && tb_grid_copy(grid, other));
  print_grid("copy", other);
  tb_grid_free(other);
  for (int32_t turn = 0; turn < TB_TURNS; turn++) {
    MUST(tb_grid_turn(grid, turn, other));
    print_grid("turned", other);
    tb_grid_free(other);
  }
  tb_grid_free(grid);
  MUST(tb_piece_parse("F5", grid, error));
  print_grid("F5", grid);
  tb_grid_free(grid);
  printf("%s %s\n", tb_piece_name_at(3), tb_set_name_at(4));
}

static void use_catalogues(void) {
  static const char *const STRATEGIES[] = {"plain",         "bitmask",        "bound",        "memo",
                                           "auto",          "count-frontier", "count-blocks", "pack-dive",
                                           "pack-matching", "pack-sweep",     "pack-cliques", "pack-pincer",
                                           "stamp-learn",   "stamp-sweep"};
  static const char *const RULES[] = {"area", "dead-cells", "colouring", "regions", "floor", "crowding"};
  static const char *const OPTIONS[] = {"rules", "order", "table", "dedupe"};
  for (size_t i = 0; i < sizeof STRATEGIES / sizeof *STRATEGIES; i++)
    for (size_t k = 0; tb_strategy_at(k); k++) {
      const tb_strategy *each = tb_strategy_at(k);
      if (strcmp(each->name, STRATEGIES[i]) == 0 && each->summary[0])
        printf("%s: traits %u, solves %d%d%d\n", each->name, each->traits % (2 * TB_ON_LADDER),
               !!each->solve[TB_COUNT], !!each->solve[TB_PACK], !!each->solve[TB_FRAME]);
    }
  for (size_t i = 0; i < sizeof RULES / sizeof *RULES; i++)
    for (size_t k = 0; tb_rule_at(k); k++) {
      const tb_rule *each = tb_rule_at(k);
      if (strcmp(each->name, RULES[i]) == 0 && each->summary[0])
        printf("%s: applies %d%d%d\n", each->name, tb_rule_applies(each, TB_COUNT),
               tb_rule_applies(each, TB_PACK), tb_rule_applies(each, TB_FRAME));
    }
  for (size_t i = 0; i < sizeof OPTIONS / sizeof *OPTIONS; i++)
    for (size_t k = 0; tb_option_at(k); k++) {
      const tb_option_info *each = tb_option_at(k);
      if (strcmp(each->name, OPTIONS[i]) == 0 && each->values[0] && each->summary[0])
        printf("%s: trait %u\n", each->name, each->trait);
    }
  for (tb_status status = TB_SOLVED; status <= TB_INTERRUPTED; status++)
    printf("%s\n", tb_status_name(status));
  print_refusal("an unknown strategy", tb_strategy_find("memmo", error));
}

static void print_options(const char *what, const tb_options *options) {
  printf("%s: order %d, table %" PRIu64 ", dedupe %d,", what, options->order, options->table_bytes,
         options->dedupe);
  for (int32_t i = 0; i < options->rule_count; i++)
    printf(" %s", options->rules[i]->name);
  printf("\n");
}

static void print_counters(const tb_result *result) {
  printf(", %" PRIu64 " nodes, %" PRIu64 " prunes, %" PRIu64 " hits", result->nodes, result->prunes,
         result->memo_hits);
  for (int32_t i = 0; i < result->rule_count; i++)
    printf(", %s %" PRIu64 "/%" PRIu64, result->rules[i].name, result->rules[i].cuts, result->rules[i].tried);
  for (int32_t i = 0; i < result->depth_count; i++)
    printf(" %" PRIu64, result->depth_nodes[i]);
  if (result->estimate_log10 >= 0)
    printf(", estimated");
}

static void solve(const char *what, const tb_instance *instance, tb_request wanted, bool with_counters) {
  tb_request *request = GUARDED(tb_request);
  tb_result *result = GUARDED(tb_result);
  *request = wanted;
  MUST(tb_solve(instance, request, result, error));
  printf("  %s: %s %s..%s, witness %d", what, tb_status_name(result->status), or_dash(result->lower),
         or_dash(result->upper), result->witness_state);
  if (with_counters)
    print_counters(result);
  int64_t value;
  if (result->witness_state == TB_WITNESS_VALID) {
    MUST(tb_witness_check(instance, result->witness, result->witness_count, &value, error));
    if (instance->problem != TB_COUNT)
      printf(", worth %" PRId64, value);
  }
  if (result->status == TB_UNSUPPORTED)
    printf(", %s", result->note);
  printf("\n");
  tb_result_free(result);
}

static bool observe(const tb_node *node, void *context) {
  uint64_t *digest = context;
  const int64_t seen[] = {node->depth,
                          node->fate,
                          node->value,
                          node->rule ? node->rule[0] : 0,
                          node->depth ? node->step.piece : 0,
                          node->depth ? node->step.row : 0};
  for (size_t i = 0; i < sizeof seen / sizeof *seen; i++)
    *digest = 31 * *digest + (uint64_t)seen[i];
  return true;
}

static void solve_every_way(const tb_instance *instance) {
  const tb_strategy *memo = tb_strategy_find("memo", error), *best = tb_strategy_find("auto", error);
  solve("defaults", instance, (tb_request){0}, false);

  uint64_t digest = 0;
  volatile int cancel = 0;
  solve("observed", instance, (tb_request){memo, NULL, {0, 0, 0}, 1, &cancel, false, false, observe, &digest},
        true);
  printf("  digest of the nodes: %" PRIu64 "\n", digest);
  solve("depths", instance, (tb_request){.strategy = memo, .want_depths = true}, true);
  solve("limited", instance,
        (tb_request){tb_strategy_find("plain", error), NULL, {0, 5, 0}, 1, NULL, false, true}, true);

  tb_strategy *own = GUARDED(tb_strategy);
  *own = tilebench_strategy;
  solve("own strategy", instance, (tb_request){own}, true);
  *own = (tb_strategy){TB_ABI_VERSION, "borrowed", "", {best->solve[0], best->solve[1], best->solve[2]}, 0};
  solve("borrowed solvers", instance, (tb_request){own}, false);
  *own = *memo;
  solve("a copy of memo", instance, (tb_request){own}, true);

  const tb_rule *from = &tilebench_rule;
  tb_rule *rule = GUARDED(tb_rule);
  *rule = (tb_rule){TB_ABI_VERSION, "own",           "", from->prepare, from->bound, from->prepare_frame,
                    from->skips,    from->least_area};
  tb_options *options = GUARDED(tb_options);
  *options = (tb_options){{rule}, 1, TB_ORDER_GIVEN, 1 << 20, true};
  MUST(tb_rule_applies(rule, instance->problem));
  MUST(tb_options_add_rule(options, tb_rule_find("area", error), error));
  solve("own rule", instance, (tb_request){memo, options}, true);
}

static void use_judge_files(const char *name) {
  tb_problem *problem = GUARDED(tb_problem);
  tb_cases *cases = GUARDED(tb_cases);
  MUST(tb_problem_from_name(name, problem));
  const char *file = JUDGE_FILES[*problem];
  print_refusal("a file cut short", tb_judge_read(*problem, file, strlen(file) - 2, cases, error));
  MUST(tb_judge_read(*problem, file, strlen(file), cases, error) && !cases->warning.message[0]);
  tb_instance *copies = guarded(cases->count * sizeof *copies);
  for (size_t i = 0; i < cases->count; i++) {
    printf("%s, case %zu\n", tb_problem_name(cases->instances[i].problem), i + 1);
    solve_every_way(&cases->instances[i]);
    MUST(tb_instance_copy(&cases->instances[i], &copies[i]) && tb_judge_can_write(&copies[i], error));
  }
  size_t length;
  char *written = tb_judge_write(copies, cases->count, &length);
  MUST(length == strlen(file) && memcmp(written, file, length) == 0);
  free(written);
  for (size_t i = 0; i < cases->count; i++)
    tb_instance_free(&copies[i]);
  tb_cases_free(cases);
}

static void use_instances(void) {
  tb_instance *instance = GUARDED(tb_instance);
  tb_grid *shape = GUARDED(tb_grid);
  instance->reflect = true;
  MUST(tb_grid_init(&instance->board, 3, 5, 1) && tb_piece_parse("##/#.", shape, error));
  MUST(tb_instance_add_piece(instance, shape, 1) && tb_instance_add_set(instance, "tetrominoes", 2, error));
  instance->pieces[1].copies = TB_UNLIMITED;
  for (int32_t i = 0; i < instance->piece_count; i++)
    printf("piece %d: %d cells, %d copies\n", i, tb_grid_count(&instance->pieces[i].shape),
           instance->pieces[i].copies);
  instance->problem = TB_PACK;
  instance->maximize_cells = true;
  MUST(tb_instance_check(instance, NULL, error) && tb_instance_allows_turn(instance, 5));
  solve_every_way(instance);
  print_refusal("more than a judge's format says", tb_judge_can_write(instance, error));

  int32_t count, culprit;
  tb_cell *cells = tb_placement_cells(instance, (tb_placement){0, 1, 1, 2}, &count);
  for (int32_t i = 0; i < count; i++)
    printf("cell %d,%d\n", cells[i].row, cells[i].col);
  free(cells);
  MUST(tb_instance_add_piece(instance, shape, -2));
  print_refusal("a piece with copies below none", tb_instance_check(instance, &culprit, error));
  printf("culprit %d\n", culprit);
  tb_grid_free(shape);
  tb_instance_free(instance);
}

static void probe_the_budget(tb_run *run, const tb_instance *instance, const tb_options *options) {
  print_options("  given", options);
  tb_cell corner = tb_layout_cell(tb_layout_new(run, instance, 1, true), (tb_cell){0, 0});
  printf("  corner %d,%d on %d thread\n", corner.row, corner.col, run->threads);
  MUST(tb_spend(run, 10) && tb_keep_going(run) && !tb_stopped(run) && tb_visit_many(run, 40) && tb_poll(run));
  tb_checkpoint(run, 10);
  MUST(tb_try_alloc(run, 10, 10) && !tb_try_alloc(run, tb_memory_left(run) + 1, 1));
  run->memo_hits = 3;
  tb_report_count(run, (const uint64_t[]){1, 1}, 2);
  tb_stop(run, TB_MEMORY_LIMIT);
  MUST(tb_stopped(run));
}

static void refuse(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)instance;
  (void)options;
  tb_refuse(run, "not today");
}

/* All of the instance is the caller's memory. */
static void use_positional_structs(void) {
  static uint8_t ones[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  tb_piece *pieces = guarded(2 * sizeof *pieces);
  pieces[0] = (tb_piece){{1, 2, ones}, TB_UNLIMITED};
  pieces[1] = (tb_piece){{2, 2, ones}, 1};
  tb_instance *instance = GUARDED(tb_instance);
  *instance =
      (tb_instance){TB_COUNT, {3, 4, ones}, pieces, 2, {{0, 0, NULL}, {0, 0, NULL}}, false, true, false};
  printf("without turns\n");
  solve_every_way(instance);

  const tb_strategy *memo = tb_strategy_find("memo", error);
  tb_options *options = GUARDED(tb_options);
  *options = tb_default_options();
  print_options("defaults", options);
  MUST(tb_options_set(options, memo, "rules", "regions+area", error));
  MUST(tb_options_set(options, memo, "order", "constrained", error));
  MUST(tb_options_set(options, memo, "table", "64KiB", error));
  MUST(tb_options_set(options, memo, "dedupe", "false", error));
  print_refusal("an option of another strategy",
                tb_options_set(options, &tilebench_strategy, "table", "1MiB", error));

  tb_strategy *probe = GUARDED(tb_strategy);
  *probe = (tb_strategy){TB_ABI_VERSION,
                         "probe",
                         "",
                         {probe_the_budget, refuse, NULL},
                         TB_TAKES_RULES | TB_TAKES_ORDER | TB_TAKES_TABLE | TB_TAKES_DEDUPE};
  solve("probe", instance, (tb_request){probe, options, {0, 100, 1 << 20}}, true);
  instance->problem = TB_PACK;
  solve("refusal", instance, (tb_request){probe}, false);
}

int main(void) {
  error = GUARDED(tb_error);
  MUST(tb_version()[0]);
  use_text();
  use_grids();
  use_catalogues();
  use_judge_files("count");
  use_judge_files("pack");
  use_judge_files("frame");
  use_instances();
  use_positional_structs();
  return 0;
}
