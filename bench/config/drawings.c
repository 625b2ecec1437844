#include "config/drawings.h"

#include "config/grids.h"
#include "config/keys.h"
#include "config/sketch.h"
#include "formats/yaml_hints.h"

#include <string.h>

/* Those are read from the source, and so even where YAML folds their lines. */
static bool is_usual_grid(drawing_rules rules) {
  return rules.lattice == tb_lattice_at(TB_SQUARE) && !rules.free_characters;
}

/* YAML joins the lines of a plain scalar, and of a block under '>'. */
static bool is_folded(const yaml_node *scalar) {
  bool has_lines = memchr(scalar->start, '\n', (size_t)(scalar->end - scalar->start)) != NULL;
  if (scalar->style == STYLE_BLOCK)
    return *scalar->start == '>';
  return has_lines && scalar->text != scalar->tree->source;
}

static bool blame_mark(const sketch *in, const yaml_node *node) {
  yaml_fault(in->why, node->tree, in->fault_place ? in->fault_place : node->start, "%s", in->why->message);
  return false;
}

static bool add_scalar(sketch *in, const yaml_node *scalar) {
  if (!loses_no_row(scalar, in->why) || !expect_text(scalar, "a row of cells", in->why))
    return false;
  if (is_folded(scalar))
    return FAIL_AT(in->why, scalar, "YAML joins these lines into one; put the drawing under '|'");
  return sketch_add_rows(in, scalar->text, scalar->start, scalar->end) || blame_mark(in, scalar);
}

/* An item of a list is a row, or a whole layer. */
static bool add_item(sketch *in, const yaml_node *item) {
  bool is_layer = in->rules.lattice->has_layers &&
                  (item->kind == NODE_LIST || (item->text && strpbrk(item->text, "/\n")));
  if (!is_layer)
    return add_scalar(in, item);
  sketch_end_layer(in);
  bool ok = loses_no_row(item, in->why);
  for (size_t i = 0; ok && i < item_count(item); i++)
    ok = add_scalar(in, item_at(item, i));
  sketch_end_layer(in);
  return ok;
}

static bool add_node(sketch *in, const yaml_node *node) {
  bool ok = loses_no_row(node, in->why);
  for (size_t i = 0; ok && i < item_count(node); i++)
    ok = add_item(in, item_at(node, i));
  return ok;
}

bool read_drawing(const yaml_node *node, drawing_rules rules, tb_grid *grid, fault *why) {
  if (is_usual_grid(rules))
    return read_grid(node, rules.is_piece ? GRID_PIECE : GRID_BOARD, grid, why);
  sketch in = {.rules = rules, .why = why};
  bool ok = add_node(&in, node) && (sketch_to_grid(&in, grid) || blame_mark(&in, node));
  sketch_free(&in);
  return ok;
}

bool parse_drawing(const char *rows, drawing_rules rules, tb_grid *grid, fault *why) {
  sketch in = {.rules = rules, .why = why};
  bool ok = sketch_add_rows(&in, rows, rows, rows + strlen(rows)) && sketch_to_grid(&in, grid);
  if (!ok && in.fault_place)
    fault_set(why, "character %td: %s", in.fault_place - rows + 1, why->message);
  sketch_free(&in);
  return ok;
}

const char *find_drawn_cell(const yaml_node *board, const tb_lattice *lattice, tb_cell cell) {
  fault unused;
  sketch in = {.rules = {.lattice = lattice}, .why = &unused};
  if (is_usual_grid(in.rules))
    return find_board_cell(board, cell);
  const char *place = add_node(&in, board) ? sketch_find_cell(&in, cell) : NULL;
  sketch_free(&in);
  return place ? place : board->start;
}
