/* The first stage: how the two strategies do on the suite's own instances. */
#include "check/draft.h"
#include "hunt/progress.h"
#include "hunt/trials.h"
#include "util/interrupt.h"
#include "util/memory.h"

#include <stdlib.h>

/* The best few that stopped B get a longer run, so that the ratio to beat is known. */
enum { SECOND_LOOKS = 8, SECOND_CEILING = 20 * USUAL_CEILING };

typedef struct {
  hunt_start *starts;
  size_t count;
  find best_so_far; /* for an interrupt to keep */
  size_t *indexes;  /* of the chosen starts */
  find *chosen;
  bool has_failed;
  fault failure;
} surveyor;

static bool build_start(surveyor *work, hunt_start start, find *built) {
  tb_instance instance;
  fault why;
  if (!entry_build(start.family, start.index, &instance, &why)) {
#pragma omp critical(hunt_survey)
    if (!work->has_failed && !interrupt_signal()) {
      work->has_failed = true;
      work->failure = why;
    }
    return false;
  }
  *built = (find){.instance = bare_copy(&instance), .start = start};
  tb_instance_free(&instance);
  return true;
}

/* A large suite gets shorter runs, so that trying it costs no more than a usual climb. */
static uint64_t first_ceiling(const suite_entry *family, size_t start_count) {
  uint64_t share = GREATER(USUAL_WORK / RIVALS / start_count, LOWEST_CEILING);
  uint64_t ceiling = LESSER(share, USUAL_CEILING);
  return family->limits.nodes ? LESSER(family->limits.nodes, ceiling) : ceiling;
}

static void measure_start(hunter *mine, size_t index, void *context) {
  surveyor *work = context;
  find tried;
  if (!build_start(work, work->starts[index], &tried))
    return;
  try_find(mine, &tried, first_ceiling(tried.start.family, work->count), 0);
  work->starts[index].fought = tried.start.fought = tried.fought;
#pragma omp critical(hunt_survey)
  if (ratio_of(tried.fought) > ratio_of(work->best_so_far.fought))
    find_replace(&work->best_so_far, &tried);
  find_free(&tried);
  progress_add(mine->all, 1);
}

/* It is run again, since the survey keeps no answers or witnesses. */
static void take_start(hunter *mine, size_t index, void *context) {
  surveyor *work = context;
  hunt_start *start = &work->starts[work->indexes[index]];
  find *taken = &work->chosen[index];
  if (!build_start(work, *start, taken))
    return;
  bool looks_again = start->fought.end == DUEL_BOUNDED && index < SECOND_LOOKS;
  if (start->fought.end == DUEL_TOO_HARD)
    taken->fought = start->fought;
  else
    try_find(mine, taken, looks_again ? SECOND_CEILING : USUAL_CEILING, 0);
  if (has_ratio(taken->fought))
    *start = (hunt_start){start->family, start->index, taken->fought};
  taken->start = *start;
}

static void list_starts(const hunt *all, surveyor *work) {
  const suite *loaded = &all->loaded;
  problem_set problems = all->rivals[RIVAL_A]->problems & all->rivals[RIVAL_B]->problems;
  for (const suite_entry *family = loaded->entries; family < loaded->entries + loaded->entry_count; family++)
    for (size_t i = 0; problem_is_in(family->problem, problems) && i < family->instance_count; i++)
      *APPEND(work->starts, work->count) = (hunt_start){.family = family, .index = i};
}

static void sum_up(hunt *all, const surveyor *work) {
  bool has_bound = false;
  for (const hunt_start *each = work->starts; each < work->starts + work->count; each++) {
    if (ratio_of(each->fought) > ratio_of(all->best_start.fought))
      all->best_start = *each;
    has_bound |= each->fought.end == DUEL_BOUNDED;
    all->unmeasured_starts += !has_ratio(each->fought);
  }
  all->start_count = work->count;
  if (has_bound) /* any such start may be the best */
    all->best_start.fought.end = DUEL_BOUNDED;
}

static void put_best_first(find *starts, size_t count) {
  for (size_t i = 1; i < count; i++)
    if (ratio_of(starts[i].fought) > ratio_of(starts[0].fought)) {
      find best = starts[i];
      starts[i] = starts[0];
      starts[0] = best;
    }
}

bool survey(hunt *all, find *starts, size_t most, size_t *count, fault *why) {
  surveyor work = {.chosen = starts, .indexes = NEW(size_t, most)};
  list_starts(all, &work);
  progress_begin(all, "trying the suite", work.count);
  run_tasks(all, work.count, measure_start, &work);
  *count = choose_varied(work.starts, work.count, most, work.indexes);
  run_tasks(all, *count, take_start, &work);
  put_best_first(starts, *count);
  sum_up(all, &work);
  if (interrupt_signal())
    choose_finds(all, &work.best_so_far, 1);
  else
    choose_finds(all, starts, *count);
  find_free(&work.best_so_far);
  free(work.indexes);
  free(work.starts);
  if (work.count == 0)
    return FAIL(why, "the suite has no instance of a problem that both strategies solve");
  return !work.has_failed || FAIL(why, "%s", work.failure.message);
}
