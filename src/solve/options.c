/* One row for each option. It drives parsing, range checks, defaults and copying here, and through
 * tb_option_at the run key, the help, the schema and the table in the docs. */
#include "solve/options.h"

#include "model/error.h"
#include "runtime/numbers.h"
#include "solve/option_types.h"

#include <string.h>
#include <tilebench/text.h>

typedef struct {
  tb_option_info info; /* first, so that either pointer gives the other */
  size_t offset;       /* of its member of tb_options */
  int64_t initial;
  bool (*applies)(const tb_problem_info *problem); /* NULL if always */
} option_row;

static bool has_board(const tb_problem_info *problem) {
  return !problem->has_figures;
}

/* Repeated orientations would count a tiling twice. */
static bool is_optimization(const tb_problem_info *problem) {
  return !problem->is_exact_cover;
}

static const option_row OPTIONS[] = {
    {.info = {.name = "rules",
              .values = "RULE+RULE|none",
              .summary = "the pruning rules, tried in this order (default: all but prices and parity)",
              .trait = TB_TAKES_RULES,
              .type = TB_OPTION_RULES},
     .offset = offsetof(tb_options, rules)},
    {.info = {.name = "order",
              .values = "narrow|given|constrained",
              .summary =
                  "branch along the narrow side (default), along the rows as given, or on the cell with "
                  "fewest placements",
              .trait = TB_TAKES_ORDER,
              .type = TB_OPTION_CHOICE,
              .choices = (const char *const[]){"narrow", "given", "constrained", NULL}},
     .offset = offsetof(tb_options, order),
     .initial = TB_ORDER_NARROW,
     .applies = has_board},
    {.info = {.name = "table",
              .values = "SIZE",
              .summary = "the most that the table may grow to (default: 256MiB)",
              .trait = TB_TAKES_TABLE,
              .type = TB_OPTION_BYTES},
     .offset = offsetof(tb_options, table_bytes),
     .initial = 256 << 20},
    {.info = {.name = "dedupe",
              .values = "true|false",
              .summary = "false tries rotations that coincide again, in pack and frame (default: true)",
              .trait = TB_TAKES_DEDUPE,
              .type = TB_OPTION_FLAG},
     .offset = offsetof(tb_options, dedupe),
     .initial = true,
     .applies = is_optimization},
};

static const option_row *const OPTIONS_END = OPTIONS + TB_COUNT_OF(OPTIONS);

const tb_option_info *tb_option_at(size_t index) {
  return index < TB_COUNT_OF(OPTIONS) ? &OPTIONS[index].info : NULL;
}

bool tb_option_applies(const tb_option_info *option, tb_problem problem) {
  const option_row *row = (const option_row *)option;
  return !row->applies || row->applies(tb_problem_at(problem));
}

size_t tb_option_text(const tb_option_info *option, const tb_options *options, char *text, size_t size) {
  const option_row *row = (const option_row *)option;
  return tb_option_codecs[option->type].write(option, (const char *)options + row->offset, text, size);
}

tb_options tb_default_options(void) {
  tb_options options = {0};
  for (const option_row *row = OPTIONS; row < OPTIONS_END; row++)
    tb_option_codecs[row->info.type].start((char *)&options + row->offset, row->initial);
  return options;
}

tb_options tb_options_for(const tb_strategy *strategy, const tb_options *given) {
  tb_options options = tb_default_options();
  for (const option_row *row = OPTIONS; given && row < OPTIONS_END; row++)
    if (strategy->traits & row->info.trait)
      memcpy((char *)&options + row->offset, (const char *)given + row->offset,
             tb_option_codecs[row->info.type].size);
  if (given && strategy->traits & TB_TAKES_ORDER)
    options.branching = given->branching;
  if (given)
    memcpy(options.params, given->params, sizeof options.params);
  /* `bound` without rules stands in for the rungs below it when their tree is looked into. */
  if (strategy->traits & TB_ON_LADDER && !(strategy->traits & TB_TAKES_RULES))
    options.rule_count = 0;
  return options;
}

static const option_row *find_option(const char *name, tb_error *error) {
  const char *names[TB_COUNT_OF(OPTIONS)];
  for (size_t i = 0; i < TB_COUNT_OF(OPTIONS); i++) {
    names[i] = OPTIONS[i].info.name;
    if (!strcmp(name, names[i]))
      return &OPTIONS[i];
  }
  tb_unknown_name(error, "option", name, names, TB_COUNT_OF(OPTIONS));
  return NULL;
}

bool tb_options_set(tb_options *options, const tb_strategy *strategy, const char *name, const char *value,
                    tb_error *error) {
  const option_row *row = find_option(name, error);
  if (!row)
    return false;
  if (!(strategy->traits & row->info.trait))
    return TB_FAIL(error, "the strategy '%.60s' takes no '%s'", strategy->name, name);
  tb_options changed = *options;
  if (!tb_option_codecs[row->info.type].read(&row->info, value, (char *)&changed + row->offset, error))
    return false;
  *options = changed;
  return true;
}
