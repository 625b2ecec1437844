/* Pieces that are on the board from the start. */
#include "model/error.h"
#include "model/points.h"

#include <internal/puzzle.h>
#include <stdlib.h>
#include <string.h>

/* The cells to be covered, and room to try a piece of as many on them. */
typedef struct {
  const tb_instance *instance;
  int32_t count;
  int32_t *wanted, *covered; /* indexes in the board's grid; the wanted ones rise */
  tb_point *given, *turned;
} fitting;

static int compare_indexes(const void *left, const void *right) {
  return *(const int32_t *)left - *(const int32_t *)right;
}

static bool list_wanted(fitting *fit, const tb_cell *cells, tb_error *error) {
  const tb_grid *board = &fit->instance->board;
  for (const tb_cell *cell = cells; cell < cells + fit->count; cell++) {
    bool is_on_board =
        cell->row >= 0 && cell->row < board->height && cell->col >= 0 && cell->col < board->width;
    if (!is_on_board || !board->cells[cell->row * board->width + cell->col])
      return TB_FAIL(error, "row %d, column %d is no free cell of the board", cell->row + 1, cell->col + 1);
    fit->wanted[cell - cells] = cell->row * board->width + cell->col;
  }
  qsort(fit->wanted, (size_t)fit->count, sizeof *fit->wanted, compare_indexes);
  return true;
}

static bool covers_wanted(const fitting *fit, tb_point corner) {
  const tb_instance *instance = fit->instance;
  size_t count = (size_t)fit->count;
  for (size_t i = 0; i < count; i++) {
    fit->covered[i] = tb_grid_index(&instance->board, instance->wrap, tb_point_plus(corner, fit->turned[i]));
    if (!bsearch(&fit->covered[i], fit->wanted, count, sizeof *fit->wanted, compare_indexes))
      return false;
  }
  qsort(fit->covered, count, sizeof *fit->covered, compare_indexes);
  return !memcmp(fit->covered, fit->wanted, count * sizeof *fit->wanted);
}

/* The index of the turned piece's corner, or -1. Across a seam, its first cell can be any of the wanted. */
static int32_t find_corner(const fitting *fit) {
  const tb_instance *instance = fit->instance;
  const tb_grid *board = &instance->board;
  for (int32_t i = 0; i < (instance->wrap ? fit->count : 1); i++) {
    tb_cell first = {fit->wanted[i] / board->width, fit->wanted[i] % board->width};
    tb_point corner = tb_point_minus(tb_grid_point(board, first), fit->turned[0]);
    if (tb_point_part(tb_instance_lattice(instance), corner) == 0 && covers_wanted(fit, corner))
      return tb_grid_index(board, instance->wrap, corner);
  }
  return -1;
}

/* Of several that have the shape, a piece that must still be laid comes before one that only may be. */
static int32_t fitness(const tb_instance *instance, tb_placement candidate) {
  if (!tb_instance_allows_turn(instance, candidate.turn))
    return 0;
  return 1 + (instance->pieces[candidate.piece].copies != 0) +
         (tb_piece_least(instance, candidate.piece) > 0);
}

/* The fittest placement on the cells, or piece -1. */
static tb_placement find_placement(const fitting *fit) {
  const tb_instance *instance = fit->instance;
  const tb_lattice *lattice = tb_instance_lattice(instance);
  tb_placement found = {.piece = -1};
  for (int32_t piece = 0; piece < instance->piece_count; piece++) {
    if (tb_grid_count(&instance->pieces[piece].shape) != fit->count)
      continue;
    tb_list_points(&instance->pieces[piece].shape, fit->given);
    for (int32_t turn = 0; turn < 2 * lattice->rotation_count; turn++) {
      tb_placement candidate = {.piece = piece, .turn = turn};
      if (found.piece >= 0 && fitness(instance, candidate) <= fitness(instance, found))
        continue;
      tb_turn_points(lattice, turn, fit->given, fit->count, fit->turned);
      int32_t corner = find_corner(fit), width = instance->board.width;
      if (corner >= 0)
        found = (tb_placement){piece, turn, corner / width, corner % width};
    }
  }
  return found;
}

static bool fit_cells(const tb_instance *instance, const tb_cell *cells, int32_t count, tb_placement *found,
                      tb_error *error) {
  int32_t *indexes = calloc(2 * (size_t)count, sizeof *indexes);
  tb_point *points = calloc(2 * (size_t)count, sizeof *points);
  bool ok = (indexes && points) || TB_FAIL(error, TB_OUT_OF_MEMORY);
  if (ok) {
    fitting fit = {.instance = instance,
                   .count = count,
                   .wanted = indexes,
                   .covered = indexes + count,
                   .given = points,
                   .turned = points + count};
    ok = list_wanted(&fit, cells, error);
    if (ok)
      *found = find_placement(&fit);
  }
  free(indexes);
  free(points);
  return ok;
}

bool tb_instance_place(tb_instance *instance, char letter, const tb_cell *cells, int32_t count,
                       tb_error *error) {
  tb_placement at;
  if (count < 1)
    return TB_FAIL(error, "the piece '%c' has no cells", letter);
  if (!fit_cells(instance, cells, count, &at, error))
    return false;
  bool is_mirrored = at.turn >= tb_instance_lattice(instance)->rotation_count;
  if (at.piece < 0)
    return TB_FAIL(error, "no piece has the shape of the %d cell%s marked '%c'", count, count == 1 ? "" : "s",
                   letter);
  if (!tb_instance_allows_turn(instance, at.turn))
    return TB_FAIL(error, "the cells marked '%c' are piece %d %s, which is not allowed", letter, at.piece + 1,
                   is_mirrored && !instance->reflect ? "mirrored" : "rotated");
  if (instance->pieces[at.piece].copies == 0)
    return TB_FAIL(error, "the cells marked '%c' are piece %d, which has no copy left", letter, at.piece + 1);

  tb_piece_take_copy(instance, at.piece);
  if (!tb_instance_add_placed(instance, (tb_placed){letter, at}))
    return TB_FAIL(error, TB_OUT_OF_MEMORY);
  for (const tb_cell *cell = cells; cell < cells + count; cell++)
    instance->board.cells[cell->row * instance->board.width + cell->col] = 0;
  return true;
}
