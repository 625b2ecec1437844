#include "engines/deduce/areas.h"

#include "cover/regions.h"
#include "engines/deduce/doors.h"
#include "engines/tile/reason.h"
#include "runtime/heap.h"

enum { WORK_AN_ENTRY = 3 };

static int32_t size_of(const tb_ledger *ledger, int32_t option) {
  return ledger->task->cover->stencils[ledger->matrix.moves[option].stencil].size;
}

/* 0 if no option is open. */
static int32_t common_divisor(const tb_ledger *ledger) {
  int32_t divisor = 0, last_size = 0;
  for (int32_t option = 0; option < ledger->matrix.options.count && divisor != 1; option++)
    if (ledger->fates[option] == TB_OPEN && size_of(ledger, option) != last_size) {
      last_size = size_of(ledger, option);
      divisor = tb_gcd(divisor, last_size);
    }
  return divisor;
}

/* A new forest by cell, in which each part has its lowest cell as its root. */
static int32_t *join_parts(const tb_ledger *ledger) {
  int32_t cell_count = ledger->task->cover->cell_count;
  int32_t *parents = TB_NEW(ledger->task->run, int32_t, cell_count);
  for (int32_t cell = 0; cell < cell_count; cell++)
    parents[cell] = cell;
  for (int32_t option = 0; option < ledger->matrix.options.count; option++) {
    if (ledger->fates[option] != TB_OPEN)
      continue;
    const int32_t *cells = tb_list(&ledger->matrix.options, option);
    int32_t root = tb_find_root(parents, cells[0]), size = size_of(ledger, option);
    for (int32_t i = 1; i < size; i++) {
      int32_t other = tb_find_root(parents, cells[i]);
      parents[TB_MAX(root, other)] = TB_MIN(root, other);
      root = TB_MIN(root, other);
    }
    tb_task_spend(ledger->task, WORK_AN_ENTRY * (uint64_t)size);
  }
  return parents;
}

static bool parts_add_up(const tb_ledger *ledger, int32_t divisor) {
  const tb_cover *cover = ledger->task->cover;
  int32_t *parents = join_parts(ledger), *areas = TB_NEW(cover->run, int32_t, cover->cell_count);
  for (int32_t cell = 0; cell < cover->cell_count; cell++)
    areas[tb_find_root(parents, cell)] += ledger->tallies[cell].laid == 0;
  int32_t root = TB_NO_CELL; /* of the smallest part that fails */
  for (int32_t cell = 0; cell < cover->cell_count; cell++)
    if (areas[cell] % divisor != 0 && (root == TB_NO_CELL || areas[cell] < areas[root]))
      root = cell;
  if (root != TB_NO_CELL && tb_puzzle_of(cover))
    tb_give_reason(cover, "%s cut off %d cells, from %s on, and that is no multiple of %d",
                   tb_ledger_means(ledger), areas[root],
                   tb_name_cell(cover, tb_cell_of_rank(cover, root)).text, divisor);
  TB_FREE_ALL(cover->run, parents, areas);
  return root == TB_NO_CELL;
}

/* The option lies on the door. The cells behind that it leaves can only be tiled among themselves. */
static bool leaves_a_wrong_area(const tb_ledger *ledger, const tb_doors *doors, const tb_door *door,
                                int32_t option, int32_t divisor) {
  const int32_t *cells = tb_list(&ledger->matrix.options, option);
  int32_t left = door->behind.end - door->behind.first;
  for (int32_t i = 0; i < size_of(ledger, option); i++)
    left -= tb_is_within(door->behind, doors->numbers[cells[i]]);
  return left % divisor != 0;
}

static bool can_be_passed(tb_ledger *ledger, const tb_doors *doors, const tb_door *door, int32_t divisor) {
  const tb_cover *cover = ledger->task->cover;
  TB_FOR_EACH_IN (option, &ledger->matrix.over, door->cell)
    if (ledger->fates[*option] == TB_OPEN && leaves_a_wrong_area(ledger, doors, door, *option, divisor))
      tb_ledger_rule_out(ledger, *option, (tb_cause){0});
  tb_task_spend(ledger->task, (uint64_t)tb_list_length(&ledger->matrix.over, door->cell) * divisor);
  if (ledger->tallies[door->cell].spare >= 0)
    return true;
  return !tb_give_reason(cover, "no piece on %s leaves a multiple of %d cells on each side of it",
                         tb_name_cell(cover, tb_cell_of_rank(cover, door->cell)).text, divisor);
}

bool tb_areas_allow(tb_ledger *ledger) {
  int32_t divisor = common_divisor(ledger);
  if (divisor <= 1)
    return true;
  if (!parts_add_up(ledger, divisor))
    return false;
  tb_doors doors = tb_find_doors(ledger);
  bool allows = true;
  for (int32_t i = 0; i < doors.count && allows; i++)
    allows = can_be_passed(ledger, &doors, &doors.list[i], divisor);
  TB_FREE_ALL(ledger->task->run, doors.list, doors.numbers);
  return allows;
}
