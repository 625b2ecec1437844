#include "engines/elimination/order.h"

#include "runtime/heap.h"

#include <string.h>

enum { WORK_AN_ITEM = 2, WORK_A_LIST = 60, SPARE_ROOM = 8 };

tb_elimination_order tb_elimination_order_new(tb_task *task, const tb_matrix *matrix) {
  tb_run *run = task->run;
  int32_t cells = task->cover->cell_count;
  tb_elimination_order order = {.task = task, .matrix = matrix};
  order.turns = TB_NEW(run, int32_t, cells);
  order.cells = TB_NEW(run, int32_t, cells);
  order.neighbours = TB_NEW(run, tb_neighbour_list, cells);
  order.queue = tb_queue_new(run, cells);
  order.marks = TB_NEW(run, int32_t, matrix->over.count);
  order.found = TB_NEW(run, int32_t, matrix->over.count + 1);
  return order;
}

void tb_elimination_order_free(tb_elimination_order *order) {
  tb_run *run = order->task->run;
  for (int32_t cell = 0; cell < order->listed; cell++)
    tb_free(run, order->neighbours[cell].items);
  tb_queue_free(run, &order->queue);
  TB_FREE_ALL(run, order->turns, order->cells, order->neighbours, order->marks, order->found);
}

/* Adds those that are not marked yet to the `count` that are found, and returns their new number. */
static int32_t gather(tb_elimination_order *order, int32_t count, const int32_t *items, int32_t length) {
  int32_t *marks = order->marks, *found = order->found, mark = order->mark;
  for (int32_t i = 0; i < length; i++) {
    found[count] = items[i];
    count += marks[items[i]] != mark;
    marks[items[i]] = mark;
  }
  order->task->work += WORK_AN_ITEM * (uint64_t)length;
  return count;
}

/* Makes those found the cell's neighbours. False if there is no memory. */
static bool set_neighbours(tb_elimination_order *order, int32_t cell, int32_t count) {
  tb_task *task = order->task;
  tb_neighbour_list *list = &order->neighbours[cell];
  if (count >= list->room) {
    tb_free(task->run, list->items);
    order->bytes += (uint64_t)(2 * count + SPARE_ROOM - list->room) * sizeof(int32_t);
    list->room = 2 * count + SPARE_ROOM;
    list->items = tb_try_alloc(task->run, (size_t)list->room, sizeof(int32_t));
    if (!list->items || !tb_fits_share(task->run, order->bytes, tb_task_bytes(task)))
      return false;
  }
  memcpy(list->items, order->found, (size_t)count * sizeof(int32_t));
  list->count = count;
  tb_queue_put(&order->queue, cell, (float)-count);
  task->work += WORK_A_LIST;
  tb_checkpoint(task->run, WORK_A_LIST * (uint64_t)count);
  return true;
}

static bool find_neighbours(tb_elimination_order *order, int32_t cell) {
  const tb_matrix *matrix = order->matrix;
  int32_t count = 0, kept = 0;
  order->marks[cell] = ++order->mark;
  TB_FOR_EACH_IN (option, &matrix->over, cell)
    count =
        gather(order, count, tb_list(&matrix->options, *option), tb_list_length(&matrix->options, *option));
  for (int32_t i = 0; i < count; i++)
    if (tb_is_used_once(matrix, order->found[i]))
      order->found[kept++] = order->found[i];
  return set_neighbours(order, cell, kept);
}

/* Its neighbours become neighbours of each other. */
static bool eliminate(tb_elimination_order *order, int32_t cell) {
  tb_neighbour_list *gone = &order->neighbours[cell];
  tb_queue_remove(&order->queue, cell);
  order->turns[cell] = order->gone;
  order->cells[order->gone++] = cell;
  for (const int32_t *item = gone->items; item < gone->items + gone->count; item++) {
    if (*item >= order->task->cover->cell_count)
      continue;
    if (order->mark == INT32_MAX)
      return false;
    const tb_neighbour_list *own = &order->neighbours[*item];
    order->marks[cell] = order->marks[*item] = ++order->mark;
    int32_t count = gather(order, 0, own->items, own->count);
    if (!set_neighbours(order, *item, gather(order, count, gone->items, gone->count)))
      return false;
  }
  tb_free(order->task->run, gone->items);
  order->bytes -= (uint64_t)gone->room * sizeof(int32_t);
  *gone = (tb_neighbour_list){0};
  return true;
}

tb_outcome tb_extend_elimination_order(tb_elimination_order *order, int32_t most_width, uint64_t until) {
  int32_t cells = order->task->cover->cell_count;
  while (order->gone < cells) {
    if (order->task->work >= until)
      return TB_UNFINISHED;
    if (order->listed < cells) {
      if (!find_neighbours(order, order->listed++))
        return TB_GAVE_UP;
      continue;
    }
    int32_t cell = tb_queue_first(&order->queue).number;
    order->width = TB_MAX(order->width, order->neighbours[cell].count + 1);
    if (order->width > most_width || !eliminate(order, cell))
      return TB_GAVE_UP;
  }
  return TB_FINISHED;
}
