#include "engines/bitslice/search.h"

#include "cover/report.h"
#include "runtime/heap.h"
#include "runtime/team.h"

#include <stdatomic.h>

enum {
  ROUND = 1 << 22,     /* the work of a walker between two looks at the limits */
  LONE_WORK = 1 << 20, /* a shorter search is not worth a thread's start */
};

tb_sliced_search *tb_sliced_search_new(tb_task *task, int32_t class_size) {
  enum { WORK_AN_ENTRY = 12, SCRATCH_AN_OPTION = 512 /* bytes in each walker */ };
  const tb_cover *cover = task->cover;
  tb_run *run = task->run;
  uint64_t bytes = tb_task_bytes(task);
  tb_keys *keys = tb_keys_new(cover, task->is_alone ? tb_memory_left(run) : bytes);
  if (!keys)
    return NULL;
  task->work += WORK_AN_ENTRY * (uint64_t)tb_lists_total(&keys->matrix.options);
  uint64_t room_for_walkers = bytes / SCRATCH_AN_OPTION / (uint64_t)(keys->matrix.options.count + 1);
  bool is_list = class_size == TB_FOR_A_LIST;
  int32_t most_walkers = is_list ? 1 : (int32_t)TB_MAX(TB_MIN(room_for_walkers, (uint64_t)run->threads), 1);
  tb_sliced_search *search = TB_NEW(run, tb_sliced_search, 1);
  *search = (tb_sliced_search){
      .task = task,
      .keys = keys,
      .walkers = TB_NEW(run, tb_walker, most_walkers),
      .walker_count = 1,
      .most_walkers = most_walkers,
      .class_size = class_size,
      .walker_bytes = bytes / (uint64_t)most_walkers,
      .witness = cover->whole || is_list ? NULL : TB_NEW(run, int32_t, tb_most_moves(cover))};
  tb_walker_init(search->walkers, keys, search->walker_bytes);
  search->walkers->never_merges = is_list;
  return search;
}

void tb_sliced_search_free(tb_sliced_search *search) {
  for (int32_t i = 0; i < search->walker_count; i++)
    tb_walker_free(&search->walkers[i]);
  tb_keys_free(search->keys);
  TB_FREE_ALL(search->task->run, search->walkers, search->witness, search);
}

void tb_sliced_open(tb_sliced_search *search, const tb_openings *openings) {
  while (search->walker_count > 1)
    tb_walker_free(&search->walkers[--search->walker_count]);
  search->openings = openings;
  tb_walker_open(search->walkers, openings);
}

tb_tilings tb_sliced_solutions(const tb_sliced_search *search, uint64_t limbs[2]) {
  unsigned __int128 sum = 0;
  for (int32_t i = 0; i < search->walker_count; i++)
    sum += search->walkers[i].slicer.totals.solutions;
  limbs[0] = (uint64_t)sum;
  limbs[1] = (uint64_t)(sum >> 64);
  tb_tilings tilings = {.limbs = limbs, .limb_count = 2};
  tb_trim(&tilings);
  return tilings;
}

static bool has_witness_to_give(const tb_sliced_search *search, const tb_walker *walker) {
  return search->witness && walker->slicer.solution_count > 0;
}

static tb_move move_of_witness(const void *subject, int32_t step) {
  const tb_sliced_search *search = subject;
  return search->keys->matrix.moves[search->witness[step]];
}

static void report_witness(tb_sliced_search *search, const tb_walker *walker) {
  const tb_keys *keys = search->keys;
  int32_t opening;
  int32_t length =
      tb_walker_path(walker, walker->slicer.solutions[0], search->openings, search->witness, &opening);
  tb_report_path(keys->cover, move_of_witness, search, length);
  tb_free(keys->cover->run, search->witness);
  search->witness = NULL;
}

static void report_findings(tb_sliced_search *search, const tb_walker *walker) {
  const tb_cover *cover = search->keys->cover;
  if (has_witness_to_give(search, walker))
    report_witness(search, walker);
  uint64_t limbs[2];
  if (!search->witness && !cover->whole)
    tb_report_classes(cover->run, tb_sliced_solutions(search, limbs), search->class_size);
}

void tb_sliced_account_for(tb_sliced_search *search, tb_walker *walker) {
  tb_run *run = search->task->run;
  tb_slicer_totals now = walker->slicer.totals, before = walker->accounted;
  walker->accounted = now;
  run->prunes += now.dead_ends - before.dead_ends;
  run->memo_hits += now.merged - before.merged;
  search->work += now.work - before.work;
  if (!tb_is_for_a_list(search) && tb_visit_many(run, now.nodes - before.nodes))
    report_findings(search, walker);
  tb_task_spend(search->task, now.work - before.work);
}

/* The first walker to finish its work ends the round, so that none waits for long. */
typedef struct {
  tb_sliced_search *search;
  uint64_t work;
  atomic_bool is_over;
} round_of_work;

static void walk(void *subject, size_t index, int32_t thread) {
  (void)thread;
  round_of_work *round = subject;
  tb_walker *walker = &round->search->walkers[index];
  if (!tb_walker_is_busy(walker))
    return;
  uint64_t until = walker->slicer.totals.work + round->work;
  while (!atomic_load_explicit(&round->is_over, memory_order_relaxed)) {
    tb_walker_step(walker);
    if (!tb_walker_is_busy(walker) || walker->slicer.totals.work >= until ||
        has_witness_to_give(round->search, walker))
      atomic_store_explicit(&round->is_over, true, memory_order_relaxed);
  }
}

static void share_out_work(tb_sliced_search *search) {
  tb_walker *walkers = search->walkers;
  while (search->work > LONE_WORK && search->walker_count < search->most_walkers)
    tb_walker_init(&walkers[search->walker_count++], search->keys, search->walker_bytes);
  int32_t count = search->walker_count;
  for (int32_t idle = 0; idle < count; idle++)
    for (int32_t step = 1; step < count && tb_walker_is_idle(&walkers[idle]); step++) {
      tb_walker *giver = &walkers[(idle + step) % count];
      if (tb_walker_is_busy(giver))
        tb_walker_share(giver, &walkers[idle]);
    }
}

static tb_outcome state_of(const tb_sliced_search *search) {
  tb_outcome outcome = TB_FINISHED;
  for (const tb_walker *walker = search->walkers; walker < search->walkers + search->walker_count; walker++) {
    if (walker->lacks_memory)
      return TB_GAVE_UP;
    if (tb_walker_is_busy(walker))
      outcome = TB_UNFINISHED;
  }
  return outcome;
}

tb_outcome tb_sliced_resume(tb_sliced_search *search, uint64_t until) {
  tb_task *task = search->task;
  while (task->work < until && state_of(search) == TB_UNFINISHED) {
    share_out_work(search);
    int32_t count = search->walker_count;
    round_of_work round = {.search = search,
                           .work = TB_MIN((until - task->work) / (uint64_t)count + 1, ROUND)};
    tb_share(
        task->run,
        (tb_loop){.body = walk, .subject = &round, .count = (size_t)count, .threads = count, .grain = 1});
    for (int32_t i = 0; i < count; i++)
      tb_sliced_account_for(search, &search->walkers[i]);
  }
  return state_of(search);
}

double tb_sliced_estimate(tb_sliced_search *search, const tb_openings *openings, size_t sample) {
  tb_sliced_open(search, openings);
  tb_walker *walker = search->walkers;
  tb_estimate estimate = tb_walker_begin_estimate(walker, sample);
  while (tb_walker_is_busy(walker)) {
    tb_walker_estimate(walker, &estimate);
    tb_sliced_account_for(search, walker);
  }
  tb_level_free(search->keys, &estimate.children);
  return estimate.nodes;
}
