#include "record/row_writer.h"

#include "formats/instance_write.h"
#include "formats/packed.h"
#include "record/build_info.h"
#include "record/row_check.h"
#include "util/memory.h"
#include "util/units.h"

#include <internal/options.h>
#include <stdlib.h>
#include <tilebench/rule.h>

static void add_text(text *out, const char *string) {
  if (string)
    text_add(out, string);
}

/* A plug-in's note may hold any bytes, and a line break would not survive a change of line ends. */
static void add_note(text *out, const char *note) {
  size_t start = out->length;
  text_add_utf8(out, note);
  for (size_t i = start; i < out->length; i++)
    if ((unsigned char)out->bytes[i] < ' ')
      out->bytes[i] = ' ';
}

static void add_count(text *out, uint64_t count, uint64_t absent) {
  if (count != absent)
    text_add_number(out, count);
}

static void add_time(text *out, uint64_t ns, uint64_t absent) {
  if (ns != absent)
    text_add_seconds(out, ns);
}

static void add_rules(text *out, const solver_config *solver, tb_problem problem) {
  bool takes_rules = solver->strategy && solver->strategy->traits & TB_TAKES_RULES;
  size_t start = out->length;
  for (int32_t i = 0; takes_rules && i < solver->options.rule_count; i++)
    if (tb_rule_applies(solver->options.rules[i], problem)) {
      text_add(out, out->length > start ? "+" : "");
      text_add(out, solver->options.rules[i]->name);
    }
}

static void add_rule_stats(text *out, const tb_result *result) {
  for (int32_t i = 0; i < result->rule_count; i++) {
    text_add(out, i ? " " : "");
    text_add(out, result->rules[i].name);
    text_add_char(out, ':');
    text_add_number(out, result->rules[i].tried);
    text_add_char(out, ':');
    text_add_number(out, result->rules[i].cuts);
  }
}

static void add_counter_name(text *out, bool is_first, const char *owner, const char *name) {
  text_add(out, is_first ? "" : " ");
  packed_add_name(out, owner);
  text_add_char(out, ':');
  packed_add_name(out, name);
  text_add_char(out, ':');
}

static void add_counters(text *out, const outcome *ended) {
  for (int64_t i = 0; i < ended->result.counter_count; i++) {
    const tb_counter_stats *counter = &ended->result.counters[i];
    add_counter_name(out, i == 0, counter->owner, counter->name);
    text_add_number(out, counter->value);
  }
  for (size_t i = 0; i < ended->numbers.count; i++) {
    add_counter_name(out, i == 0, "", ended->numbers.items[i].key);
    text_add(out, ended->numbers.items[i].value);
  }
}

static void add_bounds(text *out, const run_facts *facts) {
  const text *points = &facts->ended->trail.points;
  if (facts->loaded->anytime)
    text_add(out, points->length > 0 ? points->bytes : NO_BOUNDS);
}

/* `out` holds the cells before it. */
static void add_check(text *out, run_row *each) {
  each->check = row_check_of_adjacent(out->bytes, out->length);
  text_add(out, row_check_show(each->check).string);
}

static void add_cell(const run_table *table, run_row *each, const run_facts *facts, column which, text *out) {
  const tb_result *result = &facts->ended->result;
  const char *note = each->contradiction ? pool_string(&table->pool, each->contradiction) : result->note;
  switch (which) {
#define COLUMN(id, name, meaning, write)                                                                     \
  case COLUMN_##id:                                                                                          \
    (write);                                                                                                 \
    break;
#include "record/columns.def"
  case FIXED_COLUMNS:
    break;
  }
}

size_t described_column_count(const suite *loaded) {
  return loaded->param_count + loaded->option_count;
}

void add_described_columns(const suite *loaded, header *columns) {
  for (size_t i = 0; i < described_column_count(loaded); i++) {
    char *name = i < loaded->param_count
                     ? format_string(PARAM_PREFIX "%s", loaded->param_names[i])
                     : format_string(OPTION_PREFIX "%s", loaded->option_names[i - loaded->param_count]);
    header_add(columns, name);
    free(name);
  }
}

const char *described_cell(const suite *loaded, const instance_label *label, const solver_config *solver,
                           size_t index) {
  if (index < loaded->param_count)
    return label->params[index];
  return settings_find(&solver->swept, loaded->option_names[index - loaded->param_count]);
}

void row_add_line(run_table *table, run_row *each, const run_facts *facts, text *out) {
  text *plain = &table->made_cells;
  text_clear(plain);
#pragma GCC unroll 64 /* which folds the switch away */
  for (int i = 0; i < FIXED_COLUMNS; i++) {
    add_cell(table, each, facts, (column)i, plain);
    text_add_char(plain, '\0');
  }
  for (size_t i = 0; FIXED_COLUMNS + i < table->columns.count; i++) {
    if (i < described_column_count(facts->loaded))
      add_text(plain, described_cell(facts->loaded, facts->label, facts->solver, i));
    text_add_char(plain, '\0');
  }
  csv_add_adjacent(out, plain->bytes, plain->length);
}
