/* tilebench list: what there is to choose from, read off the tables that parse it. */
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/list_lattices.h"
#include "cli/list_pieces.h"
#include "generate/generator.h"
#include "record/columns.h"
#include "show/catalogue.h"
#include "solvers/builtins.h"
#include "solvers/params.h"
#include "util/memory.h"

#include <internal/text.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/rule.h>

static void add_item(text *out, const char *name, problem_set problems, const char *summary) {
  int width = (int)strlen(name_problems(all_problems(), ", ", ", ").string) + 1;
  text_addf(out, "%-14s %-*s %s\n", name, width, name_problems(problems, ", ", ", ").string,
            summary ? summary : "");
}

static void add_params(text *out, const char *owner, const tb_param *params) {
  for (const tb_param *param = params; param && param->name; param++) {
    char *range = param_range(param), *usual = param_text(param, param->initial);
    text_addf(out, "    %s%s%s (%s, %s, default %s)%s%s\n", owner, *owner ? "." : "", param->name,
              param_type_name(param), range, usual, param->summary ? ": " : "",
              param->summary ? param->summary : "");
    free(range);
    free(usual);
  }
}

static void add_strategy(text *out, const tb_strategy *strategy) {
  add_item(out, strategy->name, strategy_problems(strategy), strategy->summary);
  add_params(out, "", strategy->params);
}

static void add_rule(text *out, const tb_rule *rule) {
  char *summary =
      format_string("%s%s", is_default_rule(rule) ? "(default) " : "", rule->summary ? rule->summary : "");
  add_item(out, rule->name, rule_problems(rule), summary);
  if (rule->keeps != TB_KEEPS_ALL)
    text_addf(out, "    It keeps only some solution or optimum, %s.\n",
              rule->keeps == TB_KEEPS_SOME ? "so count and memo refuse it"
                                           : "at the root, so count refuses it");
  add_params(out, rule->name, rule->params);
  free(summary);
}

static void list_problems(text *out) {
  for (size_t i = 0; tb_problem_at(i); i++)
    text_addf(out, "%-14s %s\n", tb_problem_at(i)->name, tb_problem_at(i)->summary);
}

static void add_option(text *out, const tb_option *option) {
  char *values = option_values(option);
  text_addf(out, "\n%s=%s  (for", option->param.name, values);
  free(values);
  for (size_t i = 0; tb_strategy_at(i); i++)
    if (tb_strategy_at(i)->traits & option->trait)
      text_addf(out, " %s", tb_strategy_at(i)->name);
  text_addf(out, ")\n    %s\n", option->param.summary);
  for (size_t i = 0; !strcmp(option->param.name, "restarts") && restart_rule_at(i); i++)
    add_params(out, restart_rule_at(i)->name, restart_rule_at(i)->params);
}

static void list_strategies(text *out) {
  for (size_t i = 0; tb_strategy_at(i); i++)
    add_strategy(out, tb_strategy_at(i));
  text_add(
      out,
      "\nOptions, written as in memo:rules=area+regions:table=64MiB or as keys of a suite's strategy:\n");
  for (size_t i = 0; tb_option_at(i); i++)
    add_option(out, tb_option_at(i));
}

static void list_rules(text *out) {
  for (size_t i = 0; tb_rule_at(i); i++)
    add_rule(out, tb_rule_at(i));
  tb_options defaults = tb_default_options();
  char *usual = option_text(tb_option_find("rules", NULL), &defaults);
  text_addf(out, "\nbound and memo try %s, unless told otherwise: bound:rules=area+regions\n", usual);
  free(usual);
}

static void list_columns(text *out) {
  for (size_t i = 0; i < FIXED_COLUMNS; i++)
    text_addf(out, "%-19s %s\n", COLUMN_NAMES[i], COLUMN_MEANINGS[i]);
}

static const struct {
  const char *name;
  void (*add_page)(text *out);
} TOPICS[] = {{"problems", list_problems}, {"strategies", list_strategies},
              {"rules", list_rules},       {"generators", generators_describe},
              {"pieces", list_pieces},     {"lattices", list_lattices},
              {"columns", list_columns}};

/* `topic` is NULL for all of them. */
static bool add_pages(const char *topic, text *out, fault *why) {
  const char *names[COUNT_OF(TOPICS)];
  for (size_t i = 0; i < COUNT_OF(TOPICS); i++) {
    names[i] = TOPICS[i].name;
    if (!topic)
      text_addf(out, "%s== %s ==\n\n", i ? "\n" : "", names[i]);
    if (!topic || !strcmp(topic, names[i]))
      TOPICS[i].add_page(out);
  }
  if (out->length > 0)
    return true;
  tb_error error;
  tb_unknown_name(&error, "list", topic, names, COUNT_OF(names));
  return FAIL(why, "%s", error.message);
}

static void add_plugin_page(const char *path, const plugin_contents *plugin, text *out) {
  if (plugin->strategy) {
    text_addf(out, "A strategy, for --strategy %s\n", path);
    add_strategy(out, plugin->strategy);
  }
  if (plugin->rule) {
    text_addf(out, "A rule, for --strategy bound:rules=area+%s\n", path);
    add_rule(out, plugin->rule);
  }
  if (plugin->order) {
    text_addf(out, "An order, for --strategy bound:order=%s\n", path);
    add_item(out, plugin->order->name, problems_with_boards(), plugin->order->summary);
    add_params(out, plugin->order->name, plugin->order->params);
  }
}

static void add_and_free(text *out, json_object *catalogue) {
  text_addf(out, "%s\n", json_indented(catalogue));
  json_object_put(catalogue);
}

static bool add_plugin(const char *path, bool as_json, text *out, fault *why) {
  plugin_contents plugin;
  if (!plugin_load_all(path, &plugin, why))
    return false;
  text page = {0};
  if (as_json)
    add_and_free(out, plugin_to_json(&plugin));
  else
    add_plugin_page(path, &plugin, &page);
  text_add_printable(out, text_string(&page));
  text_free(&page);
  return true;
}

static bool add_json(const char *topic, text *out, fault *why) {
  if (topic)
    return FAIL(why, "--json gives every list, so it takes no '%s'", topic);
  json_object *catalogue = catalogue_to_json();
  json_set(catalogue, "lattices", lattices_to_json());
  add_and_free(out, catalogue);
  return true;
}

int list_command(int count, char **arguments) {
  bool as_json = false;
  const flag flags[] = {{.name = "json",
                         .type = FLAG_SWITCH,
                         .target = &as_json,
                         .help = "print all the lists as one JSON object"}};
  const syntax form = {.name = "list",
                       .usage = "[problems|strategies|rules|generators|pieces|lattices|columns|PLUGIN.so]",
                       .summary = "Explains what there is to choose from.",
                       .flags = flags,
                       .flag_count = COUNT_OF(flags),
                       .most_operands = 1};
  command_line line;
  if (!parse_command_line(&form, count, arguments, &line))
    return line.exit_code;
  const char *topic = line.operands.count > 0 ? line.operands.items[0] : NULL;
  text out = {0};
  fault why;
  bool ok;
  if (topic && is_plugin_path(topic))
    ok = add_plugin(topic, as_json, &out, &why);
  else
    ok = as_json ? add_json(topic, &out, &why) : add_pages(topic, &out, &why);
  if (!ok)
    return complain(&why, EXIT_BAD_INPUT);
  fputs(out.bytes, stdout);
  text_free(&out);
  return EXIT_DONE;
}
