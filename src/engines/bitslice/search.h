/* A count by walkers, which can be paused. */
#ifndef TB_ENGINES_BITSLICE_SEARCH_H
#define TB_ENGINES_BITSLICE_SEARCH_H

#include "engines/bitslice/walker.h"
#include "engines/count/engines.h"

typedef struct tb_sliced_search {
  tb_task *task;
  tb_keys *keys;
  tb_walker *walkers;
  int32_t walker_count; /* 1 until the search has proved long */
  int32_t most_walkers; /* one a thread, if memory allows */
  uint64_t walker_bytes;
  const tb_openings *openings; /* the walkers' roots */
  int32_t *witness;            /* room for the options of one; NULL once none is wanted */
  int32_t class_size;
  uint64_t work; /* of the walkers */
} tb_sliced_search;

/* In place of a class size. The search then has one walker, merges nothing, and books no nodes or counts. */
enum { TB_FOR_A_LIST = 0 };

static inline bool tb_is_for_a_list(const tb_sliced_search *search) {
  return search->class_size == TB_FOR_A_LIST;
}

/* NULL if the cover is too large. */
tb_sliced_search *tb_sliced_search_new(tb_task *task, int32_t class_size);
void tb_sliced_search_free(tb_sliced_search *search);

/* Starts afresh from these, which must last until the next call. */
void tb_sliced_open(tb_sliced_search *search, const tb_openings *openings);
/* As an engine's `resume`. It gives up if memory runs short. It reports as a tb_cover_counter does. */
tb_outcome tb_sliced_resume(tb_sliced_search *search, uint64_t until);
/* Tells the run what the walker has done since the last call. It leaves the solver at a limit. */
void tb_sliced_account_for(tb_sliced_search *search, tb_walker *walker);
/* Those so far, in the room given. */
tb_tilings tb_sliced_solutions(const tb_sliced_search *search, uint64_t limbs[2]);

/* About how many nodes lie below the openings, were none merged. The search must then be opened again. */
double tb_sliced_estimate(tb_sliced_search *search, const tb_openings *openings, size_t sample);

#endif
