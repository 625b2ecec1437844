/* `lattice` and `wrap`, in YAML and on the command line. */
#ifndef BENCH_CONFIG_LATTICE_KEYS_H
#define BENCH_CONFIG_LATTICE_KEYS_H

#include "formats/yaml.h"

#include <tilebench/model.h>

/* Reads names of axes joined by commas. */
bool parse_wrap(const char *words, unsigned *wrap, fault *why);
/* Changes what the map gives of the two. Unless a lattice is stated, a board such as 3x4x5 implies cube. */
bool read_lattice_keys(const yaml_node *map, tb_instance *instance, fault *why);

/* Whether the wrap suits the lattice, the board and the question. */
bool check_wrap(const tb_instance *instance, fault *why);
/* Whether the instance's board has few enough places for the pieces of `holder`. */
bool check_placements(const tb_instance *instance, const tb_instance *holder, fault *why);

#endif
