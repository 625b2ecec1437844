#include "check/shrink.h"

#include "check/cuts.h"
#include "check/effort.h"
#include "check/judge_rules.h"
#include "generate/judge.h"
#include "util/interrupt.h"
#include "util/memory.h"
#include "util/units.h"

#include <string.h>

/* A program that is stuck on a tiny file shows it well before the limit. */
static const uint64_t STUCK_NS = 300000000;
enum { PATIENCE_GROWTH = 4 };

typedef struct {
  solution *tested;
  uint64_t deadline_ns;
  shrinking so_far;
  size_t case_at_hand; /* whose grids are being cut */
} shrinker;

static const case_file *cases_of(const shrinker *work) {
  return &work->so_far.smallest.cases;
}

static bool may_go_on(shrinker *work) {
  work->so_far.out_of_time = monotonic_ns() > work->deadline_ns;
  return !work->so_far.out_of_time && !interrupt_signal();
}

/* Takes over the cases, and keeps them if they fail alike. */
static bool try_cases(shrinker *work, case_file cases) {
  trial next = trial_run(work->tested, cases);
  work->so_far.run_count++;
  bool still_fails = trials_alike(&next, &work->so_far.smallest);
  trial_free(still_fails ? &work->so_far.smallest : &next);
  if (still_fails)
    work->so_far.smallest = next;
  return still_fails;
}

/* The cases from `first` up to `end` make way for `instead`, or for nothing if that is NULL. */
static bool try_replacing(shrinker *work, size_t first, size_t end, const tb_instance *instead) {
  const case_file *cases = cases_of(work);
  if (!instead && end - first == cases->count)
    return false;
  case_file edited = {0};
  case_file_add_range(&edited, cases, 0, first);
  if (instead)
    case_file_add(&edited, instead, reference_answer(instead));
  case_file_add_range(&edited, cases, end, cases->count);
  return try_cases(work, edited);
}

static bool try_only(shrinker *work, size_t first, size_t end) {
  if (end - first == cases_of(work)->count || !may_go_on(work))
    return false;
  case_file some = {0};
  case_file_add_range(&some, cases_of(work), first, end);
  return try_cases(work, some);
}

static bool drop_cases(shrinker *work) {
  size_t count_before = cases_of(work)->count;
  for (cut_run run = {0}; next_run(&run, cases_of(work)->count) && may_go_on(work);)
    run.is_cut = try_replacing(work, run.first, run.end, NULL);
  return cases_of(work)->count < count_before;
}

static cut_ruling try_cut(const tb_instance *smaller, void *context) {
  shrinker *work = context;
  fault ignored;
  if (!may_go_on(work))
    return CUT_NO_MORE;
  bool is_kept = judge_allows(smaller, &ignored) &&
                 try_replacing(work, work->case_at_hand, work->case_at_hand + 1, smaller);
  return is_kept ? CUT_KEPT : CUT_REFUSED;
}

/* Cuts the grids that the input shows. */
static bool shrink_case(shrinker *work, size_t index) {
  const tb_instance *instance = &cases_of(work)->instances[index];
  work->case_at_hand = index;
  return cut_case(instance, judge_of(instance->problem)->fixed_piece ? cut_board : cut_two_grids, try_cut,
                  work);
}

/* Goes on until no one case, row, column or cell can be spared. */
static void shrink_fully(shrinker *work) {
  size_t wrong = work->so_far.smallest.first_wrong;
  if (work->so_far.smallest.end == TRIAL_WRONG && !try_only(work, wrong, wrong + 1))
    try_only(work, 0, wrong + 1);
  for (bool shrank = true; shrank;) {
    shrank = drop_cases(work);
    for (int index = (int)cases_of(work)->count - 1; index >= 0; index--)
      shrank |= shrink_case(work, index);
  }
}

/* Shrinks under a short time limit, and keeps the result only if it fails under the real one too. */
static bool shrink_hurried(shrinker *work, uint64_t time_ns) {
  solution hurried = *work->tested;
  hurried.time_ns = LESSER(hurried.time_ns, time_ns);
  shrinker quick = {.tested = &hurried,
                    .deadline_ns = work->deadline_ns,
                    .so_far = {.smallest = {.end = work->so_far.smallest.end}}};
  case_file_add_range(&quick.so_far.smallest.cases, cases_of(work), 0, cases_of(work)->count);
  shrink_fully(&quick);
  work->so_far.run_count += quick.so_far.run_count;
  work->so_far.out_of_time = quick.so_far.out_of_time;
  bool is_kept = try_cases(work, quick.so_far.smallest.cases);
  quick.so_far.smallest.cases = (case_file){0};
  trial_free(&quick.so_far.smallest);
  return is_kept;
}

/* A program that is slow to start misses too short a limit on any input, and then gets a longer one. */
static void shrink_stuck(shrinker *work) {
  uint64_t time_ns = STUCK_NS;
  while (!shrink_hurried(work, time_ns) && time_ns < work->tested->time_ns && may_go_on(work))
    time_ns *= PATIENCE_GROWTH;
}

/* Real work is only halved. Cutting finer would end at a file just on the limit, which proves nothing. */
static void shrink_costly(shrinker *work) {
  while (!effort_is_slight(cases_of(work))) {
    size_t count = cases_of(work)->count;
    if (count == 1 || !(try_only(work, count / 2, count) || try_only(work, 0, count / 2)))
      return;
  }
  if (work->so_far.smallest.end == TRIAL_TOO_SLOW)
    shrink_stuck(work);
  else
    shrink_fully(work);
}

static bool happens_again(shrinker *work) {
  const trial *known = &work->so_far.smallest;
  trial again = trial_run_range(work->tested, &known->cases, 0, known->cases.count);
  work->so_far.run_count++;
  bool is_same = trials_alike(&again, known) &&
                 (known->end != TRIAL_WRONG ||
                  !memcmp(again.given, known->given, known->cases.count * sizeof *known->given));
  trial_free(&again);
  return is_same;
}

shrinking shrink(solution *tested, trial failure, uint64_t budget_ns) {
  shrinker work = {.tested = tested,
                   .deadline_ns = monotonic_ns() + budget_ns,
                   .so_far = {.smallest = failure, .is_steady = true}};
  if (failure.end == TRIAL_TOO_SLOW || failure.end == TRIAL_TOO_LARGE) {
    shrink_costly(&work);
  } else {
    shrink_fully(&work);
    work.so_far.is_steady = happens_again(&work);
  }
  return work.so_far;
}
