#include "support/brute_force.h"

#include "runtime/numbers.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/puzzle.h>

enum { MOST_CELLS = 256, MOST_KINDS = 8, MOST_PLACEMENTS = 64 * 8 * MOST_KINDS };

typedef struct {
  tb_cell cells[MOST_CELLS];
  int count;
} cell_list;

static tb_cell map_cell(tb_cell cell, int symmetry) {
  int row = symmetry & 1 ? cell.col : cell.row, col = symmetry & 1 ? cell.row : cell.col;
  return (tb_cell){symmetry & 2 ? -row : row, symmetry & 4 ? -col : col};
}

/* The cells under one of the eight signed permutations of the axes, or none if the instance forbids it. */
static cell_list image(const tb_instance *instance, const tb_grid *shape, int symmetry) {
  bool swaps = symmetry & 1, flips_rows = symmetry & 2, flips_cols = symmetry & 4;
  bool mirrors = swaps ^ flips_rows ^ flips_cols, rotates = swaps || flips_rows;
  cell_list list = {.count = 0};
  if ((mirrors && !instance->reflect) || (rotates && instance->no_rotate))
    return list;
  for (int i = 0; i < shape->height * shape->width; i++)
    if (shape->cells[i])
      list.cells[list.count++] = map_cell((tb_cell){i / shape->width, i % shape->width}, symmetry);
  return list;
}

typedef struct {
  const tb_instance *instance;
  uint64_t masks[MOST_PLACEMENTS];
  int pieces[MOST_PLACEMENTS], count, used[MOST_KINDS];
  int kind[MOST_KINDS], least[MOST_KINDS],
      most[MOST_KINDS]; /* a kind goes by the first piece that is of it */
  int64_t tilings, best;
  uint64_t laid[64];
  int laid_count;
  int images[8][64], symmetry_count; /* of each cell, under the symmetries that a distinct count divides by */
} subsets;

static void add_placement(subsets *all, int piece, const cell_list *shape, int at) {
  const tb_grid *board = &all->instance->board;
  uint64_t mask = 0;
  for (int i = 0; i < shape->count; i++) {
    int row = at / board->width + shape->cells[i].row - shape->cells[0].row;
    int col = at % board->width + shape->cells[i].col - shape->cells[0].col;
    if (row < 0 || row >= board->height || col < 0 || col >= board->width ||
        !board->cells[row * board->width + col])
      return;
    mask |= (uint64_t)1 << (row * board->width + col);
  }
  for (int i = 0; i < all->count; i++)
    if (all->masks[i] == mask && all->pieces[i] == piece)
      return;
  all->masks[all->count] = mask;
  all->pieces[all->count++] = piece;
}

static tb_cell corner_of(const cell_list *list) {
  tb_cell corner = {INT32_MAX, INT32_MAX};
  for (int i = 0; i < list->count; i++)
    corner = (tb_cell){TB_MIN(corner.row, list->cells[i].row), TB_MIN(corner.col, list->cells[i].col)};
  return corner;
}

static cell_list mapped(cell_list list, int symmetry) {
  for (int i = 0; i < list.count; i++)
    list.cells[i] = map_cell(list.cells[i], symmetry);
  return list;
}

/* For shapes of up to 8x8. */
static uint64_t picture_of(cell_list list) {
  tb_cell corner = corner_of(&list);
  uint64_t picture = 0;
  for (int i = 0; i < list.count; i++)
    picture |= (uint64_t)1 << ((list.cells[i].row - corner.row) * 8 + list.cells[i].col - corner.col);
  return picture;
}

static bool has_orientation(const tb_instance *instance, int piece, uint64_t picture) {
  for (int symmetry = 0; symmetry < 8; symmetry++)
    if (picture_of(image(instance, &instance->pieces[piece].shape, symmetry)) == picture)
      return true;
  return false;
}

static void find_kinds(subsets *all) {
  const tb_instance *instance = all->instance;
  for (int piece = 0; piece < instance->piece_count; piece++) {
    int kind = 0, copies = instance->pieces[piece].copies;
    while (tb_piece_worth(instance, kind) != tb_piece_worth(instance, piece) ||
           !has_orientation(instance, kind, picture_of(image(instance, &instance->pieces[piece].shape, 0))))
      kind++;
    all->kind[piece] = kind;
    all->least[kind] += tb_piece_least(instance, piece);
    all->most[kind] =
        copies == TB_UNLIMITED || all->most[kind] == TB_UNLIMITED ? TB_UNLIMITED : all->most[kind] + copies;
  }
}

static bool maps_piece(const subsets *all, int piece, int other, int symmetry) {
  const tb_instance *instance = all->instance;
  int from = all->kind[piece], to = all->kind[other];
  bool maps = all->most[from] == all->most[to] && all->least[from] == all->least[to];
  for (int turn = 0; maps && turn < 8; turn++) {
    cell_list shape = image(instance, &instance->pieces[piece].shape, turn);
    maps = shape.count == 0 || has_orientation(instance, other, picture_of(mapped(shape, symmetry)));
  }
  return maps;
}

static void add_if_symmetry(subsets *all, int symmetry) {
  const tb_instance *instance = all->instance;
  const tb_grid *board = &instance->board;
  for (int piece = 0; piece < instance->piece_count; piece++) {
    int other = 0;
    while (other < instance->piece_count && !maps_piece(all, piece, other, symmetry))
      other++;
    if (other == instance->piece_count)
      return;
  }
  cell_list cells = image(instance, board, 0), moved = mapped(cells, symmetry);
  tb_cell to = corner_of(&cells), from = corner_of(&moved);
  for (int i = 0; i < cells.count; i++) {
    int row = moved.cells[i].row - from.row + to.row, col = moved.cells[i].col - from.col + to.col;
    if (row >= board->height || col >= board->width || !board->cells[row * board->width + col])
      return;
    all->images[all->symmetry_count][cells.cells[i].row * board->width + cells.cells[i].col] =
        row * board->width + col;
  }
  all->symmetry_count++;
}

/* The masks of the pieces laid, each at the place of its first cell. */
static void write_out(const subsets *all, const int *images, uint64_t by_first_cell[64]) {
  for (int i = 0; i < all->laid_count; i++) {
    uint64_t mask = 0;
    for (int cell = 0; cell < 64; cell++)
      if (all->laid[i] >> cell & 1)
        mask |= (uint64_t)1 << images[cell];
    if (mask)
      by_first_cell[__builtin_ctzll(mask)] = mask;
  }
}

static bool is_first_of_its_class(const subsets *all) {
  for (int i = 1; i < all->symmetry_count; i++) {
    uint64_t own[64] = {0}, other[64] = {0};
    write_out(all, all->images[0], own);
    write_out(all, all->images[i], other);
    if (memcmp(other, own, sizeof own) < 0)
      return false;
  }
  return true;
}

/* Visits every set of disjoint placements. */
static void extend(subsets *all, int from, uint64_t uncovered, int64_t worth) {
  const tb_instance *instance = all->instance;
  bool is_tiling = uncovered == 0 || tb_instance_features(instance) & TB_GAPS;
  for (int i = 0; is_tiling && i < instance->piece_count; i++)
    is_tiling = all->used[i] >= all->least[i];
  all->tilings += is_tiling && is_first_of_its_class(all);
  all->best = TB_MAX(all->best, worth);
  for (int i = from; i < all->count; i++) {
    int piece = all->pieces[i];
    if (all->masks[i] & ~uncovered || all->used[piece] == all->most[piece])
      continue;
    all->used[piece]++;
    all->laid[all->laid_count++] = all->masks[i];
    extend(all, i + 1, uncovered ^ all->masks[i],
           worth + (instance->maximize_cells ? __builtin_popcountll(all->masks[i])
                                             : tb_piece_worth(instance, piece)));
    all->laid_count--;
    all->used[piece]--;
  }
}

static int64_t brute_board(const tb_instance *instance) {
  subsets all = {.instance = instance};
  int size = instance->board.height * instance->board.width;
  uint64_t free_cells = 0;
  find_kinds(&all);
  for (int at = 0; at < size; at++)
    free_cells |= (uint64_t)instance->board.cells[at] << at;
  for (int piece = 0; piece < instance->piece_count; piece++)
    for (int symmetry = 0; symmetry < 8; symmetry++) {
      cell_list shape = image(instance, &instance->pieces[piece].shape, symmetry);
      for (int at = 0; shape.count > 0 && at < size; at++)
        add_placement(&all, all.kind[piece], &shape, at);
    }
  for (int symmetry = 0; symmetry < 8 && tb_instance_features(instance) & TB_DISTINCT; symmetry++)
    if (!(tb_instance_features(instance) & TB_ROTATIONS) || !__builtin_parity(symmetry))
      add_if_symmetry(&all, symmetry);
  extend(&all, 0, free_cells, 0);
  if (instance->problem == TB_TILE)
    return all.tilings > 0;
  return instance->problem == TB_COUNT ? all.tilings : all.best;
}

static int64_t area_if_apart(const cell_list *a, const cell_list *b, int down, int across) {
  int top = INT32_MAX, left = INT32_MAX, bottom = INT32_MIN, right = INT32_MIN;
  for (int i = 0; i < a->count + b->count; i++) {
    tb_cell cell = i < a->count
                       ? a->cells[i]
                       : (tb_cell){b->cells[i - a->count].row + down, b->cells[i - a->count].col + across};
    for (int k = 0; i >= a->count && k < a->count; k++)
      if (a->cells[k].row == cell.row && a->cells[k].col == cell.col)
        return INT64_MAX;
    top = TB_MIN(top, cell.row), bottom = TB_MAX(bottom, cell.row);
    left = TB_MIN(left, cell.col), right = TB_MAX(right, cell.col);
  }
  return (int64_t)(bottom - top + 1) * (right - left + 1);
}

/* Here it is the second figure that keeps still. */
static int64_t brute_frame(const tb_instance *instance) {
  const tb_grid *figures = instance->figures;
  int reach = TB_MAX(figures[0].height, figures[0].width) + TB_MAX(figures[1].height, figures[1].width);
  cell_list still = image(instance, &figures[1], 0);
  int64_t least = INT64_MAX;
  for (int symmetry = 0; symmetry < 8; symmetry++) {
    cell_list moved = image(instance, &figures[0], symmetry);
    for (int down = -reach; moved.count > 0 && down <= reach; down++)
      for (int across = -reach; across <= reach; across++) {
        int64_t area = area_if_apart(&still, &moved, down, across);
        least = TB_MIN(least, area);
      }
  }
  return least;
}

brute_answer brute_force(const tb_instance *instance) {
  brute_answer answer;
  snprintf(answer.digits, sizeof answer.digits, "%" PRId64,
           instance->problem == TB_FRAME ? brute_frame(instance) : brute_board(instance));
  return answer;
}
