/* The last stage: each find is made smaller, while it still shows what it was found for. */
#include "check/cuts.h"
#include "hunt/progress.h"
#include "hunt/trials.h"

enum {
  WORK_PARTS = 6, /* each find gets one such part of the climb's work again */
  LEAST_WORK = 2000000,
  PATIENCE = 2000, /* random changes in a row that make nothing smaller */
  MOST_TIMEOUTS = 3,
  LAST_CEILING_GROWTH = 10,
  MINIATURE_RATIO = 5,
  LEAST_ORIGINAL_RATIO = 4 * MINIATURE_RATIO, /* under this, a find is small already */
};

static const double RATIO_KEPT = 0.75;

typedef struct {
  hunter *mine;
  find *smallest;
  double least_ratio;
  uint64_t allowed, reported;
} find_shrinker;

static uint64_t work_for_each(const hunt *all) {
  return GREATER(all->work / WORK_PARTS, LEAST_WORK);
}

static bool may_go_on(find_shrinker *work) {
  progress_add(work->mine->all, work->mine->spent - work->reported);
  work->reported = work->mine->spent;
  return work->mine->spent < work->allowed && work->mine->timeouts < MOST_TIMEOUTS &&
         !task_is_over(work->mine);
}

static bool shows_the_same(const find_shrinker *work, duel fought) {
  duel before = work->smallest->fought;
  if (before.end == DUEL_DISPUTED)
    return fought.end == DUEL_DISPUTED;
  bool is_as_exact = fought.end == DUEL_EXACT || fought.end == before.end;
  return is_as_exact && fought.has_solution == before.has_solution && ratio_of(fought) >= work->least_ratio;
}

/* Takes the candidate over. */
static bool keep_if_alike(find_shrinker *work, find *candidate) {
  try_find(work->mine, candidate, work->smallest->fought.node_limit, work->least_ratio);
  bool is_kept = shows_the_same(work, candidate->fought);
  if (is_kept)
    find_replace(work->smallest, candidate);
  find_free(candidate);
  return is_kept;
}

static cut_ruling judge_smaller(const tb_instance *smaller, void *context) {
  find_shrinker *work = context;
  if (!may_go_on(work))
    return CUT_NO_MORE;
  spend_a_step(work->mine, smaller);
  if (!tb_instance_check(smaller, NULL, NULL))
    return CUT_REFUSED;
  find candidate = find_new(smaller, work->smallest->start);
  return keep_if_alike(work, &candidate) ? CUT_KEPT : CUT_REFUSED;
}

/* A cut seldom leaves a board that has a tiling. The hunt's own changes often do, and those that keep the
 * size open the way to further ones. */
static bool shrink_at_random(find_shrinker *work, uint64_t *random) {
  int64_t bulk_before = bulk_of(&work->smallest->instance);
  for (int misses = 0; misses < PATIENCE && may_go_on(work); misses++) {
    int64_t bulk = bulk_of(&work->smallest->instance);
    find child;
    if (!vary_find(work->mine, work->smallest, random, &child))
      continue;
    if (bulk_of(&child.instance) > bulk)
      find_free(&child);
    else if (keep_if_alike(work, &child) && bulk_of(&work->smallest->instance) < bulk)
      misses = 0;
  }
  return bulk_of(&work->smallest->instance) < bulk_before;
}

/* A longer run may make a bound exact. */
static void settle_bound(hunter *mine, find *found) {
  if (found->fought.end != DUEL_BOUNDED || task_is_over(mine))
    return;
  find again = find_new(&found->instance, found->start);
  try_find(mine, &again, LAST_CEILING_GROWTH * found->fought.node_limit, 0);
  if (has_ratio(again.fought))
    find_replace(found, &again);
  find_free(&again);
}

static void shrink_to(hunter *mine, find *found, double least_ratio) {
  find_shrinker work = {
      .mine = mine, .smallest = found, .least_ratio = least_ratio, .allowed = work_for_each(mine->all)};
  uint64_t random = task_seed(mine);
  do
    cut_case(&found->instance, cuts_of(&found->instance)->offers, judge_smaller, &work);
  while (shrink_at_random(&work, &random));
  settle_bound(mine, found);
}

static void shrink_find(hunter *mine, size_t index, void *context) {
  find *found = (find *)context + index;
  double ratio = ratio_of(found->fought), least_ratio = RATIO_KEPT * ratio;
  /* It must stay a win, and one that beat its start or the whole suite must not fall behind that again. */
  if (ratio > 1)
    least_ratio = 1 + RATIO_KEPT * (ratio - 1);
  double start_ratios[] = {ratio_of(found->start.fought), ratio_of(mine->all->best_start.fought)};
  for (size_t i = 0; i < COUNT_OF(start_ratios); i++)
    if (ratio >= start_ratios[i])
      least_ratio = GREATER(least_ratio, start_ratios[i]);
  shrink_to(mine, found, least_ratio);
}

/* They are shrunk as copies, since the line of progress reads the hunt's own. */
void shrink_finds(hunt *all) {
  find copies[MOST_FINDS];
  size_t count = all->find_count;
  for (size_t i = 0; i < count; i++)
    copies[i] = find_copy(&all->finds[i]);
  progress_begin(all, "shrinking", count * work_for_each(all));
  run_tasks(all, count, shrink_find, copies);
  choose_finds(all, copies, count);
  for (size_t i = 0; i < count; i++)
    find_free(&copies[i]);
}

/* B is stopped as soon as it has lost by enough, which keeps the trials cheap. */
static void make_miniature(hunter *mine, size_t index, void *context) {
  const find *original = &mine->all->finds[index];
  find *miniature = (find *)context + index;
  *miniature = find_new(&original->instance, original->start);
  try_find(mine, miniature, LEAST_ORIGINAL_RATIO * GREATER(original->fought.nodes[RIVAL_A], 1), 0);
  if (has_ratio(miniature->fought))
    shrink_to(mine, miniature, MINIATURE_RATIO);
  miniature->original = original;
}

void add_miniatures(hunt *all) {
  find miniatures[MOST_MINIATURES] = {0};
  size_t count = 0;
  while (count < LESSER(all->find_count, MOST_MINIATURES) &&
         ratio_of(all->finds[count].fought) >= LEAST_ORIGINAL_RATIO)
    count++;
  progress_begin(all, "making miniatures", count * work_for_each(all));
  run_tasks(all, count, make_miniature, miniatures);
  for (size_t i = 0; i < count; i++) {
    if (has_ratio(miniatures[i].fought))
      keep_find(all, &miniatures[i]);
    find_free(&miniatures[i]);
  }
}

void shrink_dispute(hunt *all) {
  find disputed = find_copy(&all->dispute.found);
  progress_begin(all, "shrinking a disagreement", work_for_each(all));
  all->seeks_disputes = true;
  run_tasks(all, 1, shrink_find, &disputed);
  find_replace(&all->dispute.found, &disputed);
}
