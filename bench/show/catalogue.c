#include "show/catalogue.h"

#include "generate/generator.h"
#include "record/columns.h"
#include "solvers/builtins.h"
#include "solvers/params.h"

#include <stdlib.h>
#include <tilebench/pieces.h>
#include <tilebench/rule.h>

static const char *const KEEPS_WORDS[] = {
    [TB_KEEPS_ALL] = "all", [TB_KEEPS_SOME] = "some", [TB_KEEPS_SOME_AT_ROOT] = "some at the root"};

static json_object *add_list(json_object *object, const char *key) {
  json_object *list = json_new_array();
  json_set(object, key, list);
  return list;
}

static json_object *add_item(json_object *list, const char *name, const char *summary) {
  json_object *item = json_new_object();
  json_set(item, "name", json_new_string(name));
  json_set(item, "summary", json_new_string(summary));
  json_append(list, item);
  return item;
}

static json_object *param_value_to_json(const tb_param *param, double value) {
  if (param->type == TB_PARAM_FLAG)
    return json_new_boolean(value != 0);
  char *shown = param_text(param, value);
  bool is_number = param->type == TB_PARAM_INTEGER || param->type == TB_PARAM_REAL;
  json_object *made = is_number ? json_new_decimal(shown) : json_new_string(shown);
  free(shown);
  return made;
}

static void set_type(json_object *item, const tb_param *param) {
  json_set(item, "type", json_new_string(param_type_name(param)));
  if (param->type == TB_PARAM_CHOICE) {
    json_object *choices = add_list(item, "choices");
    for (const char *const *choice = param->choices; *choice; choice++)
      json_append(choices, json_new_string(*choice));
  } else if (param->type != TB_PARAM_FLAG) {
    json_set(item, "least", param_value_to_json(param, param->least));
    json_set(item, "most", param_value_to_json(param, param->most));
  }
}

static void add_params(json_object *owner, const tb_param *params) {
  json_object *list = add_list(owner, "parameters");
  for (const tb_param *param = params; param && param->name; param++) {
    json_object *item = add_item(list, param->name, param->summary);
    set_type(item, param);
    json_set(item, "default", param_value_to_json(param, param->initial));
  }
}

static void add_strategy(json_object *list, const tb_strategy *strategy) {
  json_object *item = add_item(list, strategy->name, strategy->summary);
  json_set(item, "problems", json_new_problems(strategy_problems(strategy)));
  add_params(item, strategy->params);
}

static void add_rule(json_object *list, const tb_rule *rule) {
  json_object *item = add_item(list, rule->name, rule->summary);
  json_set(item, "problems", json_new_problems(rule_problems(rule)));
  json_set(item, "is_default", json_new_boolean(is_default_rule(rule)));
  json_set(item, "keeps", json_new_string(KEEPS_WORDS[rule->keeps]));
  add_params(item, rule->params);
}

json_object *plugin_to_json(const plugin_contents *plugin) {
  json_object *catalogue = json_new_object();
  json_object *strategies = add_list(catalogue, "strategies"), *rules = add_list(catalogue, "rules");
  json_object *orders = add_list(catalogue, "orders");
  if (plugin->strategy)
    add_strategy(strategies, plugin->strategy);
  if (plugin->rule)
    add_rule(rules, plugin->rule);
  if (plugin->order) {
    json_object *item = add_item(orders, plugin->order->name, plugin->order->summary);
    json_set(item, "problems", json_new_problems(problems_with_boards()));
    add_params(item, plugin->order->params);
  }
  return catalogue;
}

static void add_option(json_object *list, const tb_option *option) {
  json_object *item = add_item(list, option->param.name, option->param.summary);
  if (option->is_rule_list)
    json_set(item, "type", json_new_string("rules"));
  else
    set_type(item, &option->param);
  if (option->takes_none)
    json_set(item, "takes_none", json_new_boolean(true));
  tb_options defaults = tb_default_options();
  char *values = option_values(option), *usual = option_text(option, &defaults);
  json_set(item, "values", json_new_string(values));
  json_set(item, "default", json_new_string(usual));
  free(values);
  free(usual);

  json_object *strategies = add_list(item, "strategies");
  for (size_t i = 0; tb_strategy_at(i); i++)
    if (tb_strategy_at(i)->traits & option->trait)
      json_append(strategies, json_new_string(tb_strategy_at(i)->name));
  problem_set problems = 0;
  for (size_t i = 0; tb_problem_at(i); i++)
    problems |= tb_option_applies(option, (tb_problem)i) << i;
  json_set(item, "problems", json_new_problems(problems));
}

static json_object *parameter_value(const parameter *taken, int32_t value) {
  text digits = {0};
  parameter_add_value(taken, value, &digits);
  json_object *number = json_new_decimal(digits.bytes);
  text_free(&digits);
  return number;
}

static void add_choices(json_object *item, const parameter *taken) {
  json_set(item, "type", json_new_string("choice"));
  json_object *choices = add_list(item, "choices");
  for (int32_t i = 0; i <= taken->most; i++)
    json_append(choices, json_new_string(taken->choices[i]));
  json_set(item, "default", json_new_string(taken->choices[taken->usual]));
}

static void add_parameter(json_object *list, const parameter *taken) {
  json_object *item = add_item(list, taken->name, taken->summary);
  if (taken->choices) {
    add_choices(item, taken);
    return;
  }
  json_set(item, "type", json_new_string(taken->most == CERTAIN ? "fraction" : "whole"));
  json_set(item, "least", parameter_value(taken, taken->least));
  json_set(item, "most", parameter_value(taken, taken->most));
  json_set(item, "default", taken->usual == REQUIRED ? NULL : parameter_value(taken, taken->usual));
}

static void add_generator(json_object *list, const generator *maker) {
  json_object *item = add_item(list, maker->name, maker->summary);
  json_set(item, "problems", json_new_problems(generator_problems(maker)));
  json_set(item, "is_random", json_new_boolean(maker->is_random));
  json_set(item, "has_sides", json_new_boolean(generator_has_sides(maker)));
  json_set(item, "takes_pieces", json_new_boolean(generator_takes_pieces(maker)));
  json_object *parameters = add_list(item, "parameters");
  for (const parameter *taken = maker->parameters; taken->name; taken++)
    add_parameter(parameters, taken);
}

json_object *catalogue_to_json(void) {
  json_object *catalogue = json_new_object();
  json_object *list = add_list(catalogue, "problems");
  for (size_t i = 0; tb_problem_at(i); i++)
    add_item(list, tb_problem_at(i)->name, tb_problem_at(i)->summary);
  list = add_list(catalogue, "strategies");
  for (size_t i = 0; tb_strategy_at(i); i++)
    add_strategy(list, tb_strategy_at(i));
  list = add_list(catalogue, "options");
  for (size_t i = 0; tb_option_at(i); i++)
    add_option(list, tb_option_at(i));
  list = add_list(catalogue, "rules");
  for (size_t i = 0; tb_rule_at(i); i++)
    add_rule(list, tb_rule_at(i));
  list = add_list(catalogue, "restarts");
  for (size_t i = 0; restart_rule_at(i); i++)
    add_params(add_item(list, restart_rule_at(i)->name, restart_rule_at(i)->summary),
               restart_rule_at(i)->params);
  list = add_list(catalogue, "generators");
  for (size_t i = 0; generator_at(i); i++)
    add_generator(list, generator_at(i));
  list = add_list(catalogue, "pieces");
  for (size_t i = 0; tb_piece_name_at(i); i++)
    json_append(list, json_new_string(tb_piece_name_at(i)));
  list = add_list(catalogue, "sets");
  for (size_t i = 0; tb_set_name_at(i); i++)
    json_append(list, json_new_string(tb_set_name_at(i)));
  list = add_list(catalogue, "columns");
  for (size_t i = 0; i < FIXED_COLUMNS; i++)
    add_item(list, COLUMN_NAMES[i], COLUMN_MEANINGS[i]);
  return catalogue;
}
