#include "config/letters.h"

#include "config/drawings.h"
#include "config/grids.h"
#include "util/memory.h"

#include <stdlib.h>
#include <tilebench/puzzle.h>

/* The cells of one letter, group after group. */
typedef struct {
  char letter;
  tb_cell *cells;
  int32_t *ends; /* of each group */
  int32_t cell_count, group_count;
} letter_groups;

static bool is_letter(uint8_t cell) {
  return cell > 1;
}

bool has_letters(const tb_grid *board) {
  for (int32_t i = 0; board->cells && i < board->height * board->width; i++)
    if (is_letter(board->cells[i]))
      return true;
  return false;
}

/* `index` is -1 for a cell that is off the grid. */
static void take_cell(tb_grid *marks, int32_t index, letter_groups *found) {
  if (index < 0 || marks->cells[index] != (uint8_t)found->letter)
    return;
  marks->cells[index] = 0;
  *APPEND(found->cells, found->cell_count) = (tb_cell){index / marks->width, index % marks->width};
}

static void take_neighbours(const tb_instance *instance, tb_grid *marks, tb_cell cell, letter_groups *found) {
  const tb_lattice *lattice = tb_instance_lattice(instance);
  tb_point point = tb_grid_point(marks, cell);
  const tb_point *steps = lattice->parts[tb_point_part(lattice, point)].neighbours;
  for (int32_t side = 0; side < lattice->neighbour_count; side++)
    take_cell(marks, tb_grid_index(marks, instance->wrap, tb_point_plus(point, steps[side])), found);
}

/* Erases from `marks` the letter of the cell `first`, before which it does not occur. */
static letter_groups take_groups(const tb_instance *instance, tb_grid *marks, int32_t first) {
  letter_groups found = {.letter = (char)marks->cells[first]};
  for (int32_t i = first; i < marks->height * marks->width; i++) {
    int32_t next = found.cell_count;
    take_cell(marks, i, &found);
    if (next == found.cell_count)
      continue;
    for (; next < found.cell_count; next++)
      take_neighbours(instance, marks, found.cells[next], &found);
    *APPEND(found.ends, found.group_count) = found.cell_count;
  }
  return found;
}

/* Returns the first cell of a group that cannot be placed, or NULL. */
static const tb_cell *place_each_group(const letter_groups *groups, tb_instance *instance, tb_error *error) {
  for (int32_t i = 0, first = 0; i < groups->group_count; first = groups->ends[i++])
    if (!tb_instance_place(instance, groups->letter, groups->cells + first, groups->ends[i] - first, error))
      return &groups->cells[first];
  return NULL;
}

static bool place_letter(const yaml_node *board, const letter_groups *groups, tb_instance *instance,
                         fault *why) {
  tb_instance trial;
  tb_error error;
  must_allocate(tb_instance_copy(instance, &trial));
  const tb_cell *misfit = place_each_group(groups, &trial, &error);
  tb_instance_free(misfit ? &trial : instance);
  if (!misfit) {
    *instance = trial;
    return true;
  }
  if (tb_instance_place(instance, groups->letter, groups->cells, groups->cell_count, NULL))
    return true;
  yaml_fault(why, board->tree, find_drawn_cell(board, tb_instance_lattice(instance), *misfit),
             "%s (a letter is a piece already placed, and a blocked cell is '#')" OWN_CHARACTERS_ADVICE,
             error.message);
  return false;
}

bool place_letters(const yaml_node *board, tb_instance *instance, fault *why) {
  tb_grid marks;
  must_allocate(tb_grid_copy(&instance->board, &marks));
  int32_t area = marks.height * marks.width;
  for (int32_t i = 0; i < area; i++)
    instance->board.cells[i] = marks.cells[i] != 0;
  bool ok = true;
  for (int32_t i = 0; ok && i < area; i++) {
    if (!is_letter(marks.cells[i]))
      continue;
    letter_groups groups = take_groups(instance, &marks, i);
    ok = place_letter(board, &groups, instance, why);
    free(groups.cells);
    free(groups.ends);
  }
  tb_grid_free(&marks);
  return ok;
}
