#include "ladder/pruner.h"

#include "runtime/context.h"
#include "runtime/work.h"
#include <internal/options.h>

tb_rule_set tb_rule_set_new(tb_run *run, tb_problem problem, const tb_options *options) {
  tb_context *context = tb_context_of(run);
  tb_rule_set set = {.stats = context->rules};
  for (int32_t i = 0; i < options->rule_count; i++)
    if (tb_rule_applies(options->rules[i], problem)) {
      set.stats[set.count] = (tb_rule_stats){.name = options->rules[i]->name};
      set.rules[set.count++] = *options->rules[i];
    }
  context->rule_count = set.count;
  return set;
}

static tb_branch guide_branch(tb_guide *guide) {
  tb_pruner *pruner = (tb_pruner *)guide;
  return tb_choose_branch(&pruner->chooser, &pruner->view);
}

static void call_hook(tb_step_hook *hook, const tb_pruner *pruner, tb_step step, void *data) {
  if (hook)
    hook(&pruner->view.state, step, data);
}

static void guide_step(tb_guide *guide, tb_branch branch, int sign) {
  tb_pruner *pruner = (tb_pruner *)guide;
  tb_step step = {TB_LEFT_EMPTY, {&branch.cell, 1}};
  if (branch.choice < branch.end) {
    step.placement = tb_chosen_move(pruner->walk, branch);
    step.cells = pruner->view.placements->cells[step.placement];
  }
  tb_view_follow(&pruner->view);
  for (int32_t i = 0; i < pruner->set.count; i++) {
    const tb_rule *rule = &pruner->set.rules[i];
    call_hook(sign > 0 ? rule->laid : rule->lifted, pruner, step, pruner->set.data[i]);
  }
  const tb_branching *order = &pruner->chooser.order;
  call_hook(sign > 0 ? order->laid : order->lifted, pruner, step, pruner->chooser.data);
  tb_spend(pruner->walk->run, TB_WORK_CALL); /* a long way back up has no node to read the clock at */
}

static void prepare_rules(tb_pruner *pruner) {
  tb_context *context = tb_context_of(pruner->walk->run);
  const char *strategy = context->counter_owner;
  for (int32_t i = 0; i < pruner->set.count; i++) {
    const tb_rule *rule = &pruner->set.rules[i];
    context->counter_owner = rule->name;
    if (rule->prepare)
      pruner->set.data[i] = rule->prepare(&context->run, &pruner->view.space);
    if (rule->laid || rule->lifted)
      pruner->guide.step = guide_step;
  }
  context->counter_owner = strategy;
}

static void become_guide(tb_pruner *pruner, tb_walk *walk) {
  const tb_branching *order = &pruner->chooser.order;
  walk->choices = pruner->chooser.choices;
  if (walk->choices)
    pruner->guide.branch = guide_branch;
  if (order->laid || order->lifted)
    pruner->guide.step = guide_step;
  if (pruner->guide.step)
    tb_placements_of(&pruner->view.space);
  if (pruner->guide.step || pruner->guide.branch)
    walk->guide = &pruner->guide;
}

tb_pruner *tb_pruner_new(tb_walk *walk, const tb_options *options, uint64_t more_work) {
  tb_run *run = walk->run;
  tb_pruner *pruner = TB_NEW(run, tb_pruner, 1);
  pruner->walk = walk;
  pruner->root_bound = TB_NO_BOUND;
  tb_view_init(&pruner->view, walk);
  pruner->set = tb_rule_set_new(run, pruner->view.state.problem, options);
  prepare_rules(pruner);
  pruner->chooser = tb_chooser_new(&pruner->view, options);
  become_guide(pruner, walk);

  uint64_t window_cells = 64 * (uint64_t)(tb_view_end_word(&pruner->view, 0) + 1);
  uint64_t rule_cost = window_cells * (walk->moves.work_per_cell + pruner->view.capacity.count);
  uint64_t walk_cost = TB_WORK_CALL + walk->moves.work_per_cell + pruner->chooser.cost;
  pruner->node_cost = walk_cost + pruner->set.count * rule_cost + more_work;
  tb_set_node_cost(run, pruner->node_cost);
  return pruner;
}

int64_t tb_pruner_bound(tb_pruner *pruner, int64_t needed) {
  const tb_walk *walk = pruner->walk;
  const tb_rule_set *set = &pruner->set;
  int64_t tightest = TB_NO_BOUND;
  if (set->count > 0 || walk->choices)
    tb_view_look(&pruner->view, needed);
  for (int32_t i = 0; i < set->count; i++) {
    int64_t bound = set->rules[i].bound(&pruner->view.state, set->data[i]);
    set->stats[i].tried++;
    if (bound < needed) {
      set->stats[i].cuts++;
      walk->run->prunes++;
      if (walk->observed)
        tb_walk_observe(*walk, (tb_node){.fate = TB_NODE_CUT, .rule = set->rules[i].name, .bound = bound});
      return TB_MAX(bound, 0);
    }
    tightest = TB_MIN(tightest, bound);
    if (walk->depth == 0) { /* the one node that looks at all of a large board */
      pruner->root_bound = tightest;
      if (tightest != TB_NO_BOUND)
        tb_report_bound(walk->run, tightest);
      tb_checkpoint(walk->run, walk->moves.work_per_cell * (uint64_t)walk->open_count);
    }
  }
  return tightest;
}
