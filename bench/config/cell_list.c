#include "config/cell_list.h"

#include "config/keys.h"
#include "util/memory.h"
#include "util/units.h"

#include <internal/lattice.h>
#include <stdlib.h>
#include <tilebench/puzzle.h>

typedef struct {
  const tb_lattice *lattice;
  tb_point *points; /* an APPEND array */
  int32_t count;
  tb_point corner;
} point_list;

static bool read_coordinate(const yaml_node *node, int32_t *coordinate, fault *why) {
  uint64_t distance;
  if (!expect_text(node, "a whole number", why))
    return false;
  bool is_negative = node->text[0] == '-';
  if (!parse_whole(node->text + is_negative, 0, TB_MAX_COORDINATE, &distance, why))
    return FAIL_AT(why, node, "'%.60s' is no coordinate: give a whole number from -%d to %d", node->text,
                   TB_MAX_COORDINATE, TB_MAX_COORDINATE);
  *coordinate = is_negative ? -(int32_t)distance : (int32_t)distance;
  return true;
}

static bool read_cell(const yaml_node *node, const tb_lattice *lattice, tb_point *point, fault *why) {
  if (node->kind != NODE_LIST) {
    fault wanted;
    fault_set(&wanted, "a cell as %s", lattice->coordinates);
    return fail_wanting(node, wanted.message, why);
  }
  if (node->count != (size_t)tb_coordinate_count(lattice))
    return FAIL_AT(why, node, "a cell is %s, but this has %zu coordinate%s; the lattice is %s",
                   lattice->coordinates, node->count, node->count == 1 ? "" : "s", lattice->name);
  int32_t coordinates[3] = {0};
  for (size_t i = 0; i < node->count; i++)
    if (!read_coordinate(node->items[i], &coordinates[i], why))
      return false;
  tb_error error;
  return tb_point_from_coordinates(lattice, coordinates, point, &error) ||
         FAIL_AT(why, node, "%s", error.message);
}

static bool add_points(const yaml_node *list, point_list *found, fault *why) {
  if (list->kind != NODE_LIST)
    return fail_wanting(list, "a list of cells, such as [[0, 0], [0, 1]]", why);
  for (size_t i = 0; i < list->count; i++)
    if (!read_cell(list->items[i], found->lattice, APPEND(found->points, found->count), why))
      return false;
  return true;
}

/* The least box round the points, with no cell set. */
static bool make_box(const yaml_node *list, bool is_piece, point_list *found, tb_grid *grid, fault *why) {
  if (found->count == 0)
    return FAIL_AT(why, list, "the %s has no cells", is_piece ? "piece" : "board");
  tb_point sides = tb_points_box(found->lattice, found->points, found->count, &found->corner);
  tb_error error;
  if (!tb_check_sides(found->lattice, sides, is_piece, &error))
    return FAIL_AT(why, list, "%s", error.message);
  must_allocate(tb_grid_init(grid, sides.layer * sides.row, sides.col, 0));
  grid->layers = found->lattice->has_layers ? sides.layer : 0;
  return true;
}

static bool fail_listed_twice(const yaml_node *cell, fault *why) {
  bool has_third = cell->count > 2;
  return FAIL_AT(why, cell, "the cell [%s, %s%s%s] is listed twice", cell->items[0]->text,
                 cell->items[1]->text, has_third ? ", " : "", has_third ? cell->items[2]->text : "");
}

/* The list's points are those from `first` on. */
static bool mark_cells(const yaml_node *list, const point_list *found, int32_t first, tb_grid *grid,
                       fault *why) {
  for (size_t i = 0; i < list->count; i++) {
    int32_t index = tb_grid_index(grid, 0, tb_point_minus(found->points[first + i], found->corner));
    if (grid->cells[index])
      return fail_listed_twice(list->items[i], why);
    grid->cells[index] = 1;
  }
  return true;
}

bool read_board_cells(const yaml_node *map, tb_instance *instance, fault *why) {
  const yaml_node *cells = yaml_find(map, "cells"), *optional = yaml_find(map, "optional");
  point_list found = {.lattice = tb_instance_lattice(instance)};
  tb_grid *board = &instance->board;
  bool ok = !optional || add_points(optional, &found, why);
  int32_t optional_count = found.count;
  ok = ok && (!cells || add_points(cells, &found, why)) &&
       make_box(cells ? cells : map, false, &found, board, why);
  if (ok && optional_count > 0) {
    ok = mark_cells(optional, &found, 0, board, why);
    must_allocate(tb_grid_copy(board, &instance->optional));
  }
  ok = ok && (!cells || mark_cells(cells, &found, optional_count, board, why));
  must_allocate(tb_instance_set_origin(instance, found.corner));
  free(found.points);
  return ok;
}

static bool has_only_pairs(const yaml_node *list) {
  for (size_t i = 0; i < item_count(list); i++)
    if (item_count(item_at(list, i)) != 2)
      return false;
  return true;
}

bool read_piece_cells(const yaml_node *cells, const tb_lattice *lattice, tb_grid *shape, fault *why) {
  const tb_plane *plane = has_only_pairs(cells) ? tb_lattice_plane(lattice, TB_SQUARE) : NULL;
  point_list found = {.lattice = plane ? tb_lattice_at(TB_SQUARE) : lattice};
  tb_error error;
  *shape = (tb_grid){0};
  bool ok = add_points(cells, &found, why) && make_box(cells, true, &found, shape, why) &&
            mark_cells(cells, &found, 0, shape, why) &&
            (!plane || tb_shape_lay_flat(lattice, plane, shape, &error) ||
             FAIL_AT(why, cells, "%s", error.message));
  free(found.points);
  if (!ok)
    tb_grid_free(shape);
  return ok;
}
