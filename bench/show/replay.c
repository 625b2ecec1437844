#include "show/replay.h"

#include "formats/form.h"
#include "show/step_outline.h"
#include "show/svg.h"
#include "show/trace.h"
#include "util/memory.h"

#include <stdlib.h>
#include <string.h>

/* What the sides share. Their nodes refer to it by number. */
typedef struct {
  const tb_instance *instance;
  step_drawer drawer;
  json_object *steps, *shapes;
  index_map step_numbers, shape_numbers, board_numbers;
} page_tables;

static json_object *printable_to_json(const char *words) {
  if (!words)
    return NULL;
  text shown = {0};
  text_add_printable(&shown, words);
  json_object *value = json_new_string(text_string(&shown));
  text_free(&shown);
  return value;
}

static uint32_t append_under(index_map *numbers, uint64_t key, json_object *table, json_object *item) {
  uint32_t number = (uint32_t)json_length(table);
  index_put(numbers, key, number);
  json_append(table, item);
  return number;
}

static uint32_t shape_number(page_tables *tables, tb_placement step) {
  uint64_t key = hash_of_step(step);
  uint32_t known = index_get(&tables->shape_numbers, key);
  if (known != NO_INDEX)
    return known;
  bool is_piece = step.piece >= 0 && !tb_problem_at(tables->instance->problem)->has_figures;
  json_object *shape = outline_to_json(&tables->drawer, step);
  json_set(shape, "label", printable_to_json(is_piece ? shown_label(tables->instance, step.piece) : NULL));
  return append_under(&tables->shape_numbers, key, tables->shapes, shape);
}

static uint32_t step_number(page_tables *tables, tb_placement step) {
  uint32_t known = index_get(&tables->step_numbers, hash_of_step(step));
  if (known != NO_INDEX)
    return known;
  text words = {0};
  add_step_words(tables->instance, step, &words);
  json_object *item = json_new_object();
  json_set(item, "words", json_new_string(words.bytes));
  text_free(&words);
  json_set(item, "piece", json_new_integer(step.piece));
  if (form_of(tables->instance)->has_grid && step.piece != TB_NONE_OF_THESE) {
    tb_spot shift;
    tb_placement drawn = step_to_draw(&tables->drawer, step, &shift);
    json_set(item, "shape", json_new_integer(shape_number(tables, drawn)));
    json_set(item, "shift", spot_to_json(shift));
  }
  return append_under(&tables->step_numbers, hash_of_step(step), tables->steps, item);
}

static uint32_t board_number(page_tables *tables, uint64_t board) {
  if (index_get(&tables->board_numbers, board) == NO_INDEX)
    index_put(&tables->board_numbers, board, (uint32_t)tables->board_numbers.count);
  return index_get(&tables->board_numbers, board);
}

typedef struct {
  page_tables *tables;
  const recording *tree;
} node_source;

/* Most members of most nodes are 0, and the page takes that for granted. */
static void set_unless_zero(json_object *object, const char *key, int64_t number) {
  if (number != 0)
    json_set(object, key, json_new_integer(number));
}

static json_object *node_to_json(const void *context, size_t index) {
  static const char *const ENDS[] = {[END_EXPANDED] = "expanded", [END_SOLUTION] = "solution",
                                     [END_UNMET] = "unmet",       [END_NO_BETTER] = "no better",
                                     [END_CLASH] = "clash",       [END_CUT] = "cut",
                                     [END_HIT] = "hit",           [END_SKIPPED] = "skipped",
                                     [END_PROVEN] = "proven"};
  const node_source *source = context;
  const recorded_node *node = &source->tree->nodes[index];
  json_object *object = json_new_object(), *adds = json_new_array();
  json_set(object, "end", json_new_string(ENDS[node->made.end]));
  json_set(object, "board", json_new_integer(board_number(source->tables, node->board)));
  if (node->depth > 0)
    json_set(object, "step", json_new_integer(step_number(source->tables, node->step)));
  for (size_t i = 0; i < node->step_count; i++)
    json_append(adds,
                json_new_integer(step_number(source->tables, source->tree->steps[node->first_step + i])));
  json_set(object, "adds", adds);
  if (node->rule)
    json_set(object, "rule", printable_to_json(pool_string(&source->tree->names, node->rule)));
  set_unless_zero(object, "depth", node->depth);
  set_unless_zero(object, "forced", node->forced);
  set_unless_zero(object, "removed", node->removed);
  set_unless_zero(object, "isSolution", node->made.is_solution);
  set_unless_zero(object, "value", node->value);
  set_unless_zero(object, "bound", node->bound);
  set_unless_zero(object, "below", (int64_t)node->below);
  set_unless_zero(object, "number", (int64_t)node->so_far.nodes);
  set_unless_zero(object, "cuts", (int64_t)node->so_far.cuts);
  set_unless_zero(object, "hits", (int64_t)node->so_far.hits);
  set_unless_zero(object, "starts", (int64_t)node->so_far.starts);
  set_unless_zero(object, "solutions", (int64_t)node->so_far.solutions);
  set_unless_zero(object, "best", node->so_far.best);
  return object;
}

static json_object *side_to_json(page_tables *tables, const replay_side *side) {
  const recording *tree = side->tree;
  json_object *object = json_new_object();
  json_set(object, "strategy", printable_to_json(side->strategy));
  json_set(object, "status", json_new_string(tb_status_name(side->result->status)));
  json_set(object, "lower", json_new_string(side->result->lower));
  json_set(object, "upper", json_new_string(side->result->upper));
  json_set(object, "note", printable_to_json(side->result->note));
  json_set(object, "total", json_new_whole(tree->so_far.nodes));
  json_set(object, "firstNodes", json_new_whole(tree->first_nodes));
  json_set(object, "leftOut", json_new_whole(tree->seen - tree->node_count));
  json_set(object, "lackedRoom", json_new_boolean(tree->lacked_room));
  node_source *source = NEW(node_source, 1);
  *source = (node_source){.tables = tables, .tree = tree};
  json_set(object, "nodes", json_new_streamed_array(tree->node_count, node_to_json, source));
  return object;
}

static json_object *question_to_json(page_tables *tables, const char *source) {
  const tb_instance *instance = tables->instance;
  const tb_problem_info *problem = tb_problem_at(instance->problem);
  static const char *const GOALS[] = {[TB_GOAL_COUNT] = "count",
                                      [TB_GOAL_MAXIMIZE] = "maximize",
                                      [TB_GOAL_MINIMIZE] = "minimize",
                                      [TB_GOAL_DECIDE] = "decide"};
  json_object *object = json_new_object(), *fills = json_new_array();
  json_set(object, "problem", json_new_string(problem->name));
  json_set(object, "goal", json_new_string(GOALS[problem->goal]));
  json_set(object, "source", printable_to_json(source));
  json_set(object, "form", json_new_string(form_of(instance)->name));
  json_set(object, "solutionWord", json_new_string(form_of(instance)->solution_word));
  json_set(object, "kinds", json_new_integer(instance->piece_count));
  bool splits_pieces = picture_splits_pieces(&tables->drawer.blank);
  json_set(object, "splitsPieces", json_new_boolean(splits_pieces));
  for (int colour = 0; colour < (splits_pieces ? PICTURE_COLOURS : FLAT_COLOURS); colour++)
    json_append(fills, json_new_string(svg_fill(colour)));
  json_set(object, "fills", fills);
  if (problem->has_figures)
    json_set(object, "fixedFigure", json_new_integer(step_number(tables, (tb_placement){0})));
  return object;
}

/* With no '<' in it, nothing that a user wrote can end the element. */
static void add_data(const char *id, json_object *value, text *out) {
  text_addf(out, "<script type=\"application/json\" id=\"%s\">", id);
  for (const char *at = json_on_one_line(value); *at; at++) {
    if (*at == '<')
      text_add(out, "\\u003c");
    else
      text_add_char(out, *at);
  }
  text_add(out, "</script>\n");
  json_object_put(value);
}

void write_replay(const tb_instance *instance, const char *source, const replay_side *sides,
                  size_t side_count, text *out) {
  static const char MARK[] = "<!-- the search -->\n";
  const char *page = (const char *)REPLAY_PAGE, *mark = strstr(page, MARK);
  text_add_bytes(out, page, (size_t)(mark - page));
  text_add(out, "<template id=\"bare-board\">");
  step_drawer drawer = step_drawer_new(instance, out);
  text_add(out, "</template>\n");

  page_tables tables = {
      .instance = instance, .drawer = drawer, .steps = json_new_array(), .shapes = json_new_array()};
  json_object *searches = json_new_array();
  for (size_t i = 0; i < side_count; i++)
    json_append(searches, side_to_json(&tables, &sides[i]));
  add_data("question", question_to_json(&tables, source), out);
  add_data("searches", searches, out); /* writing the nodes fills the tables */
  add_data("steps", tables.steps, out);
  add_data("shapes", tables.shapes, out);
  step_drawer_free(&tables.drawer);
  index_free(&tables.step_numbers);
  index_free(&tables.shape_numbers);
  index_free(&tables.board_numbers);
  text_add(out, mark + strlen(MARK));
}
