/* Pieces as one word, such as L3, ##/#., T4:4, X5:1.. or pentominoes:1, in YAML and on the command line. */
#ifndef BENCH_CONFIG_PIECE_WORDS_H
#define BENCH_CONFIG_PIECE_WORDS_H

#include "util/fault.h"

#include <tilebench/puzzle.h>

typedef struct {
  int32_t least, most; /* `most` may be TB_UNLIMITED */
  bool is_given;       /* if not, a puzzle's set has each of its pieces once */
} copy_range;

#define ANY_COPIES ((copy_range){0, TB_UNLIMITED})

/* Reads N, N..M or N.., and refuses a range for a problem that has none. */
bool parse_copies(const char *word, tb_problem problem, copy_range *copies, fault *why);

/* As opposed to a name. */
bool is_piece_drawing(const tb_instance *instance, const char *word);

/* These add to an instance that has its problem, lattice and moves. A piece of the catalogue gets its name as
 * its label. */
void add_piece_shape(tb_instance *instance, const tb_grid *shape, copy_range copies);
bool add_piece_named(tb_instance *instance, const char *name_or_rows, copy_range copies, fault *why);
bool add_piece_set(tb_instance *instance, const char *set, copy_range copies, fault *why);
bool add_piece_word(tb_instance *instance, const char *word, fault *why);

#endif
