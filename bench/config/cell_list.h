/* A board or piece as a list of coordinates, which may be negative. */
#ifndef BENCH_CONFIG_CELL_LIST_H
#define BENCH_CONFIG_CELL_LIST_H

#include "formats/yaml.h"

#include <tilebench/model.h>

/* Gives an instance that has its lattice the least box round the map's `cells` and `optional`, with its
 * origin. */
bool read_board_cells(const yaml_node *map, tb_instance *instance, fault *why);
/* A piece whose cells are all [row, column] lies flat in a lattice with layers. On failure there is nothing
 * to free. */
bool read_piece_cells(const yaml_node *cells, const tb_lattice *lattice, tb_grid *shape, fault *why);

#endif
