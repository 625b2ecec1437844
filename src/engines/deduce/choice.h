/* Which option to try next. The item is the one with the most recent blame for each option that it has to
 * spare. The option is the one that the fullest position so far had there, or else the one with the fewest
 * rivals. None of this can change an answer. */
#ifndef TB_ENGINES_DEDUCE_CHOICE_H
#define TB_ENGINES_DEDUCE_CHOICE_H

#include "engines/deduce/ledger.h"
#include "runtime/queue.h"

typedef struct tb_choice_maker {
  tb_ledger *ledger;
  float *blames, next_blame; /* by item; each conflict weighs more than the last */
  tb_priority_queue queue;   /* each item with a need, at no less than its true priority */
  int32_t queued_length;     /* of the ledger, up to which the queue knows of it */
  bool *is_in_target;        /* by option */
  int32_t target_length;     /* of the ledger that is to be beaten */
  int32_t copied_length;     /* of the ledger, up to which it is the target */
  uint64_t random;           /* 0 unless the task has a salt */
} tb_choice_maker;

tb_choice_maker tb_choice_maker_new(tb_ledger *ledger);
void tb_choice_maker_free(tb_choice_maker *maker);

/* TB_NO_OPTION if no item has a need. All that is forced must be laid. */
int32_t tb_next_choice(tb_choice_maker *maker);

/* Hears of a conflict on the last level, and of the items that had a part in it. */
void tb_blame(tb_choice_maker *maker, const int32_t *items, int32_t count);
/* To be called before the ledger goes back to a level. */
void tb_prepare_undo(tb_choice_maker *maker, int32_t level);
/* Makes the ledger so far the target, if it is longer than the last. */
void tb_offer_target(tb_choice_maker *maker, int32_t length);

#endif
