#include "engines/deduce/ledger.h"

#include "cover/automorphisms.h"
#include "cover/report.h"
#include "runtime/heap.h"

enum {
  WORK_AN_ENTRY = 16, /* to list it */
  WORK_A_STEP = 2,
  SWEEP_PARTS = 8, /* of the options left, that must be dead for a sweep to pay */
};

bool tb_ledger_suits(tb_task *task) {
  return !(task->cover->most_more_copies > 0 && task->cover->has_copies) && tb_may_list_options(task);
}

static void note_lack(tb_ledger *ledger, int32_t item) {
  if (ledger->tallies[item].spare < 0)
    ledger->starved = ledger->starved == TB_NO_ITEM ? item : ledger->starved;
  else if (tb_ledger_need(ledger, item) > 0)
    ledger->tight[ledger->tight_count++] = item;
}

tb_ledger tb_ledger_new(tb_task *task) {
  const tb_cover *cover = task->cover;
  tb_run *run = task->run;
  tb_ledger ledger = {.task = task, .matrix = tb_matrix_new(cover), .starved = TB_NO_ITEM};
  int32_t options = ledger.matrix.options.count, items = ledger.matrix.over.count;
  ledger.fates = TB_NEW(run, uint8_t, options);
  ledger.verdicts = TB_NEW(run, tb_verdict_on, options);
  ledger.options = TB_NEW(run, int32_t, options);
  ledger.tallies = TB_NEW(run, tb_item_tally, items);
  ledger.tight = TB_NEW(run, int32_t, items);
  ledger.level_starts = TB_NEW(run, int32_t, cover->cell_count + 2);
  for (int32_t item = 0; item < items; item++) {
    ledger.tallies[item].spare = tb_list_length(&ledger.matrix.over, item) - ledger.matrix.ranges[item].least;
    if (ledger.tallies[item].spare <= 0)
      note_lack(&ledger, item);
  }
  tb_task_spend(task, WORK_AN_ENTRY * (uint64_t)tb_lists_total(&ledger.matrix.options));
  return ledger;
}

void tb_ledger_free(tb_ledger *ledger) {
  tb_run *run = ledger->task->run;
  tb_matrix_free(run, &ledger->matrix);
  TB_FREE_ALL(run, ledger->fates, ledger->verdicts, ledger->options, ledger->tallies, ledger->tight,
              ledger->level_starts);
}

TB_KERNEL void record(tb_ledger *ledger, int32_t option, tb_fate fate, tb_cause cause) {
  ledger->fates[option] = (uint8_t)fate;
  ledger->verdicts[option] = (tb_verdict_on){cause, ledger->level, ledger->length};
  ledger->options[ledger->length++] = option;
}

TB_KERNEL void rule_out(tb_ledger *ledger, int32_t option, tb_cause cause) {
  tb_item_tally *tallies = ledger->tallies;
  record(ledger, option, TB_RULED_OUT, cause);
  ledger->lost += ledger->level == 0;
  TB_FOR_EACH_IN (item, &ledger->matrix.options, option)
    if (--tallies[*item].spare <= 0)
      note_lack(ledger, *item);
  ledger->steps += 2 * (uint64_t)tb_list_length(&ledger->matrix.options, option); /* and to undo it */
}

void tb_ledger_rule_out(tb_ledger *ledger, int32_t option, tb_cause cause) {
  rule_out(ledger, option, cause);
}

static bool gives_colour(const tb_matrix *matrix, int32_t option, int32_t item, int32_t colour) {
  TB_FOR_EACH_IN (entry, &matrix->options, option)
    if (*entry == item)
      return tb_colour_at(matrix, entry) == colour;
  return false;
}

/* But for those that give the item this colour, if it is not 0. */
static void close_item(tb_ledger *ledger, int32_t item, int32_t colour, tb_cause cause) {
  const uint8_t *fates = ledger->fates;
  TB_FOR_EACH_IN (rival, &ledger->matrix.over, item)
    if (fates[*rival] == TB_OPEN && (colour == 0 || !gives_colour(&ledger->matrix, *rival, item, colour)))
      rule_out(ledger, *rival, cause);
  ledger->steps += (uint64_t)tb_list_length(&ledger->matrix.over, item);
}

void tb_ledger_lay(tb_ledger *ledger, int32_t option, tb_cause cause) {
  const tb_matrix *matrix = &ledger->matrix;
  record(ledger, option, TB_LAID, cause);
  TB_FOR_EACH_IN (item, &matrix->options, option)
    ledger->tallies[*item].laid++;
  TB_FOR_EACH_IN (item, &matrix->options, option) {
    int32_t most = matrix->ranges[*item].most;
    if (ledger->tallies[*item].laid != most)
      continue;
    tb_cause closed = most == 1 ? (tb_cause){TB_BY_RIVAL, option} : (tb_cause){TB_BY_FULL_ITEM, *item};
    close_item(ledger, *item, tb_colour_at(matrix, item), closed);
  }
}

void tb_ledger_choose(tb_ledger *ledger, int32_t option) {
  ledger->level_starts[++ledger->level] = ledger->length;
  tb_ledger_lay(ledger, option, (tb_cause){0});
}

static void charge(tb_ledger *ledger) {
  uint64_t steps = ledger->steps;
  ledger->steps = 0;
  tb_task_spend(ledger->task, WORK_A_STEP * steps);
}

bool tb_ledger_follow(tb_ledger *ledger) {
  while (ledger->starved == TB_NO_ITEM && ledger->tight_done < ledger->tight_count) {
    int32_t item = ledger->tight[ledger->tight_done++];
    TB_FOR_EACH_IN (option, &ledger->matrix.over, item)
      if (ledger->fates[*option] == TB_OPEN && ledger->starved == TB_NO_ITEM)
        tb_ledger_lay(ledger, *option, (tb_cause){TB_BY_TIGHT_ITEM, item});
    charge(ledger);
  }
  ledger->tight_done = ledger->tight_count = 0;
  charge(ledger);
  return ledger->starved == TB_NO_ITEM;
}

void tb_ledger_undo(tb_ledger *ledger, int32_t level) {
  if (level >= ledger->level)
    return;
  const tb_lists options = ledger->matrix.options;
  tb_item_tally *tallies = ledger->tallies;
  int32_t start = ledger->level_starts[level + 1];
  for (int32_t place = start, end = ledger->length; place < end; place++) {
    int32_t option = ledger->options[place];
    if (ledger->fates[option] == TB_LAID)
      TB_FOR_EACH_IN (item, &options, option)
        tallies[*item].laid--;
    else
      TB_FOR_EACH_IN (item, &options, option)
        tallies[*item].spare++;
    ledger->fates[option] = TB_OPEN;
  }
  ledger->length = start;
  ledger->level = level;
  ledger->starved = TB_NO_ITEM;
  ledger->tight_done = ledger->tight_count = 0;
}

void tb_ledger_sweep(tb_ledger *ledger) {
  tb_lists *over = &ledger->matrix.over;
  int32_t listed = ledger->matrix.options.count - ledger->swept_length, kept = 0;
  if (ledger->length - ledger->swept_length <= listed / SWEEP_PARTS)
    return;
  ledger->swept_length = ledger->length;
  ledger->steps += (uint64_t)tb_lists_total(over);
  for (int32_t item = 0, entry = 0; item < over->count; item++) {
    for (; entry < over->starts[item + 1]; entry++)
      if (ledger->fates[over->items[entry]] != TB_RULED_OUT)
        over->items[kept++] = over->items[entry];
    over->starts[item + 1] = kept;
  }
}

static tb_move move_if_laid(const void *path, int32_t option) {
  const tb_ledger *ledger = path;
  return ledger->fates[option] == TB_LAID ? ledger->matrix.moves[option] : (tb_move){.stencil = -1};
}

void tb_ledger_report(const tb_ledger *ledger) {
  tb_report_path(ledger->task->cover, move_if_laid, ledger, ledger->matrix.options.count);
}
