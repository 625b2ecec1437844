#include "engines/deduce/support.h"

#include "runtime/context.h"

enum { MOST_SUPPORTED_PARTS = 3 }; /* of all options */

static void take_tiling(tb_support_search *search) {
  tb_ledger *ledger = &search->learner->presolve.ledger;
  tb_task *task = ledger->task;
  if (!search->is_supported && !task->cover->whole) {
    tb_ledger_report(ledger);
    tb_raise_count(task->run, &(uint64_t){1}, 1);
  }
  if (!search->is_supported)
    search->is_supported = TB_NEW(task->run, bool, ledger->matrix.options.count);
  for (int32_t option = 0; option < ledger->matrix.options.count; option++)
    if (ledger->fates[option] == TB_LAID && !search->is_supported[option]) {
      search->is_supported[option] = true;
      search->supported++;
    }
  tb_task_spend(task, (uint64_t)ledger->matrix.options.count);
  tb_learner_go_on(search->learner);
}

/* Of those still in doubt, the one with the fewest rivals for each item: the least hangs on it. */
static int32_t next_in_doubt(const tb_support_search *search) {
  const tb_ledger *ledger = &search->learner->presolve.ledger;
  int32_t best = TB_NO_OPTION;
  int64_t fewest = INT64_MAX;
  for (int32_t option = 0; option < ledger->matrix.options.count; option++) {
    if (ledger->fates[option] != TB_OPEN || search->is_supported[option])
      continue;
    int64_t rivals = 0;
    TB_FOR_EACH_IN (item, &ledger->matrix.options, option)
      rivals += ledger->tallies[*item].spare;
    ledger->task->work += (uint64_t)tb_list_length(&ledger->matrix.options, option);
    if (rivals < fewest) {
      fewest = rivals;
      best = option;
    }
  }
  tb_task_spend(ledger->task, (uint64_t)ledger->matrix.options.count);
  return best;
}

tb_outcome tb_seek_support(tb_support_search *search, uint64_t until) {
  tb_learner *learner = search->learner;
  for (;;) {
    tb_finding finding = tb_learner_resume(learner, until);
    if (finding == TB_NOTHING_YET)
      return TB_UNFINISHED;
    if (finding == TB_NO_TILING)
      return TB_FINISHED;
    if (finding == TB_FOUND_TILING)
      take_tiling(search);
    if (finding == TB_NO_ROOM_TO_LEARN ||
        search->supported > learner->presolve.ledger.matrix.options.count / MOST_SUPPORTED_PARTS)
      return TB_GAVE_UP;
    learner->wanted = next_in_doubt(search);
    if (learner->wanted == TB_NO_OPTION)
      return TB_FINISHED;
  }
}
