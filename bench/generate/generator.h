/* Generators of instances. A new one is a file that defines one of these, and a line in generators.c. */
#ifndef BENCH_GENERATE_GENERATOR_H
#define BENCH_GENERATE_GENERATOR_H

#include "generate/chance.h"
#include "util/problems.h"
#include "util/text.h"

#include <tilebench/model.h>

enum { MOST_PARAMETERS = 6, REQUIRED = -1 };

typedef struct {
  const char *name, *summary;
  int32_t least, most; /* a `most` of CERTAIN marks a fraction */
  int32_t usual;       /* or REQUIRED */
} parameter;

/* A generator that takes these has them first, and a config may then give both as `size`. */
enum { HEIGHT, WIDTH };
/* clang-format off */
#define SIDE_PARAMETERS \
  {.name = "height", .summary = "rows", .least = 1, .most = TB_MAX_SIDE, .usual = REQUIRED}, \
  {.name = "width", .summary = "columns", .least = 1, .most = TB_MAX_SIDE, .usual = REQUIRED}
/* clang-format on */

typedef struct generator {
  const char *name, *summary;
  bool makes_boards, makes_figures;
  bool is_random;
  bool makes_pieces;  /* so the config gives none */
  bool places_pieces; /* so it fails if the exact copies of an exact cover find no room */
  parameter parameters[MOST_PARAMETERS + 1]; /* up to the first without a name */
  /* Refuses values that are each in range but do not go together. May be NULL. */
  bool (*check)(const int32_t *values, fault *why);
  /* Adds the grids to an instance that has its problem, moves and pieces. Long work heeds interrupts. */
  bool (*make)(const int32_t *values, uint64_t *random, tb_instance *instance);
} generator;

/* NULL past the last. */
const generator *generator_at(size_t index);
const generator *generator_find(const char *name, fault *why);
problem_set generator_problems(const generator *maker);
bool generator_takes_pieces(const generator *maker);
bool generator_has_sides(const generator *maker);
bool generator_check(const generator *maker, const int32_t *values, fault *why);
/* The same values and seed give the same instance. On failure the instance is freed. */
bool generator_make(const generator *maker, const int32_t *values, uint64_t seed, tb_instance *instance,
                    fault *why);

bool parameter_parse(const parameter *taken, const char *string, int32_t *value, fault *why);
void parameter_add_value(const parameter *taken, int32_t value, text *out);

/* All that `tilebench list generators` prints. */
void generators_describe(text *out);

#endif
