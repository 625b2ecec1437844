/* Grids in YAML: a block of text, a list of rows, or rows joined by '/'. */
#ifndef BENCH_CONFIG_GRIDS_H
#define BENCH_CONFIG_GRIDS_H

#include "formats/yaml.h"

#include <tilebench/model.h>

/* Ends a fault in the drawing of a board. */
#define OWN_CHARACTERS_ADVICE                                                                                \
  "; for any other drawing, give its --lattice, or name its free cells with --free (in YAML, 'lattice' and " \
  "'free')"

typedef enum { GRID_BOARD, GRID_PIECE, GRID_FIGURE } grid_role;

/* On the square lattice. A board's letters and '?' stay in its cells. On failure there is nothing to free. */
bool read_grid(const yaml_node *node, grid_role role, tb_grid *grid, fault *why);
/* Where in the source a cell stands, for a node that read_grid has taken as a board. */
const char *find_board_cell(const yaml_node *board, tb_cell cell);

#endif
