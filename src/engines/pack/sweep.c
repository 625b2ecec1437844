#include "engines/pack/sweep.h"

#include "engines/pack/jobs.h"
#include "engines/pack/worker.h"
#include "runtime/cpu.h"
#include "runtime/team.h"
#include <string.h>

enum {
  STATES_A_SHARD = 1024, /* fewer share out more steps, but threads must wait for each other at each */
  MOST_WORKERS = 16,     /* the queues grow with the square of their number */
  MOST_LINKS = 1 << 30,
  LEAST_BEAM_WITHOUT_LINKS = 1 << 15, /* a narrower proof too often finds a packing */
  LINKS_A_CHARGE = 1 << 16,
  STEPS_A_COLLECTION = 16, /* room for the links of N steps: more saves time, and takes memory */
  NOISE_PARTS = 256,       /* noise is 1/N of a unit: enough to break ties, and no more */
};

/* The test for dominance runs while it has credit, and each state compared takes one. */
enum {
  LEAST_DOMINANCE_BEAM = 256, /* a narrower beam holds too few pairs to repay the test */
  CREDIT_A_DROP = 6,          /* it goes on while it drops a sixth: more saves states, and takes time */
  STATES_A_CREDIT = 16,       /* once it has stopped, it is tried again on one state in N */
  MOST_CREDIT_A_STATE = 4,    /* more would outlast a longer lull, and be slower to notice the end */
};

typedef struct pack_sweep {
  pack_board *board;
  pack_arena arena;
  pack_task task;
  bool proves, keeps_links;
  int32_t *chosen;
  int32_t beam, link_room;
  int32_t least_given_up;
  int64_t credit;
  pack_outcome outcome;
} pack_sweep;

static int32_t last_step(const pack_task *task) {
  int32_t last = 0;
  for (int32_t l = 0; l < task->worker_count; l++)
    last = TB_MAX(last, task->workers[l].last_step);
  return last;
}

/* A worker's queues from this step on. */
static pack_queue *queues_from(const pack_task *task, int32_t worker, int32_t step) {
  return tb_pack_queue(task, &task->workers[worker], step, 0);
}

/* Runs a statement with `queue` at each queue of a step, and `maker` the number of its worker. */
#define FOR_EACH_QUEUE(task, step)                                                                           \
  for (int32_t maker = 0; maker < (task)->worker_count; maker++)                                             \
    for (pack_queue *queue = queues_from(task, maker, step); queue < queues_from(task, maker, (step) + 1);   \
         queue++)

/* Marks the link of each waiting state with 1, or moves it to the place that `places` then gives. */
static void visit_waiting(const pack_task *task, int32_t *places, bool move) {
  for (int32_t s = task->step, last = last_step(task); s <= last; s++)
    FOR_EACH_QUEUE (task, s)
      for (pack_chunk *chunk = queue->chunks; chunk; chunk = chunk->next) {
        for (int64_t i = 0; i < chunk->count; i++) {
          int32_t *link = &tb_pack_state_at(task, chunk, i)->last.parent;
          if (move)
            *link = places[*link];
          else
            places[*link] = 1;
        }
        tb_pack_spend(task->order->arena.board, WORK_WAITING_STATE * (uint64_t)chunk->count);
      }
}

/* Drops the links that lead to no waiting state. Link 0 is the empty packing, and parents come first. */
static bool collect_links(pack_sweep *pass) {
  pack_task *task = &pass->task;
  int32_t *places = tb_try_alloc(pass->board->run, (size_t)task->first_link, sizeof *places);
  if (!places)
    return false;
  visit_waiting(task, places, false);
  for (int32_t i = task->first_link - 1; i > 0; i--)
    if (places[i])
      places[task->links[i].parent] = 1;
  places[0] = 0;
  int32_t kept = 1;
  for (int32_t i = 1; i < task->first_link; i++) {
    if (places[i]) {
      task->links[kept] = (pack_link){places[task->links[i].parent], task->links[i].rank};
      places[i] = kept++;
    }
    if (i % LINKS_A_CHARGE == 0)
      tb_pack_spend(pass->board, (uint64_t)WORK_LINK * LINKS_A_CHARGE);
  }
  visit_waiting(task, places, true);
  task->first_link = kept;
  tb_free(pass->board->run, places);
  return true;
}

static bool reserve_links(pack_sweep *pass, int32_t needed) {
  pack_task *task = &pass->task;
  if (task->first_link + needed <= pass->link_room)
    return true;
  if (task->links) {
    bool collected = collect_links(pass);
    if (!collected)
      return false;
  }
  int64_t room = 2 * (int64_t)task->first_link + STEPS_A_COLLECTION * (int64_t)needed + 1024;
  if (room <= pass->link_room)
    return true;
  room += room / 2;
  pack_link *links = room > MOST_LINKS ? NULL : tb_try_alloc(pass->board->run, (size_t)room, sizeof *links);
  if (!links)
    return false;
  if (task->links)
    memcpy(links, task->links, (size_t)task->first_link * sizeof *links);
  tb_free(pass->board->run, task->links);
  task->links = links;
  pass->link_room = (int32_t)room;
  return true;
}

static void run_shard(void *subject, size_t shard, int32_t thread) {
  (void)thread;
  const pack_task *task = subject;
  tb_pack_select(task, &task->workers[shard], (int32_t)shard);
  if (!task->workers[shard].failed)
    tb_pack_expand(task, &task->workers[shard], (int32_t)shard);
}

/* A state that was not followed may have led to a packing, so its loss caps what the sweep proves. The two
 * bounds are on any such packing, and on one that the sweep is out for. */
static void give_up(pack_sweep *pass, int32_t loss, int32_t least_loss, int32_t halved_loss) {
  if (least_loss > pass->task.slack)
    return;
  pass->least_given_up = TB_MIN(pass->least_given_up, loss);
  pass->outcome.least_loss = TB_MIN(pass->outcome.least_loss, least_loss);
  pass->outcome.halved_loss = TB_MIN(pass->outcome.halved_loss, halved_loss);
}

/* States were withheld for their total, or in a first half for losing over half the cutoff. */
static void give_up_withheld(pack_sweep *pass, int32_t loss) {
  const pack_task *task = &pass->task;
  int32_t ahead = task->order->steps[task->step + 1].suffix_bound;
  int32_t least_total = task->cutoff + 1;
  if (task->step <= task->middle)
    least_total = TB_MIN(least_total, task->cutoff / 2 + 1 + ahead);
  int32_t implied = tb_pack_implied_loss(task, task->step + 1, loss);
  give_up(pass, loss, TB_MAX(loss + ahead, least_total), TB_MAX(implied, task->cutoff + 1));
}

static void tally_shard(pack_sweep *pass, pack_worker *worker) {
  pack_task *task = &pass->task;
  const pack_step *step = &task->order->steps[task->step];
  int32_t dropped = worker->least_dropped;
  if (dropped != INT32_MAX)
    give_up(pass, dropped, dropped + step->suffix_bound, tb_pack_implied_loss(task, task->step, dropped));
  if (worker->least_withheld != INT32_MAX)
    give_up_withheld(pass, worker->least_withheld);
  pass->credit +=
      CREDIT_A_DROP * (int64_t)worker->dominated - worker->compared + worker->kept / STATES_A_CREDIT;
  pass->outcome.out_of_memory |= worker->failed;
  tb_pack_count_cuts(pass->board, worker->prunes, worker->merges);
  worker->prunes = worker->merges = 0;
  tb_pack_visit(pass->board, (uint64_t)worker->kept);
  uint64_t work_a_state = WORK_STATE + (uint64_t)(WORK_STATE_WORD + step->groups) * task->order->words;
  tb_pack_spend(pass->board, work_a_state * worker->kept + WORK_DOMINANCE * (uint64_t)worker->compared);
}

static void recycle(pack_worker *worker, pack_queue *queue) {
  while (queue->chunks) {
    pack_chunk *chunk = queue->chunks;
    queue->chunks = chunk->next;
    chunk->next = worker->spare_chunks;
    worker->spare_chunks = chunk;
  }
}

static void take_step(pack_sweep *pass) {
  pack_task *task = &pass->task;
  int64_t waiting = 0;
  FOR_EACH_QUEUE (task, task->step)
    waiting += queue->count;
  if (waiting == 0)
    return;
  task->shards = (int32_t)TB_MIN(TB_MAX(waiting / STATES_A_SHARD, 1), task->worker_count);
  task->beam = (int32_t)TB_MIN(pass->beam / task->shards, waiting);
  pass->outcome.out_of_memory = waiting > MOST_LINKS / 8;
  if (!pass->outcome.out_of_memory && pass->keeps_links)
    pass->outcome.out_of_memory = !reserve_links(pass, task->shards * task->beam);
  if (pass->outcome.out_of_memory)
    return;
  pass->credit = TB_MIN(pass->credit, MOST_CREDIT_A_STATE * waiting);
  task->dominance = pass->beam >= LEAST_DOMINANCE_BEAM && pass->credit >= 0;
  tb_share(pass->board->run, (tb_loop){.body = run_shard,
                                       .subject = task,
                                       .count = (size_t)task->shards,
                                       .threads = task->worker_count,
                                       .grain = 1});
  for (int32_t shard = 0; shard < task->shards; shard++)
    tally_shard(pass, &task->workers[shard]);
  if (pass->keeps_links)
    task->first_link += (task->shards - 1) * task->beam + task->workers[task->shards - 1].links_used;
  FOR_EACH_QUEUE (task, task->step)
    recycle(&task->workers[maker], queue);
  if (pass->proves)
    task->cutoff = TB_MIN(task->cutoff, pass->outcome.halved_loss - 1);
}

static int32_t final_loss(const pack_sweep_order *order, const pack_state *state) {
  int32_t loss = state->loss;
  for (int32_t cap = 0; cap < order->prices->sets->cap_count; cap++) {
    const pack_counter *counter = &order->counters[cap];
    int32_t unused = (int32_t)((state->key[counter->word] & counter->mask) / counter->one);
    loss += unused * order->prices->cap_prices[cap];
  }
  return loss;
}

static void adopt_best(pack_sweep *pass) {
  const pack_task *task = &pass->task;
  const pack_sweep_order *order = task->order;
  const pack_state *best = NULL;
  int32_t best_loss = task->slack + 1, count = 0;
  FOR_EACH_QUEUE (task, order->step_count)
    for (pack_chunk *chunk = queue->chunks; chunk; chunk = chunk->next)
      for (int64_t i = 0; i < chunk->count; i++) {
        const pack_state *state = tb_pack_state_at(task, chunk, i);
        int32_t loss = final_loss(order, state);
        best = loss < best_loss ? state : best;
        best_loss = TB_MIN(best_loss, loss);
      }
  pass->outcome.exact = pass->outcome.least_loss > task->slack;
  pass->outcome.best_loss = best_loss;
  pass->outcome.least_loss = TB_MIN(pass->outcome.least_loss, best_loss);
  pass->outcome.halved_loss = TB_MIN(pass->outcome.halved_loss, best_loss);
  if (!best || !pass->keeps_links)
    return;
  bool is_fragment = order->prices->is_fragment;
  int32_t *placements = is_fragment ? pass->chosen : PACK_TAKE(&pass->arena, int32_t, order->step_count);
  if (best->last.rank != PACK_NONE)
    placements[count++] = order->placement_at[best->last.rank];
  for (int32_t link = best->last.parent; link != 0; link = task->links[link].parent)
    placements[count++] = order->placement_at[task->links[link].rank];
  pass->outcome.chosen_count = count;
  if (!is_fragment)
    tb_pack_adopt(order->prices->sets, placements, count);
}

/* Loss never falls, so before any step a packing has lost as much as some state that waited there or later,
 * or as one that was given up. */
static void conclude(pack_sweep *pass, pack_sweep_order *order) {
  int32_t least = TB_MIN(pass->least_given_up, pass->task.slack + 1), whole = pass->outcome.least_loss;
  for (int32_t s = order->step_count; s >= 0; s--) {
    FOR_EACH_QUEUE (&pass->task, s)
      least = TB_MIN(least, queue->least_loss);
    order->steps[s].prefix_bound = TB_MAX(order->steps[s].prefix_bound, least);
    whole = TB_MAX(whole, order->steps[s].prefix_bound + order->steps[s].suffix_bound);
  }
  pass->outcome.least_loss = TB_MIN(whole, pass->task.slack + 1);
  pass->outcome.halved_loss = TB_MAX(pass->outcome.halved_loss, pass->outcome.least_loss);
}

static void open_workers(pack_sweep *pass) {
  pack_task *task = &pass->task;
  const pack_sweep_order *order = task->order;
  int32_t queues = (order->step_count + 1) * task->worker_count;
  task->workers = tb_pack_alloc(pass->board, (size_t)task->worker_count, sizeof *task->workers);
  for (int32_t l = 0; l < task->worker_count; l++) {
    pack_worker *worker = &task->workers[l];
    worker->run = pass->board->run;
    worker->slabs.board = pass->board;
    worker->queues = PACK_TAKE(&pass->arena, pack_queue, queues);
    worker->scratch = PACK_TAKE(&pass->arena, uint64_t, order->words + 8);
    for (int32_t q = 0; q < queues; q++)
      worker->queues[q].least_loss = INT32_MAX;
  }
  pack_state *root = tb_pack_enqueue(task, task->workers, 0, 0);
  if (!root)
    tb_pack_stop(pass->board, TB_MEMORY_LIMIT);
  task->workers->queues->least_loss = 0;
  root->last.rank = PACK_NONE;
  memset(root->key, 0xff, (size_t)order->words * sizeof *root->key);
  const pack_set_packing *sets = order->prices->sets;
  for (int32_t cap = 0; cap < sets->cap_count; cap++)
    root->key[order->counters[cap].word] += order->counters[cap].one * (uint64_t)sets->caps[cap];
}

static void close_workers(pack_sweep *pass) {
  tb_run *run = pass->board->run;
  for (int32_t l = 0; l < pass->task.worker_count; l++) {
    pack_worker *worker = &pass->task.workers[l];
    tb_pack_release(&worker->slabs);
    tb_free(run, worker->entries);
    tb_free(run, worker->slots);
  }
  tb_free(run, pass->task.workers);
  tb_free(run, pass->task.links);
  tb_pack_release(&pass->arena);
}

static pack_outcome sweep_once(pack_sweep_order *order, pack_sweep_request request, bool keeps_links) {
  int32_t beam = request.beam, slack = request.slack;
  const pack_prices *prices = order->prices;
  pack_board *board = prices->sets->board;
  int32_t threads = TB_MIN(board->job ? board->job->threads : board->run->threads, MOST_WORKERS);
  pack_sweep pass = {.board = board,
                     .arena = {.board = board},
                     .proves = request.proves,
                     .keeps_links = keeps_links,
                     .chosen = request.chosen,
                     .beam = beam,
                     .least_given_up = INT32_MAX};
  pass.outcome.least_loss = pass.outcome.halved_loss = slack + 1;
  pass.task =
      (pack_task){.order = order,
                  .worker_count = TB_MIN(threads, TB_MAX(beam / STATES_A_SHARD, 1)),
                  .slack = slack,
                  .cutoff = request.proves ? TB_MIN(request.cutoff, slack) : slack,
                  .middle = request.halves ? order->middle : -1,
                  .noise = request.proves ? 0 : 1 + prices->unit / NOISE_PARTS,
                  .salt = (uint32_t)tb_random(&board->random),
                  .state_words = (int32_t)(sizeof(pack_state) / 8) + order->words + order->counter_words,
                  .chunk_states = TB_MIN(TB_MAX(beam / 4, 8), PACK_MOST_CHUNK_STATES),
                  .first_link = 1};
  open_workers(&pass);
  pack_task *task = &pass.task;
  while (task->step < order->step_count && task->step <= last_step(task) && !pass.outcome.out_of_memory) {
    take_step(&pass);
    task->step++;
  }
  if (tb_stopped(board->run))
    tb_pack_stop(board, TB_TIMEOUT);
  if (!pass.outcome.out_of_memory) {
    adopt_best(&pass);
    conclude(&pass, order);
  }
  close_workers(&pass);
  return pass.outcome;
}

/* Links take half of the memory, and a wide proof seldom needs them. If it does, the same sweep is made
 * again. */
pack_outcome tb_pack_sweep(pack_sweep_order *order, pack_sweep_request request) {
  if (order->prices->is_fragment)
    return sweep_once(order, request, request.chosen != NULL);
  if (request.proves && request.beam >= LEAST_BEAM_WITHOUT_LINKS) {
    pack_outcome outcome = sweep_once(order, request, false);
    if (outcome.out_of_memory || outcome.best_loss > request.slack)
      return outcome;
  }
  return sweep_once(order, request, true);
}
