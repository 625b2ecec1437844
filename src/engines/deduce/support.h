/* The last word of a presolve: each option is either found in a tiling, or proved to be in none. Where
 * tilings are few, that leaves small parts, each with a few ways to be tiled. */
#ifndef TB_ENGINES_DEDUCE_SUPPORT_H
#define TB_ENGINES_DEDUCE_SUPPORT_H

#include "engines/deduce/learner.h"

typedef struct tb_support_search {
  tb_learner *learner;
  bool *is_supported; /* by option: some tiling has it. NULL until there is one. */
  int32_t supported;
} tb_support_search;

/* It has finished once it knows of each option, or the presolve `is_refuted`. It gives up where so many are
 * in tilings that little would be gained. */
tb_outcome tb_seek_support(tb_support_search *search, uint64_t until);

#endif
