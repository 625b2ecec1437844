#include "engines/deduce/presolve.h"

#include "engines/deduce/areas.h"
#include "engines/tile/reason.h"
#include "runtime/context.h"

void tb_presolve_start(tb_presolve *presolve, tb_task *task) {
  presolve->ledger = tb_ledger_new(task);
  presolve->prober = tb_prober_new(&presolve->ledger);
  presolve->measured_length = -1;
  presolve->is_refuted = false;
}

void tb_presolve_end(tb_presolve *presolve) {
  tb_prober_free(&presolve->prober);
  tb_ledger_free(&presolve->ledger);
}

/* The limited kinds follow the cells. */
static int32_t kind_of_item(const tb_cover *cover, int32_t item) {
  for (int32_t kind = 0, next = cover->cell_count; kind < cover->kind_count; kind++)
    if (cover->kinds[kind].copies > 0 && next++ == item)
      return kind;
  return -1;
}

static void explain_starvation(const tb_ledger *ledger) {
  const char *how = tb_ledger_means(ledger);
  const tb_cover *cover = ledger->task->cover;
  if (!tb_puzzle_of(cover))
    return;
  if (ledger->starved < cover->cell_count)
    tb_give_reason(cover, "%s leave no piece for %s", how,
                   tb_name_cell(cover, tb_cell_of_rank(cover, ledger->starved)).text);
  else
    tb_give_reason(cover, "%s leave too few places for %s", how,
                   tb_name_kind(cover, kind_of_item(cover, ledger->starved)).text);
}

/* A look costs a pass over the options, so it is taken only when the ledger has grown by a good part. */
static bool is_time_for_areas(const tb_presolve *presolve, bool has_probed_all) {
  enum { PARTS = 8 };
  const tb_ledger *ledger = &presolve->ledger;
  int32_t growth = ledger->length - presolve->measured_length;
  int32_t open = ledger->matrix.options.count - ledger->length;
  return presolve->measured_length < 0 || growth > (has_probed_all ? 0 : open / PARTS);
}

static tb_outcome refute(tb_presolve *presolve) {
  presolve->is_refuted = true;
  return TB_FINISHED;
}

tb_outcome tb_presolve_resume(tb_presolve *presolve, uint64_t until) {
  tb_ledger *ledger = &presolve->ledger;
  for (;;) {
    tb_outcome outcome = tb_probe(&presolve->prober, until);
    if (ledger->starved != TB_NO_ITEM) {
      explain_starvation(ledger);
      return refute(presolve);
    }
    if (!is_time_for_areas(presolve, outcome == TB_FINISHED))
      return outcome;
    presolve->measured_length = ledger->length;
    if (!tb_areas_allow(ledger))
      return refute(presolve);
  }
}

void tb_explain_by_presolve(tb_task *task) {
  enum { LEAST_WORK = 1 << 21, PARTS = 32 /* of the work so far */, WORK_AN_ENTRY = 24 };
  uint64_t work = LEAST_WORK + task->work / PARTS, until = task->work + work;
  task->is_alone = false;
  if (tb_context_of(task->run)->found.reason[0] || !tb_puzzle_of(task->cover) ||
      WORK_AN_ENTRY * tb_most_entries(task->cover) > work || !tb_ledger_suits(task))
    return;
  tb_presolve presolve;
  tb_presolve_start(&presolve, task);
  tb_presolve_resume(&presolve, until);
  tb_presolve_end(&presolve);
}

tb_subcover *tb_presolved_cover(const tb_presolve *presolve) {
  const tb_ledger *ledger = &presolve->ledger;
  tb_task *task = ledger->task;
  int32_t *options = TB_NEW(task->run, int32_t, ledger->matrix.options.count), count = 0;
  for (int32_t option = 0; option < ledger->matrix.options.count; option++)
    if (ledger->fates[option] != TB_RULED_OUT || ledger->verdicts[option].level > 0)
      options[count++] = option;
  tb_subcover *left = tb_subcover_new(task->cover, &ledger->matrix, options, count);
  tb_free(task->run, options);
  task->work += 2 * (uint64_t)tb_lists_total(&ledger->matrix.options);
  return left;
}
