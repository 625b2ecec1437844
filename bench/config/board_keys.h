/* The value of `board`: a size, a list of cells or a drawing. */
#ifndef BENCH_CONFIG_BOARD_KEYS_H
#define BENCH_CONFIG_BOARD_KEYS_H

#include "formats/yaml.h"

#include <tilebench/model.h>

/* Whether it is a size with three sides, such as 3x4x5. */
bool is_solid_size(const yaml_node *value);
/* For an instance that has its lattice and wrap, and is the caller's to free whatever happens. A board given
 * by its size gets no cells yet, so that it takes no room. A drawing's letters stay, for place_letters. */
bool read_board(const yaml_node *value, const char *free_characters, tb_instance *instance, fault *why);
/* Gives a board that has only its size its cells, and leaves any other alone. */
void fill_open_board(tb_instance *instance);

#endif
