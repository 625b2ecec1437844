/* A nogood is a set of facts that no tiling has all of. Once all but one hold, that one is denied.
 * Each watches two facts that do not hold, and is looked at only when one of those comes to. */
#ifndef TB_ENGINES_DEDUCE_NOGOODS_H
#define TB_ENGINES_DEDUCE_NOGOODS_H

#include "engines/deduce/ledger.h"

enum { TB_NO_NOGOOD = 0 };

/* Twice an option says that it is laid, and one more that it is ruled out. */
typedef int32_t tb_fact;

/* Of an option that is not open. */
static inline tb_fact tb_fact_about(const tb_ledger *ledger, int32_t option) {
  return 2 * option + (ledger->fates[option] == TB_RULED_OUT);
}

typedef struct tb_nogood {
  int32_t size;
  int32_t levels;  /* that its facts had when it was learnt: the fewer, the more useful it is */
  int32_t next[2]; /* among those that watch its first fact, and its second */
  int32_t is_used; /* in a conflict, since the last cull */
  tb_fact facts[];
} tb_nogood;

/* They lie end to end, and each goes by its place. */
typedef struct tb_nogoods {
  tb_ledger *ledger;
  int32_t *pool;
  int32_t used, room, count;
  int32_t *first_watcher; /* by fact */
  int32_t seen_length;    /* of the ledger */
  int32_t broken;         /* one whose facts all hold, or TB_NO_NOGOOD */
} tb_nogoods;

static inline tb_nogood *tb_nogood_at(const tb_nogoods *nogoods, int32_t place) {
  return (tb_nogood *)(nogoods->pool + place);
}

tb_nogoods tb_nogoods_new(tb_ledger *ledger);
void tb_nogoods_free(tb_nogoods *nogoods);

/* All but its first fact must hold, and the second from the latest level. It denies the first. False if
 * there is no memory for it. */
bool tb_nogoods_add(tb_nogoods *nogoods, const tb_fact *facts, int32_t size, int32_t levels);
/* As tb_ledger_follow and tb_ledger_undo. The first is also false if a nogood is broken. */
bool tb_nogoods_follow(tb_nogoods *nogoods);
void tb_nogoods_undo(tb_nogoods *nogoods, int32_t level);
/* Forgets the less useful half. For level 0, with all followed. */
void tb_nogoods_cull(tb_nogoods *nogoods);

#endif
