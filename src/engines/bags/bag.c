#include "engines/bags/bag.h"

#include "runtime/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { WORK_A_COMPARISON = 4 };

static int largest_first(const void *left, const void *right) {
  const bag_kind *a = left, *b = right;
  return a->size != b->size ? b->size - a->size : a->index - b->index;
}

bag_stock tb_bag_stock(tb_task *task) {
  const tb_cover *cover = task->cover;
  bag_stock stock = {.task = task, .kinds = TB_NEW(task->run, bag_kind, cover->kind_count)};
  for (const tb_stencil *stencil = cover->stencils; stencil < cover->stencils + cover->stencil_count;
       stencil++) {
    int32_t copies = cover->kinds[stencil->kind].copies, room = cover->cell_count / stencil->size;
    stock.kinds[stencil->kind] = (bag_kind){.index = stencil->kind,
                                            .size = stencil->size,
                                            .worth = stencil->worth,
                                            .most = copies == TB_UNLIMITED ? room : TB_MIN(copies, room)};
  }
  for (int32_t k = 0; k < cover->kind_count; k++)
    if (stock.kinds[k].most > 0)
      stock.kinds[stock.kind_count++] = stock.kinds[k];
  qsort(stock.kinds, (size_t)stock.kind_count, sizeof *stock.kinds, largest_first);
  tb_task_spend(task, (uint64_t)cover->stencil_count);
  return stock;
}

tb_bag *tb_bag_new(const bag_stock *stock, const tb_bag *original) {
  size_t bytes = sizeof(tb_bag) + (size_t)stock->kind_count * sizeof(int32_t);
  tb_bag *bag = tb_try_alloc(stock->task->run, 1, bytes);
  if (bag && original) {
    memcpy(bag, original, bytes);
    bag->next = NULL;
  }
  return bag;
}

void tb_bag_add_up(const bag_stock *stock, tb_bag *bag) {
  bag->worth = bag->cells = 0;
  bag->kinds = 0;
  for (int32_t k = 0; k < stock->kind_count; k++) {
    bag->worth += (int64_t)bag->copies[k] * stock->kinds[k].worth;
    bag->cells += bag->copies[k] * stock->kinds[k].size;
    bag->kinds |= (uint64_t)(bag->copies[k] > 0) << k % 64;
  }
  stock->task->work += 2 * (uint64_t)stock->kind_count;
}

static bool is_part_of(const bag_stock *stock, const tb_bag *part, const tb_bag *whole) {
  stock->task->work += WORK_A_COMPARISON;
  if (part->kinds & ~whole->kinds)
    return false;
  stock->task->work += (uint64_t)stock->kind_count;
  for (int32_t k = 0; k < stock->kind_count; k++)
    if (part->copies[k] > whole->copies[k])
      return false;
  return true;
}

bool tb_bag_holds_one_of(const bag_stock *stock, const tb_bag *bag, const tb_bag *list) {
  while (list && !is_part_of(stock, list, bag))
    list = list->next;
  return list != NULL;
}

bool tb_bag_is_in_one_of(const bag_stock *stock, const tb_bag *bag, const tb_bag *list) {
  while (list && !is_part_of(stock, bag, list))
    list = list->next;
  return list != NULL;
}

void tb_bag_remember(const bag_stock *stock, const tb_bag *bag, tb_bag **list) {
  tb_bag *copy = tb_bag_new(stock, bag);
  if (!copy)
    return;
  copy->next = *list;
  *list = copy;
}
