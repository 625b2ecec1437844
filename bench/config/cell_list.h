/* A board or piece as coordinates: a list of [row, column], which may be negative. */
#ifndef BENCH_CONFIG_CELL_LIST_H
#define BENCH_CONFIG_CELL_LIST_H

#include "formats/yaml.h"

#include <tilebench/model.h>

/* The grid is the least box round the cells, and `origin` its first cell. On failure there is nothing to
 * free. */
bool read_cell_list(const yaml_node *list, const char *what, tb_grid *grid, tb_cell *origin, fault *why);

#endif
