/* A board or piece drawn on any lattice, or in its writer's own characters. docs/lattices.md has the forms.
 */
#ifndef BENCH_CONFIG_DRAWINGS_H
#define BENCH_CONFIG_DRAWINGS_H

#include "formats/yaml.h"

#include <tilebench/model.h>

typedef struct {
  const tb_lattice *lattice;
  const char *free_characters; /* or NULL; any other is blocked, and so is what a short row lacks */
  bool is_piece, wraps;
} drawing_rules;

/* A board's letters and OPTIONAL_MARK stay in its cells. On failure there is nothing to free. */
bool read_drawing(const yaml_node *node, drawing_rules rules, tb_grid *grid, fault *why);
/* The same for rows joined by '/'. Its faults count characters. */
bool parse_drawing(const char *rows, drawing_rules rules, tb_grid *grid, fault *why);
/* Where in the source a cell stands, for a node that read_drawing has taken as a board without own
 * characters. */
const char *find_drawn_cell(const yaml_node *board, const tb_lattice *lattice, tb_cell cell);

#endif
