/* Keeping what a solver reports. */
#include "runtime/progress.h"

#include <internal/text.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Replaces *block by a copy of `bytes`. If there is no memory, it keeps the block and stops the run. */
static void *replace(tb_run *run, void *block, const void *bytes, size_t size) {
  void *copy = realloc(block, size + 1);
  if (!copy)
    tb_stop(run, TB_MEMORY_LIMIT);
  else if (size > 0)
    memcpy(copy, bytes, size);
  return copy;
}

static void keep_witness(tb_run *run, int64_t best, const tb_placement *placements, int32_t count) {
  tb_findings *found = &tb_context_of(run)->found;
  count = count > 0 ? count : 0;
  tb_placement *copy = replace(run, found->witness, placements, (size_t)count * sizeof *placements);
  if (!copy)
    return;
  found->has_witness = true;
  found->witness = copy;
  found->witness_count = count;
  found->best = best;
  tb_tell_if_improved(tb_context_of(run));
}

void tb_report_count(tb_run *run, const uint64_t *limbs, size_t limb_count) {
  tb_findings *found = &tb_context_of(run)->found;
  uint64_t *copy = replace(run, found->count, limbs, limb_count * sizeof *limbs);
  if (!copy)
    return;
  found->count = copy;
  found->count_limbs = limb_count;
  tb_tell_if_improved(tb_context_of(run));
}

void tb_raise_count(tb_run *run, const uint64_t *limbs, size_t limb_count) {
  const tb_findings *found = &tb_context_of(run)->found;
  for (size_t i = limb_count > found->count_limbs ? limb_count : found->count_limbs; i-- > 0;) {
    uint64_t mine = i < limb_count ? limbs[i] : 0, theirs = i < found->count_limbs ? found->count[i] : 0;
    if (mine < theirs)
      return;
    if (mine > theirs)
      break;
  }
  tb_report_count(run, limbs, limb_count);
}

void tb_report_tiling(tb_run *run, const tb_placement *placements, int32_t count) {
  keep_witness(run, 0, placements, count);
  tb_context *context = tb_context_of(run);
  tb_findings *found = &context->found;
  if (!(tb_instance_features(context->instance) & (TB_GAPS | TB_ANY_COVER)))
    return;
  int32_t pieces = 0;
  int32_t gap = context->instance->switches & TB_GAPS ? context->instance->piece_count : -1;
  for (int32_t i = 0; i < found->witness_count; i++)
    if (found->witness[i].piece != gap && found->witness[i].piece != -1) /* nor a blank */
      found->witness[pieces++] = found->witness[i];
  found->witness_count = pieces;
}

bool tb_took_part(const char *engines, const char *name) {
  size_t length = strlen(name);
  for (const char *at = engines; *at; at += *at == '+') {
    size_t span = strcspn(at, "+");
    if (span == length && !memcmp(at, name, length))
      return true;
    at += span;
  }
  return false;
}

void tb_note_engine(tb_run *run, const char *name) {
  tb_findings *found = &tb_context_of(run)->found;
  if (tb_took_part(found->engines, name))
    return;
  size_t used = strlen(found->engines), length = strlen(name);
  if (used + length + 2 > sizeof found->engines) {
    tb_refuse(run, "too many engines took part to name them all");
    return;
  }
  if (used > 0)
    found->engines[used++] = '+';
  memcpy(found->engines + used, name, length + 1);
}

void tb_report_reason(tb_run *run, const char *reason) {
  tb_findings *found = &tb_context_of(run)->found;
  snprintf(found->reason, sizeof found->reason, "%s", reason);
}

void tb_report_packing(tb_run *run, int64_t worth, const tb_placement *placements, int32_t count) {
  if (worth > tb_context_of(run)->found.best)
    keep_witness(run, worth, placements, count);
}

void tb_report_frame(tb_run *run, int64_t area, tb_placement first, tb_placement second) {
  const tb_findings *found = &tb_context_of(run)->found;
  if (!found->has_witness || area < found->best)
    keep_witness(run, area, (tb_placement[]){first, second}, 2);
}

void tb_report_bound(tb_run *run, int64_t bound) {
  tb_findings *found = &tb_context_of(run)->found;
  bool is_from_above = tb_problem_of(run)->goal == TB_GOAL_MAXIMIZE;
  if (found->has_bound && (is_from_above ? bound >= found->bound : bound <= found->bound))
    return;
  found->bound = bound;
  found->has_bound = true;
  tb_tell_if_improved(tb_context_of(run));
}

uint64_t *tb_counter(tb_run *run, const char *name) {
  tb_context *context = tb_context_of(run);
  tb_findings *found = &context->found;
  tb_counter_stats wanted = {.value = 0};
  if (!tb_is_plain_name(name) || strlen(name) >= sizeof wanted.name)
    tb_refuse_and_escape(run,
                         "a counter's name must be a letter and then up to 46 letters, digits, '-' and '_'");
  snprintf(wanted.name, sizeof wanted.name, "%s", name);
  snprintf(wanted.owner, sizeof wanted.owner, "%s", context->counter_owner ? context->counter_owner : "");
  for (int32_t i = 0; i < found->counter_count; i++)
    if (!strcmp(found->counters[i].name, wanted.name) && !strcmp(found->counters[i].owner, wanted.owner))
      return &found->counters[i].value;
  if (found->counter_count == TB_MAX_COUNTERS)
    tb_refuse_and_escape(run, "it asks for more than 64 counters");
  if (!found->counters) /* room for all at once, since they must not move */
    found->counters = malloc(TB_MAX_COUNTERS * sizeof wanted);
  if (!found->counters) {
    tb_stop(run, TB_MEMORY_LIMIT);
    tb_escape(run);
  }
  found->counters[found->counter_count] = wanted;
  return &found->counters[found->counter_count++].value;
}

void tb_findings_free(tb_findings *found) {
  free(found->count);
  free(found->witness);
  free(found->counters);
  free(found->told_lower);
  free(found->told_upper);
  *found = (tb_findings){0};
}
