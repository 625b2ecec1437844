#include "show/trace.h"

#include "formats/form.h"
#include "show/picture.h"
#include "show/solution.h"
#include "util/memory.h"

#include <inttypes.h>
#include <stdlib.h>

trace trace_new(const tb_instance *instance, bool as_graphviz, bool with_boards, uint64_t most_nodes) {
  trace tree = {
      .instance = instance, .as_graphviz = as_graphviz, .with_boards = with_boards, .most_nodes = most_nodes};
  size_t depths = (size_t)form_of(instance)->measure(instance).most_steps + 1;
  tree.path = NEW(uint64_t, depths);
  tree.steps = NEW(tb_placement, depths);
  if (as_graphviz)
    text_add(&tree.out, "digraph search {\n  node [shape=box, style=filled, fontname=monospace];\n");
  if (as_graphviz && tb_problem_at(instance->problem)->has_figures)
    text_add(&tree.out, "  rankdir=LR;\n  n0 [label=\"offsets\", fillcolor=white];\n");
  return tree;
}

/* The names in a step are the user's. */
static void add_step(const trace *tree, const tb_node *node, text *out) {
  if (node->depth == 0) {
    text_add(out, "root");
    return;
  }
  text words = {0}, shown = {0};
  form_of(tree->instance)->add_step(tree->instance, node->step, &words);
  if (tb_problem_at(tree->instance->problem)->has_figures)
    text_addf(&words, ", area %" PRId64, node->value);
  text_add_printable(&shown, words.bytes);
  for (const char *at = shown.bytes; *at; at++) {
    if (tree->as_graphviz && (*at == '"' || *at == '\\'))
      text_add_char(out, '\\');
    text_add_char(out, *at);
    if (tree->as_graphviz && *at == '&')
      text_add(out, "amp;");
  }
  text_free(&words);
  text_free(&shown);
}

static void add_cut(const tb_problem_info *problem, const tb_node *node, text *out) {
  text_addf(out, "[cut by %s]", node->rule);
  if (!problem->has_figures || node->bound > 0)
    text_addf(out, " bound %" PRId64, node->bound);
}

static void add_fate(const tb_instance *instance, const tb_node *node, text *out) {
  const tb_problem_info *problem = tb_problem_at(instance->problem);
  const char *unmet = form_of(instance)->has_grid ? "[copies left over]" : "[an item is short of its range]";
  if (node->fate == TB_NODE_CUT)
    add_cut(problem, node, out);
  else if (node->fate == TB_NODE_HIT)
    text_add(out, "[table hit]");
  else if (node->fate == TB_NODE_DEAD_END)
    text_add(out, problem->is_exact_cover ? unmet : "[no better]");
  else if (problem->is_exact_cover)
    text_addf(out, "[%s]", form_of(instance)->solution_word);
  else
    text_addf(out, "[best so far: %" PRId64 "]", node->value);
}

static void add_board(trace *tree, const tb_node *node) {
  int32_t count = node->depth;
  if (tb_problem_at(tree->instance->problem)->has_figures) {
    place_figures(node->step, tree->steps);
    count = 2;
  } else if (node->depth > 0) {
    tree->steps[node->depth - 1] = node->step;
  }
  const char *line_end = tree->as_graphviz ? "\\n" : "\n";
  text_add(&tree->out, line_end);
  show_steps(tree->instance, tree->steps, count, tree->as_graphviz ? 0 : 2 * node->depth, line_end,
             &tree->out);
}

bool trace_node(const tb_node *node, void *context) {
  static const char *const FILLS[] = {[TB_NODE_EXPANDED] = "white",
                                      [TB_NODE_SOLUTION] = "#9fdfc8",
                                      [TB_NODE_DEAD_END] = "#dddddd",
                                      [TB_NODE_CUT] = "#f5b88f",
                                      [TB_NODE_HIT] = "#a9d8f5"};
  trace *tree = context;
  tree->nodes++;
  if (tree->nodes > tree->most_nodes)
    return true;
  tree->path[node->depth] = tree->nodes;
  if (tree->as_graphviz)
    text_addf(&tree->out, "  n%" PRIu64 " [fillcolor=\"%s\", label=\"", tree->nodes, FILLS[node->fate]);
  else
    text_addf(&tree->out, "%*s", 2 * node->depth, "");
  add_step(tree, node, &tree->out);
  if (node->fate != TB_NODE_EXPANDED) {
    text_add(&tree->out, tree->as_graphviz ? "\\n" : "  ");
    add_fate(tree->instance, node, &tree->out);
  }
  if (tree->with_boards)
    add_board(tree, node);
  text_add(&tree->out, tree->as_graphviz ? "\"];\n" : "\n");
  if (tree->as_graphviz && node->depth > 0)
    text_addf(&tree->out, "  n%" PRIu64 " -> n%" PRIu64 ";\n", tree->path[node->depth - 1], tree->nodes);
  return true;
}

void trace_finish(trace *tree, const char *answer, text *out) {
  uint64_t hidden = tree->nodes - LESSER(tree->nodes, tree->most_nodes);
  text_add(out, text_string(&tree->out));
  if (tree->as_graphviz)
    text_addf(out, "  label=\"answer %s; %" PRIu64 " nodes, %" PRIu64 " not shown\";\n}\n", answer,
              tree->nodes, hidden);
  else if (hidden > 0)
    text_addf(out, "... and %" PRIu64 " more nodes; --node-limit N shows N\n", hidden);
  text_free(&tree->out);
  free(tree->path);
  free(tree->steps);
}
