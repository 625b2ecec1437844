/* What puzzles and figures share in writing: grids, moves and placements. */
#ifndef BENCH_FORMATS_GRID_WRITE_H
#define BENCH_FORMATS_GRID_WRITE_H

#include "formats/json.h"
#include "util/text.h"

enum { MOST_SMALL_CELLS = 5000 };

/* `symbols` holds the characters for 0 and 1. Any other cell is a letter. */
json_object *rows_to_json(const tb_grid *grid, const char *symbols);
void add_yaml_block(text *out, const tb_grid *grid, const char *symbols, const char *indent);
/* Roughly, in a file. */
size_t grid_bytes(const tb_grid *grid);

void add_yaml_moves(const tb_instance *instance, text *out);
void moves_set_json(json_object *object, const tb_instance *instance);

json_object *placement_to_json(const tb_instance *instance, tb_placement placement, tb_cell origin);

#endif
