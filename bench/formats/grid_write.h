/* What puzzles and figures share in writing: grids, moves and placements. */
#ifndef BENCH_FORMATS_GRID_WRITE_H
#define BENCH_FORMATS_GRID_WRITE_H

#include "formats/json.h"
#include "util/text.h"

enum { MOST_SMALL_CELLS = 5000 };

enum { OPTIONAL_MARK = '?', POINTS_DOWN = 'v', POINTS_UP = '^' }; /* in a drawing */

static inline bool has_slanted_rows(const tb_lattice *lattice) {
  return lattice->row_step.x != 0;
}

/* Where people draw a row's cells, in characters. If rows are slanted, a character is half a step wide. */
typedef struct {
  int32_t indent, step;
} row_layout;

static inline row_layout layout_of_row(const tb_lattice *lattice, int32_t row) {
  return has_slanted_rows(lattice) ? (row_layout){row, 2 / lattice->part_count} : (row_layout){0, 1};
}

/* Of the triangle at this index in a grid. */
static inline char direction_mark(int32_t index) {
  return index % 2 ? POINTS_UP : POINTS_DOWN;
}

/* `symbols` holds the characters for 0 and 1, and any other cell is its own. An empty row lies between
 * layers. For programs, a row's characters stand side by side; the block shows people where the cells lie. */
json_object *rows_to_json(const tb_lattice *lattice, const tb_grid *grid, const char *symbols);
void add_yaml_block(text *out, const tb_lattice *lattice, const tb_grid *grid, const char *symbols,
                    const char *indent);
/* Those rows on one line, joined by '/'. */
void add_joined_drawing(text *out, const tb_lattice *lattice, const tb_grid *grid, const char *symbols);
/* Roughly, in a file. */
size_t grid_bytes(const tb_grid *grid);

void add_yaml_moves(const tb_instance *instance, text *out);
void moves_set_json(json_object *object, const tb_instance *instance);

/* Its coordinates, with `between` between them. */
void add_coordinates(text *out, const tb_lattice *lattice, tb_point point, const char *between);
/* Of its cells, counted from `origin`; a block for free(). */
cell_coordinates *placement_coordinates(const tb_instance *instance, tb_placement placement, tb_point origin,
                                        int32_t *count);
json_object *placement_to_json(const tb_instance *instance, tb_placement placement, tb_point origin);

#endif
