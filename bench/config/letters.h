/* Letters on a board, which are pieces already placed. */
#ifndef BENCH_CONFIG_LETTERS_H
#define BENCH_CONFIG_LETTERS_H

#include "formats/yaml.h"

#include <tilebench/model.h>

/* Of a board as read_board leaves it. */
bool has_letters(const tb_grid *board);

/* Places the pieces that the letters stand for, in an instance that is otherwise complete. Each group of one
 * letter that hangs together is a piece, unless only all of that letter's cells together are one.
 * `board` is the node that the board was read from. */
bool place_letters(const yaml_node *board, tb_instance *instance, fault *why);

#endif
