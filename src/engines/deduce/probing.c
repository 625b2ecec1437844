#include "engines/deduce/probing.h"

#include "runtime/heap.h"

tb_prober tb_prober_new(tb_ledger *ledger) {
  tb_run *run = ledger->task->run;
  tb_prober prober = {.ledger = ledger, .round_length = -1};
  prober.below = TB_NEW(run, int32_t, ledger->matrix.over.count);
  prober.waits = TB_NEW(run, bool, ledger->matrix.over.count);
  prober.passed_at = TB_NEW(run, int32_t, ledger->matrix.options.count);
  for (int32_t i = 0; i < TB_PROBE_CLASSES; i++)
    prober.tops[i] = TB_NO_ITEM;
  return prober;
}

void tb_prober_free(tb_prober *prober) {
  TB_FREE_ALL(prober->ledger->task->run, prober->below, prober->waits, prober->passed_at);
}

/* Two classes for each doubling. */
static int32_t class_of(int32_t spare) {
  return TB_MIN(tb_bit_length((uint64_t)spare * (uint64_t)spare), TB_PROBE_CLASSES - 1);
}

static void make_wait(tb_prober *prober, int32_t item) {
  const tb_ledger *ledger = prober->ledger;
  if (prober->waits[item] || item >= ledger->task->cover->cell_count || ledger->tallies[item].laid > 0)
    return;
  int32_t *top = &prober->tops[class_of(ledger->tallies[item].spare)];
  prober->waits[item] = true;
  prober->below[item] = *top;
  *top = item;
}

/* Probes fail most where options have just gone. Once those places are done, all have another round. */
static void find_items_to_probe(tb_prober *prober, bool is_new_round) {
  tb_ledger *ledger = prober->ledger;
  for (; prober->seen_length < ledger->length; prober->seen_length++)
    TB_FOR_EACH_IN (item, &ledger->matrix.options, ledger->options[prober->seen_length])
      make_wait(prober, *item);
  if (!is_new_round)
    return;
  prober->round_length = ledger->length;
  for (int32_t item = ledger->matrix.over.count - 1; item >= 0; item--)
    make_wait(prober, item);
  ledger->steps += 4 * (uint64_t)ledger->matrix.over.count;
}

static int32_t take_tightest_item(tb_prober *prober) {
  for (int32_t *top = prober->tops; top < prober->tops + TB_PROBE_CLASSES; top++) {
    int32_t item = *top;
    if (item == TB_NO_ITEM)
      continue;
    *top = prober->below[item];
    prober->waits[item] = false;
    return item;
  }
  return TB_NO_ITEM;
}

/* What a probe that passes has forced would pass too. */
static bool passes(tb_prober *prober, int32_t option) {
  tb_ledger *ledger = prober->ledger;
  int32_t start = ledger->length;
  tb_task_visit(ledger->task, 0);
  tb_ledger_choose(ledger, option);
  bool has_passed = tb_ledger_follow(ledger);
  for (int32_t place = start; has_passed && place < ledger->length; place++)
    if (ledger->fates[ledger->options[place]] == TB_LAID)
      prober->passed_at[ledger->options[place]] = start + 1;
  tb_ledger_undo(ledger, 0);
  return has_passed;
}

static bool is_due(const tb_prober *prober, int32_t option) {
  const tb_ledger *ledger = prober->ledger;
  return ledger->fates[option] == TB_OPEN && prober->passed_at[option] <= ledger->length;
}

/* False if an item starves. */
static bool probe_item(tb_prober *prober, int32_t item) {
  tb_ledger *ledger = prober->ledger;
  TB_FOR_EACH_IN (option, &ledger->matrix.over, item) {
    uint64_t before = ledger->task->work;
    if (!is_due(prober, *option) || passes(prober, *option)) {
      prober->idle_work += ledger->task->work - before;
      continue;
    }
    prober->idle_work = 0;
    ledger->has_probed = true;
    ledger->task->run->prunes++;
    tb_ledger_rule_out(ledger, *option, (tb_cause){0});
    if (!tb_ledger_follow(ledger))
      return false;
  }
  return true;
}

tb_outcome tb_probe(tb_prober *prober, uint64_t until) {
  tb_ledger *ledger = prober->ledger;
  if (!tb_ledger_follow(ledger))
    return TB_FINISHED;
  while (ledger->task->work < until) {
    find_items_to_probe(prober, false);
    int32_t item = take_tightest_item(prober);
    if (item == TB_NO_ITEM && prober->round_length == ledger->length)
      return TB_FINISHED;
    if (item == TB_NO_ITEM)
      find_items_to_probe(prober, true);
    else if (!probe_item(prober, item))
      return TB_FINISHED;
    tb_ledger_sweep(ledger);
  }
  return TB_UNFINISHED;
}
