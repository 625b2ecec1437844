/* Options that are laid or ruled out, in order and each with its cause, and the moves that this forces.
 * The presolve and the search that learns both stand on it. It takes any cover but a quotient with copies. */
#ifndef TB_ENGINES_DEDUCE_LEDGER_H
#define TB_ENGINES_DEDUCE_LEDGER_H

#include "cover/lists.h"
#include "engines/engine.h"

#include <tilebench/state.h>

enum { TB_NO_OPTION = -1 };

typedef enum tb_fate { TB_OPEN, TB_LAID, TB_RULED_OUT } tb_fate;

typedef enum tb_cause_kind {
  TB_NO_CAUSE,      /* a choice, or at level 0 something proved */
  TB_BY_RIVAL,      /* this option is laid, and clashes */
  TB_BY_FULL_ITEM,  /* this item is used as often as it may be */
  TB_BY_TIGHT_ITEM, /* this item has no option to spare */
  TB_BY_NOGOOD,
} tb_cause_kind;

typedef struct tb_cause {
  tb_cause_kind kind;
  int32_t index;
} tb_cause;

typedef struct tb_verdict_on {
  tb_cause cause;
  int32_t level, place; /* in the ledger */
} tb_verdict_on;

typedef struct tb_item_tally {
  int32_t spare; /* options that are not ruled out, beyond its least */
  int32_t laid;
} tb_item_tally;

typedef struct tb_ledger {
  tb_task *task;
  tb_matrix matrix;        /* `over` may have lost options that are ruled out at level 0 */
  uint8_t *fates;          /* by option */
  tb_verdict_on *verdicts; /* by option that is not open */
  tb_item_tally *tallies;  /* by item */
  int32_t *options, length;
  int32_t *level_starts, level; /* each level starts with a choice; level 0 holds for every tiling */
  int32_t *tight, tight_done, tight_count; /* items whose open options are all to be laid */
  int32_t starved;                         /* an item with too few options left, or TB_NO_ITEM */
  int32_t lost;                            /* options that are ruled out at level 0 */
  int32_t swept_length;                    /* of the ledger when `over` last lost options */
  bool has_probed, has_learnt;             /* so level 0 rests on more than forced moves */
  uint64_t steps;                          /* not yet charged to the task */
} tb_ledger;

/* Whether an engine that keeps a ledger can take the task, and has the memory beside the others. */
bool tb_ledger_suits(tb_task *task);
/* Nothing is forced yet. */
tb_ledger tb_ledger_new(tb_task *task);
void tb_ledger_free(tb_ledger *ledger);

/* These three take an open option. Laying one rules out its rivals at once. */
void tb_ledger_lay(tb_ledger *ledger, int32_t option, tb_cause cause);
void tb_ledger_rule_out(tb_ledger *ledger, int32_t option, tb_cause cause);
/* Starts a level by laying it. */
void tb_ledger_choose(tb_ledger *ledger, int32_t option);

/* Lays what is forced. False if that starves an item. It counts the work so far, and may leave the solver. */
bool tb_ledger_follow(tb_ledger *ledger);
/* Takes back every level above this one. */
void tb_ledger_undo(tb_ledger *ledger, int32_t level);
/* For level 0. Drops what is ruled out from `over`, once that is enough to pay. */
void tb_ledger_sweep(tb_ledger *ledger);

/* Reports the options that are laid as a tiling. */
void tb_ledger_report(const tb_ledger *ledger);

/* What level 0 rests on, in words. */
static inline const char *tb_ledger_means(const tb_ledger *ledger) {
  if (ledger->has_learnt)
    return "search and forced moves";
  return ledger->has_probed ? "probing and forced moves" : "forced moves";
}

/* How many more of its options a tiling must have, if that is over 0. */
static inline int32_t tb_ledger_need(const tb_ledger *ledger, int32_t item) {
  return ledger->matrix.ranges[item].least - ledger->tallies[item].laid;
}

#endif
