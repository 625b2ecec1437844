/* Generators of instances. A new one is a file that defines one of these, and a line in generators.c. */
#ifndef BENCH_GENERATE_GENERATOR_H
#define BENCH_GENERATE_GENERATOR_H

#include "generate/chance.h"
#include "util/problems.h"
#include "util/text.h"

#include <tilebench/model.h>

enum { MOST_PARAMETERS = 16, REQUIRED = -1 };

typedef struct {
  const char *name, *summary;
  int32_t least, most;        /* a `most` of CERTAIN marks a fraction */
  int32_t usual;              /* or REQUIRED */
  const char *const *choices; /* or NULL; the words that stand for the values from 0 to `most` */
} parameter;

/* A generator that takes these has them first, and a config may then give them all as `size`. One that takes
 * the sides of a box works on every lattice. */
enum { HEIGHT, WIDTH, LAYERS };
/* clang-format off */
#define SIDE_PARAMETERS \
  {.name = "height", .summary = "rows", .least = 1, .most = TB_MAX_SIDE, .usual = REQUIRED}, \
  {.name = "width", .summary = "columns", .least = 1, .most = TB_MAX_SIDE, .usual = REQUIRED}
#define BOX_PARAMETERS SIDE_PARAMETERS, \
  {.name = "layers", .summary = "on a lattice that has them", .least = 1, .most = TB_MAX_SIDE, .usual = 1}
/* clang-format on */

typedef struct generator {
  const char *name, *summary;
  bool makes_boards, makes_figures, makes_covers;
  bool is_random;
  bool makes_pieces;                         /* so the config gives none */
  parameter parameters[MOST_PARAMETERS + 1]; /* up to the first without a name */
  /* A prototype is an instance that has its problem, lattice, moves and pieces. Either of these may be NULL.
   * The first refuses values that are each in range but do not go together. */
  bool (*check)(const int32_t *values, const tb_instance *prototype, fault *why);
  bool (*may_fail)(const tb_instance *prototype);
  const char *failure; /* what to say then */
  /* Adds the grids, or the exact cover, to a prototype. Long work heeds interrupts. */
  bool (*make)(const int32_t *values, uint64_t *random, tb_instance *instance);
} generator;

/* NULL past the last. */
const generator *generator_at(size_t index);
const generator *generator_find(const char *name, fault *why);
problem_set generator_problems(const generator *maker);
bool generator_takes_pieces(const generator *maker);
bool generator_has_sides(const generator *maker);
bool generator_takes_any_lattice(const generator *maker);
/* How many of its first parameters are sides on this lattice. */
int generator_side_count(const generator *maker, const tb_lattice *lattice);
/* False for the layers of a flat lattice, whose value is 1. */
bool generator_uses_parameter(const generator *maker, const tb_lattice *lattice, int index);
bool generator_check(const generator *maker, const int32_t *values, const tb_instance *prototype, fault *why);
/* The same values and seed give the same instance. On failure the instance is freed. */
bool generator_make(const generator *maker, const int32_t *values, uint64_t seed, tb_instance *instance,
                    fault *why);

bool parameter_parse(const parameter *taken, const char *string, int32_t *value, fault *why);
void parameter_add_value(const parameter *taken, int32_t value, text *out);

/* All that `tilebench list generators` prints. */
void generators_describe(text *out);

#endif
