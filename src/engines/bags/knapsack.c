#include "engines/bags/knapsack.h"

#include "runtime/heap.h"

#include <string.h>

enum {
  MOST_BYTES = 32 << 20, /* of the table, and of a queue */
  FIRST_CAPACITY = 256,
  WORK_A_CHOICE = 40,
};

static bool may_take(tb_task *task, uint64_t bytes) {
  return bytes <= MOST_BYTES && tb_fits_share(task->run, bytes, tb_task_bytes(task));
}

/* The table. */

static int64_t cells_of_all(const bag_stock *stock) {
  int64_t cells = 0;
  for (const bag_kind *kind = stock->kinds; kind < stock->kinds + stock->kind_count; kind++)
    cells += (int64_t)kind->most * kind->size;
  return cells;
}

static bag_knapsack measure(const bag_stock *stock) {
  int32_t cells = stock->task->cover->cell_count;
  if (cells_of_all(stock) > cells)
    return (bag_knapsack){.stock = stock, .cells = cells, .columns = cells + 1};
  return (bag_knapsack){.stock = stock, .cells = (int32_t)cells_of_all(stock), .columns = 1};
}

static int64_t *row_of(const bag_knapsack *knapsack, int32_t kind) {
  return knapsack->most_worth + (size_t)kind * (size_t)knapsack->columns;
}

static int64_t most_worth(const bag_knapsack *knapsack, int32_t first_kind, int32_t cells) {
  return row_of(knapsack, first_kind)[knapsack->columns > 1 ? cells : 0];
}

/* Batches of 1, 2, 4 and so on give every number of copies. */
static void add_kind(const bag_knapsack *knapsack, const bag_kind *kind, int64_t *row) {
  if (knapsack->columns == 1) {
    *row += (int64_t)kind->most * kind->worth;
    return;
  }
  for (int32_t batch = 1, left = kind->most; left > 0; left -= batch, batch *= 2) {
    int32_t size = TB_MIN(batch, left) * kind->size;
    int64_t worth = (int64_t)TB_MIN(batch, left) * kind->worth;
    for (int32_t cells = knapsack->cells; cells >= size; cells--)
      row[cells] = TB_MAX(row[cells], row[cells - size] + worth);
    tb_task_spend(knapsack->stock->task, (uint64_t)knapsack->cells);
  }
}

uint64_t tb_knapsack_work(const bag_stock *stock) {
  uint64_t batches = 0;
  for (int32_t k = 0; k < stock->kind_count; k++)
    batches += (uint64_t)tb_bit_length((uint64_t)stock->kinds[k].most);
  return batches * (uint64_t)measure(stock).columns;
}

void tb_knapsack_open(bag_knapsack *knapsack, const bag_stock *stock) {
  *knapsack = measure(stock);
  size_t rows = (size_t)stock->kind_count + 1, row_bytes = (size_t)knapsack->columns * sizeof(int64_t);
  if (may_take(stock->task, rows * row_bytes))
    knapsack->most_worth = tb_try_alloc(stock->task->run, rows, row_bytes);
  if (!knapsack->most_worth)
    return;
  for (int32_t k = stock->kind_count - 1; k >= 0; k--) {
    memcpy(row_of(knapsack, k), row_of(knapsack, k + 1), row_bytes);
    add_kind(knapsack, &stock->kinds[k], row_of(knapsack, k));
  }
}

/* The queue. */

/* The copies of one more kind, after those that its parent has settled. */
typedef struct bag_choice {
  int64_t reach; /* no bag that it leads to is worth more */
  int32_t parent, copies;
  int32_t settled; /* kinds */
  int32_t cells_left;
} bag_choice;

/* In a tie the later goes first, so that the search dives to a bag. */
static bool goes_before(const bag_queue *queue, int32_t a, int32_t b) {
  int64_t lead = queue->choices[a].reach - queue->choices[b].reach;
  return lead != 0 ? lead > 0 : a > b;
}

static void push(bag_queue *queue, bag_choice choice) {
  int32_t added = queue->choice_count++, place = queue->heap_count++;
  queue->choices[added] = choice;
  for (; place > 0 && goes_before(queue, added, queue->heap[(place - 1) / 2]); place = (place - 1) / 2)
    queue->heap[place] = queue->heap[(place - 1) / 2];
  queue->heap[place] = added;
}

static int32_t pop(bag_queue *queue) {
  int32_t *heap = queue->heap;
  int32_t first = heap[0], last = heap[--queue->heap_count], place = 0;
  for (int32_t child = 1; child < queue->heap_count; child = 2 * place + 1) {
    if (child + 1 < queue->heap_count && goes_before(queue, heap[child + 1], heap[child]))
      child++;
    if (goes_before(queue, last, heap[child]))
      break;
    heap[place] = heap[child];
    place = child;
  }
  heap[place] = last;
  return first;
}

/* The choices and the heap share a block. */
static bool make_room(bag_queue *queue, int32_t more) {
  if (queue->choice_count + more <= queue->capacity)
    return true;
  tb_task *task = queue->knapsack->stock->task;
  int32_t capacity = TB_MAX(2 * queue->capacity, queue->choice_count + more);
  size_t bytes = (size_t)capacity * (sizeof(bag_choice) + sizeof(int32_t));
  bag_choice *choices = may_take(task, bytes) ? tb_try_alloc(task->run, 1, bytes) : NULL;
  if (!choices)
    return false;
  int32_t *heap = (int32_t *)(choices + capacity);
  if (queue->choices) {
    memcpy(choices, queue->choices, (size_t)queue->choice_count * sizeof *choices);
    memcpy(heap, queue->heap, (size_t)queue->heap_count * sizeof *heap);
  }
  tb_free(task->run, queue->choices);
  queue->choices = choices;
  queue->heap = heap;
  queue->capacity = capacity;
  return true;
}

bool tb_bag_queue_start(bag_queue *queue, const bag_knapsack *knapsack, int32_t cells) {
  queue->knapsack = knapsack;
  queue->choice_count = queue->heap_count = 0;
  if (!queue->bag)
    queue->bag = tb_bag_new(knapsack->stock, NULL);
  if (!queue->bag || !make_room(queue, FIRST_CAPACITY))
    return false;
  cells = TB_MIN(cells, knapsack->cells);
  push(queue, (bag_choice){.reach = most_worth(knapsack, 0, cells), .cells_left = cells});
  return true;
}

static void gather_bag(bag_queue *queue, const bag_choice *choice) {
  const bag_stock *stock = queue->knapsack->stock;
  memset(queue->bag->copies, 0, (size_t)stock->kind_count * sizeof(int32_t));
  for (; choice->settled > 0; choice = &queue->choices[choice->parent])
    queue->bag->copies[choice->settled - 1] = choice->copies;
  tb_bag_add_up(stock, queue->bag);
}

/* Of bags that tie, those with fewer large pieces come first, as they are likelier to fit. */
static void settle_next_kind(bag_queue *queue, int32_t parent, int64_t to_beat) {
  const bag_choice from = queue->choices[parent];
  const bag_stock *stock = queue->knapsack->stock;
  const bag_kind *kind = &stock->kinds[from.settled];
  int32_t most = TB_MIN(kind->most, from.cells_left / kind->size);
  for (int32_t copies = most; copies >= 0; copies--) {
    bag_choice choice = {.parent = parent,
                         .copies = copies,
                         .settled = from.settled + 1,
                         .cells_left = from.cells_left - copies * kind->size};
    int64_t worth = queue->bag->worth + (int64_t)copies * kind->worth;
    choice.reach = worth + most_worth(queue->knapsack, choice.settled, choice.cells_left);
    if (choice.reach > to_beat)
      push(queue, choice);
  }
  stock->task->work += WORK_A_CHOICE * (uint64_t)most;
}

bag_progress tb_bag_queue_step(bag_queue *queue, int64_t to_beat, const tb_bag *misfits) {
  const bag_stock *stock = queue->knapsack->stock;
  if (tb_bag_queue_bound(queue) <= to_beat)
    return BAG_NONE;
  int32_t settled = queue->choices[queue->heap[0]].settled;
  bool is_whole = settled == stock->kind_count;
  if (!is_whole && !make_room(queue, stock->kinds[settled].most + 1))
    return BAG_NONE;
  uint64_t before = stock->task->work;
  int32_t choice = pop(queue);
  gather_bag(queue, &queue->choices[choice]);
  bool adds_nothing = !is_whole && queue->choices[choice].copies == 0;
  bool may_fit = adds_nothing || !tb_bag_holds_one_of(stock, queue->bag, misfits);
  if (may_fit && !is_whole)
    settle_next_kind(queue, choice, to_beat);
  stock->task->work += WORK_A_CHOICE;
  tb_checkpoint(stock->task->run, stock->task->work - before);
  return may_fit && is_whole ? BAG_FOUND : BAG_UNDER_WAY;
}

int64_t tb_bag_queue_bound(const bag_queue *queue) {
  return queue->heap_count > 0 ? queue->choices[queue->heap[0]].reach : 0;
}
