/* The online judges: what each promises of its input, and random cases that keep those promises. */
#ifndef BENCH_GENERATE_JUDGE_H
#define BENCH_GENERATE_JUDGE_H

#include "generate/chance.h"

#include <tilebench/model.h>

typedef struct judge {
  const char *name;
  uint64_t memory_bytes;   /* that a solution may take */
  size_t most_cases;       /* in one file */
  int32_t most_side;       /* of a board, piece or figure */
  int32_t most_free_cells; /* of a board */
  const char *fixed_piece; /* the name of the piece of every case, if its files hold none */
  int32_t least_piece_cells, most_piece_cells; /* if they do */
  /* Adds the grids of a case. `scale` is its size, as a fraction of the limits. */
  bool (*draw)(const struct judge *limits, int32_t scale, uint64_t *random, tb_instance *instance);
} judge;

/* That of the problem's judge format. */
const judge *judge_of(tb_problem problem);
void judge_add_fixed_piece(tb_instance *instance);

/* A random instance that obeys all of the problem's judge's rules. `percent`, from 0 to 100, is its size as a
 * share of the judge's limits. The same arguments give the same instance. Free it with tb_instance_free. */
tb_instance judge_legal_instance(tb_problem problem, uint64_t seed, int32_t percent);

#endif
