/* Named pieces and sets of pieces. */
#ifndef TILEBENCH_PIECES_H
#define TILEBENCH_PIECES_H

#include "model.h"

/* The names in the catalogue (I2, L3, V5, ...) and of the sets of polyominoes; NULL past the last. */
TB_API const char *tb_piece_name_at(size_t index);
TB_API const char *tb_set_name_at(size_t index);
/* A lattice's own sets: its `polyforms`, then puzzles such as soma. It also takes those of its `planes`. */
TB_API const char *tb_own_set_at(tb_lattice_id lattice, size_t index);

/* Reads a catalogue name, or rows of '#' and '.' joined by '/'. */
TB_API bool tb_piece_parse(const char *text, tb_grid *shape, tb_error *error);
/* The same piece of squares, lying flat in a lattice that takes such. */
TB_API bool tb_piece_parse_on(const tb_lattice *lattice, const char *text, tb_grid *shape, tb_error *error);

/* Adds each member of a set that is distinct under the instance's moves, or all the pieces of a puzzle. So
 * choose the lattice and the moves first. */
TB_API bool tb_instance_add_set(tb_instance *instance, const char *set, int32_t copies, tb_error *error);

#endif
