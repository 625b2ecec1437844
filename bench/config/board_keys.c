#include "config/board_keys.h"

#include "config/cell_list.h"
#include "config/drawings.h"
#include "config/keys.h"
#include "formats/grid_write.h"
#include "util/memory.h"

#include <ctype.h>
#include <internal/lattice.h>
#include <stdlib.h>
#include <string.h>

static bool read_side(const yaml_node *value, void *target, fault *why) {
  uint64_t side = 0;
  if (value->kind == NODE_LIST)
    return FAIL_AT(why, value, "a board has one size; to sweep sizes, use generate: {kind: rectangle, ...}");
  bool ok = read_whole(value, 0, TB_MAX_SIDE, &side, why);
  *(int32_t *)target = (int32_t)side;
  return ok;
}

/* Gives -1 if no digit comes next. Blanks round the number are passed over. */
static long take_side(const char **at) {
  char *end;
  *at += strspn(*at, " ");
  if (!isdigit((unsigned char)**at))
    return -1;
  long side = strtol(*at, &end, 10);
  *at = end + strspn(end, " ");
  return side;
}

/* Returns how many sides the value has, or 0 if it is not sides joined by 'x'. */
static int parse_sides(const yaml_node *value, long sides[TB_AXES]) {
  static const char TIMES[] = "\xc3\x97";
  const char *at = value->kind == NODE_TEXT ? value->text : "";
  for (int count = 1; count <= TB_AXES; count++) {
    sides[count - 1] = take_side(&at);
    if (sides[count - 1] < 0)
      return 0;
    size_t sign_length = !strncmp(at, TIMES, strlen(TIMES)) ? strlen(TIMES) : *at == 'x' || *at == 'X';
    if (sign_length == 0)
      return *at || count == 1 ? 0 : count;
    at += sign_length;
  }
  return 0;
}

bool is_solid_size(const yaml_node *value) {
  long sides[TB_AXES];
  return yaml_find(value, "layers") || parse_sides(value, sides) == TB_AXES;
}

/* The columns of `sides` count units. */
static bool set_size(const yaml_node *value, tb_point sides, tb_instance *instance, fault *why) {
  const tb_lattice *lattice = tb_instance_lattice(instance);
  if (is_solid_size(value) && !lattice->has_layers)
    return FAIL_AT(why, value, "the %s lattice is flat, so a size is HEIGHTxWIDTH", lattice->name);
  if (sides.layer == 0)
    return FAIL_AT(why, value, "a board has at least one layer");
  sides.col *= lattice->part_count;
  tb_error error;
  if (instance->lattice == TB_SQUARE && sides.row * sides.col > TB_MAX_BOARD_CELLS)
    return FAIL_AT(why, value, "a board of %dx%d is past the limit of %d cells", sides.row, sides.col,
                   TB_MAX_BOARD_CELLS);
  if (!tb_check_sides(lattice, sides, false, &error))
    return FAIL_AT(why, value, "%s", error.message);
  instance->board = (tb_grid){
      .height = sides.layer * sides.row, .width = sides.col, .layers = lattice->has_layers ? sides.layer : 0};
  return true;
}

static bool read_size(const yaml_node *value, tb_instance *instance, fault *why) {
  long sides[TB_AXES];
  int count = parse_sides(value, sides);
  if (count == 0)
    return fail_wanting(
        value, "a size as HEIGHTxWIDTH, such as 6x10, or 3x4x5 for a box, or rows of '.' and '#'", why);
  for (int i = 0; i < count; i++)
    if (sides[i] > TB_MAX_SIDE)
      return FAIL_AT(why, value, "the board is past the limit of %d cells a side", TB_MAX_SIDE);
  tb_point given = {count == TB_AXES ? (int32_t)sides[0] : 1, (int32_t)sides[count - 2],
                    (int32_t)sides[count - 1]};
  return set_size(value, given, instance, why);
}

static bool read_board_map(const yaml_node *map, tb_instance *instance, fault *why) {
  static const key KEYS[] = {{"height", read_side, offsetof(tb_point, row)},
                             {"width", read_side, offsetof(tb_point, col)},
                             {"layers", read_side, offsetof(tb_point, layer)},
                             {"cells"},
                             {"optional"}};
  tb_point sides = {.layer = 1};
  if (!read_map(map, "a board", KEYS, COUNT_OF(KEYS), &sides, why))
    return false;
  const yaml_node *cells = yaml_find(map, "cells"), *optional = yaml_find(map, "optional");
  size_t lists = (cells != NULL) + (optional != NULL);
  if (lists > 0 && map->count > lists)
    return FAIL_AT(why, map, "a board has '%s' or a size, but not both", cells ? "cells" : "optional");
  if (lists > 0)
    return read_board_cells(map, instance, why);
  if (!yaml_find(map, "height") || !yaml_find(map, "width"))
    return FAIL_AT(why, map, "a board needs both 'height' and 'width'");
  return set_size(map, sides, instance, why);
}

static bool read_drawn_board(const yaml_node *value, const char *free_characters, tb_instance *instance,
                             fault *why) {
  drawing_rules rules = {
      .lattice = tb_instance_lattice(instance), .free_characters = free_characters, .wraps = instance->wrap};
  tb_grid *board = &instance->board;
  if (!read_drawing(value, rules, board, why))
    return false;
  size_t size = (size_t)board->height * board->width;
  if (!memchr(board->cells, OPTIONAL_MARK, size))
    return true;
  must_allocate(tb_grid_copy(board, &instance->optional));
  for (size_t i = 0; i < size; i++) {
    instance->optional.cells[i] = board->cells[i] == OPTIONAL_MARK;
    if (instance->optional.cells[i])
      board->cells[i] = 1;
  }
  return true;
}

bool read_board(const yaml_node *value, const char *free_characters, tb_instance *instance, fault *why) {
  long sides[TB_AXES];
  if (free_characters && (value->kind == NODE_MAP || parse_sides(value, sides) > 0))
    return FAIL_AT(why, value,
                   "free characters are for a drawing, and this board is given by its size or cells");
  if (value->kind == NODE_MAP)
    return read_board_map(value, instance, why);
  bool is_size =
      value->kind == NODE_TEXT && isdigit((unsigned char)*value->text) && !strpbrk(value->text, "/\n");
  if (is_size && !free_characters)
    return read_size(value, instance, why);
  return read_drawn_board(value, free_characters, instance, why);
}

void fill_open_board(tb_instance *instance) {
  tb_grid *board = &instance->board;
  if (tb_problem_at(instance->problem)->has_figures || board->cells)
    return;
  const tb_lattice *lattice = tb_instance_lattice(instance);
  int32_t layers = board->layers;
  must_allocate(tb_grid_init(board, board->height, board->width, 1));
  board->layers = layers;
  for (int32_t i = 0; lattice->is_chequered && i < board->height * board->width; i++)
    board->cells[i] =
        tb_lattice_has_point(lattice, tb_grid_point(board, (tb_cell){i / board->width, i % board->width}));
}
