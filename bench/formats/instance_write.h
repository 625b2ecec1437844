/* An instance as JSON, grids as written. */
#ifndef BENCH_FORMATS_INSTANCE_WRITE_H
#define BENCH_FORMATS_INSTANCE_WRITE_H

#include "formats/json.h"
#include "util/text.h"

#include <tilebench/puzzle.h>

#define ROTATIONS_WORD "rotations" /* a value of `distinct` */

/* As 4, 1..3 or 1.., which is 0.. for a piece without a limit. */
void piece_add_copies(const tb_instance *instance, int32_t piece, text *out);
/* The names of the axes, with `between` between them. */
void add_wrap_names(text *out, unsigned wrap, const char *between);
/* False for NULL, and for a name from the catalogue. */
bool is_own_label(const char *label);

/* tb_instance_merged, which ends the program if memory runs out. */
const tb_instance *merged_instance(const tb_instance *instance, tb_instance *room);

/* Written out, the object is a YAML instance file too, unless it is a cover, or a side of its board is 0. */
json_object *instance_to_json(const tb_instance *instance);
/* For a puzzle: `lattice`, `wrap` and `board` as that has them, and unless that is a square board without
 * coordinates of its own, the `origin` of those rows. */
void board_set_json(json_object *object, const tb_instance *instance);
/* Like instance_to_json, but only what bears on the answer: each kind once, no labels, and blocked cells for
 * the pieces already placed. */
json_object *question_to_json(const tb_instance *instance);

#endif
