#include "engines/deduce/analysis.h"

#include "runtime/heap.h"

enum { UNMARKED, IMPLIED, NEEDED }; /* by the nogood's facts; or found not to be */
enum { MOST_DEPTH = 8, STEPS_A_CAUSE = 3 };

tb_analysis tb_analysis_new(tb_nogoods *nogoods) {
  const tb_ledger *ledger = nogoods->ledger;
  tb_run *run = ledger->task->run;
  int32_t options = ledger->matrix.options.count;
  tb_analysis analysis = {.nogoods = nogoods};
  analysis.facts = TB_NEW(run, tb_fact, options);
  analysis.blamed = TB_NEW(run, int32_t, options + 1);
  analysis.marked = TB_NEW(run, int32_t, options);
  analysis.marks = TB_NEW(run, uint8_t, options);
  analysis.is_level_seen = TB_NEW(run, bool, ledger->task->cover->cell_count + 2);
  return analysis;
}

void tb_analysis_free(tb_analysis *analysis) {
  TB_FREE_ALL(analysis->nogoods->ledger->task->run, analysis->facts, analysis->blamed, analysis->marked,
              analysis->marks, analysis->is_level_seen);
}

/* Goes through the options behind a cause, as it stood at some place in the ledger. */
typedef struct {
  const int32_t *next, *end;
  int32_t shift; /* 1 if they are facts */
  tb_fate fate;  /* that they have; TB_OPEN for either */
  int32_t before;
} cause_reader;

static cause_reader read_cause(const tb_analysis *analysis, const tb_cause *cause, int32_t before) {
  tb_ledger *ledger = analysis->nogoods->ledger;
  cause_reader reader = {.next = &cause->index, .end = &cause->index + 1, .before = before};
  if (cause->kind == TB_BY_NOGOOD) {
    const tb_nogood *nogood = tb_nogood_at(analysis->nogoods, cause->index);
    reader.next = nogood->facts;
    reader.end = nogood->facts + nogood->size;
    reader.shift = 1;
  } else if (cause->kind != TB_BY_RIVAL) {
    reader.next = tb_list(&ledger->matrix.over, cause->index);
    reader.end = tb_list(&ledger->matrix.over, cause->index + 1);
    reader.fate = cause->kind == TB_BY_FULL_ITEM ? TB_LAID : TB_RULED_OUT;
  }
  ledger->steps += STEPS_A_CAUSE * (uint64_t)(reader.end - reader.next);
  return reader;
}

/* It skips level 0, which holds anyway. */
TB_KERNEL int32_t next_option(const tb_ledger *ledger, cause_reader *reader) {
  while (reader->next < reader->end) {
    int32_t option = *reader->next++ >> reader->shift;
    if (reader->fate != TB_OPEN && ledger->fates[option] != reader->fate)
      continue;
    if (ledger->verdicts[option].level > 0 && ledger->verdicts[option].place < reader->before)
      return option;
  }
  return TB_NO_OPTION;
}

static void mark(tb_analysis *analysis, int32_t option, uint8_t how) {
  analysis->marks[option] = how;
  analysis->marked[analysis->marked_count++] = option;
}

/* Returns how many facts of the last level are new. Those of earlier levels join the nogood. */
static int32_t take_cause(tb_analysis *analysis, const tb_cause *cause, int32_t before) {
  const tb_ledger *ledger = analysis->nogoods->ledger;
  if (cause->kind == TB_BY_NOGOOD)
    tb_nogood_at(analysis->nogoods, cause->index)->is_used = true;
  if (cause->kind == TB_BY_TIGHT_ITEM)
    analysis->blamed[analysis->blamed_count++] = cause->index;
  cause_reader reader = read_cause(analysis, cause, before);
  int32_t pending = 0;
  for (int32_t option; (option = next_option(ledger, &reader)) != TB_NO_OPTION;) {
    if (analysis->marks[option] != UNMARKED)
      continue;
    mark(analysis, option, IMPLIED);
    if (ledger->verdicts[option].level == ledger->level)
      pending++;
    else
      analysis->facts[analysis->size++] = tb_fact_about(ledger, option);
  }
  return pending;
}

/* Whether the option's fate follows from other facts of the nogood. */
static bool follows(tb_analysis *analysis, int32_t option, int32_t depth) {
  const tb_ledger *ledger = analysis->nogoods->ledger;
  const tb_verdict_on *verdict = &ledger->verdicts[option];
  if (verdict->cause.kind == TB_NO_CAUSE || depth == MOST_DEPTH || !analysis->is_level_seen[verdict->level])
    return false;
  cause_reader reader = read_cause(analysis, &verdict->cause, verdict->place);
  for (int32_t cause; (cause = next_option(ledger, &reader)) != TB_NO_OPTION;) {
    if (analysis->marks[cause] == UNMARKED)
      mark(analysis, cause, follows(analysis, cause, depth + 1) ? IMPLIED : NEEDED);
    if (analysis->marks[cause] == NEEDED)
      return false;
  }
  return true;
}

static void drop_facts_that_follow(tb_analysis *analysis) {
  const tb_verdict_on *verdicts = analysis->nogoods->ledger->verdicts;
  int32_t kept = 1;
  for (int32_t i = 1; i < analysis->size; i++)
    analysis->is_level_seen[verdicts[analysis->facts[i] >> 1].level] = true;
  for (int32_t i = 1; i < analysis->size; i++)
    if (!follows(analysis, analysis->facts[i] >> 1, 0))
      analysis->facts[kept++] = analysis->facts[i];
  analysis->size = kept;
}

/* Counts the levels, and makes the latest fact the second. */
static void measure_levels(tb_analysis *analysis) {
  const tb_verdict_on *verdicts = analysis->nogoods->ledger->verdicts;
  tb_fact *facts = analysis->facts;
  analysis->levels = analysis->jump_level = 0;
  for (int32_t i = 1; i < analysis->size; i++) {
    tb_fact fact = facts[i];
    int32_t level = verdicts[fact >> 1].level;
    analysis->levels += analysis->is_level_seen[level];
    analysis->is_level_seen[level] = false;
    if (level > analysis->jump_level) {
      analysis->jump_level = level;
      facts[i] = facts[1];
      facts[1] = fact;
    }
  }
}

void tb_analyse_conflict(tb_analysis *analysis) {
  const tb_ledger *ledger = analysis->nogoods->ledger;
  tb_cause conflict = {TB_BY_TIGHT_ITEM, ledger->starved};
  if (ledger->starved == TB_NO_ITEM)
    conflict = (tb_cause){TB_BY_NOGOOD, analysis->nogoods->broken};
  analysis->size = 1;
  analysis->blamed_count = analysis->marked_count = 0;
  int32_t place = ledger->length, option;
  for (int32_t pending = take_cause(analysis, &conflict, place);;) {
    do
      option = ledger->options[--place];
    while (analysis->marks[option] == UNMARKED);
    if (--pending == 0)
      break;
    pending += take_cause(analysis, &ledger->verdicts[option].cause, place);
  }
  analysis->facts[0] = tb_fact_about(ledger, option);
  drop_facts_that_follow(analysis);
  measure_levels(analysis);
  for (int32_t i = 0; i < analysis->marked_count; i++) {
    analysis->marks[analysis->marked[i]] = UNMARKED;
    analysis->is_level_seen[ledger->verdicts[analysis->marked[i]].level] = false;
  }
}
