/* Hopcroft and Tarjan's search for cut vertices, without recursion. */
#include "engines/deduce/doors.h"

#include "cover/geometry.h"
#include "runtime/heap.h"

enum { WORK_A_NEIGHBOUR = 12 };

typedef struct {
  int32_t cell, next_neighbour; /* the cell goes by the cover's own number */
  int32_t lowest;               /* number next to any cell that was reached from here */
} visit;

typedef struct {
  const tb_ledger *ledger;
  const int32_t *ranks;
  tb_doors doors;
  visit *path;
  int32_t depth, next_number;
} door_search;

static void enter(door_search *search, int32_t cell) {
  search->doors.numbers[search->ranks[cell]] = search->next_number;
  search->path[search->depth++] = (visit){.cell = cell, .lowest = search->next_number++};
}

static void leave(door_search *search) {
  const visit *child = &search->path[--search->depth];
  if (search->depth == 0)
    return;
  visit *parent = &search->path[search->depth - 1];
  tb_doors *doors = &search->doors;
  int32_t door = search->ranks[parent->cell];
  if (child->lowest >= doors->numbers[door])
    doors->list[doors->count++] =
        (tb_door){door, {doors->numbers[search->ranks[child->cell]], search->next_number}};
  parent->lowest = TB_MIN(parent->lowest, child->lowest);
}

static bool is_open(const door_search *search, int32_t cell) {
  return cell != TB_NO_CELL && search->ranks[cell] != TB_NO_CELL &&
         search->ledger->tallies[search->ranks[cell]].laid == 0;
}

static void search_from(door_search *search, int32_t first) {
  tb_task *task = search->ledger->task;
  int32_t neighbour_count = tb_instance_lattice(tb_puzzle_of(task->cover))->neighbour_count;
  for (enter(search, first); search->depth > 0;) {
    visit *top = &search->path[search->depth - 1];
    if (top->next_neighbour == neighbour_count) {
      tb_task_spend(task, WORK_A_NEIGHBOUR * (uint64_t)neighbour_count);
      leave(search);
      continue;
    }
    int32_t next = tb_cell_beside(task->cover, top->cell, top->next_neighbour++);
    if (!is_open(search, next))
      continue;
    int32_t number = search->doors.numbers[search->ranks[next]];
    if (number == 0)
      enter(search, next);
    else
      top->lowest = TB_MIN(top->lowest, number);
  }
}

tb_doors tb_find_doors(const tb_ledger *ledger) {
  const tb_cover *cover = ledger->task->cover;
  if (!tb_puzzle_of(cover) || !tb_pieces_connected(cover))
    return (tb_doors){0};
  door_search search = {.ledger = ledger, .ranks = tb_rank_cells(cover), .next_number = 1};
  search.path = TB_NEW(cover->run, visit, cover->cell_count);
  search.doors.list = TB_NEW(cover->run, tb_door, cover->cell_count);
  search.doors.numbers = TB_NEW(cover->run, int32_t, cover->cell_count);
  for (int32_t cell = 0; cell < cover->end; cell++)
    if (is_open(&search, cell) && search.doors.numbers[search.ranks[cell]] == 0)
      search_from(&search, cell);
  TB_FREE_ALL(cover->run, (void *)search.ranks, search.path);
  return search.doors;
}
