#include "support/lattice_brute_force.h"

#include "runtime/numbers.h"

#include <internal/random.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/puzzle.h>

enum { UNLIMITED = 1 << 20 };

typedef struct {
  int rows[3][3];
} matrix;

typedef struct {
  matrix members[BRUTE_TURNS];
  int count;
} point_group;

static const matrix IDENTITY = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

static bool is_slanted(const tb_instance *instance) {
  return instance->lattice == TB_HEX || instance->lattice == TB_TRIANGLE;
}

static int unit_of(const tb_instance *instance) {
  return instance->lattice == TB_TRIANGLE ? 3 : 1;
}

static matrix product(matrix a, matrix b) {
  matrix both = {0};
  for (int i = 0; i < 27; i++)
    both.rows[i / 9][i / 3 % 3] += a.rows[i / 9][i % 3] * b.rows[i % 3][i / 3 % 3];
  return both;
}

static void add_member(point_group *group, matrix member) {
  for (int i = 0; i < group->count; i++)
    if (!memcmp(&group->members[i], &member, sizeof member))
      return;
  group->members[group->count++] = member;
}

/* The closure of a turn in the plane, a turn out of it, and the mirror that swaps left and right. */
static point_group group_of(const tb_instance *instance, bool rotates, bool mirrors) {
  static const matrix QUARTER = {{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}};
  static const matrix SIXTH = {{{1, 0, 0}, {0, 0, -1}, {0, 1, 1}}};
  static const matrix ABOUT_A_CORNER = {{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}};
  static const matrix MIRROR = {{{1, 0, 0}, {0, 1, 0}, {0, 0, -1}}};
  static const matrix SLANTED_MIRROR = {{{1, 0, 0}, {0, 1, 0}, {0, -1, -1}}};
  bool is_solid = instance->lattice == TB_CUBE || instance->lattice == TB_SPHERE;
  point_group group = {{IDENTITY}, 1};
  for (int i = 0; i < group.count; i++) {
    if (rotates)
      add_member(&group, product(group.members[i], is_slanted(instance) ? SIXTH : QUARTER));
    if (rotates && is_solid)
      add_member(&group, product(group.members[i], ABOUT_A_CORNER));
    if (mirrors)
      add_member(&group, product(group.members[i], is_slanted(instance) ? SLANTED_MIRROR : MIRROR));
  }
  return group;
}

static brute_cell cell_at(const tb_instance *instance, const tb_grid *grid, int index) {
  int rows = grid->height / TB_MAX(grid->layers, 1), row = index / grid->width, col = index % grid->width;
  if (instance->lattice == TB_TRIANGLE)
    return (brute_cell){{0, 3 * row + 1 + col % 2, 3 * (col / 2) + 1 + col % 2}};
  return (brute_cell){{row / rows, row % rows, col}};
}

static brute_shape shape_of(const tb_instance *instance, const tb_grid *grid) {
  brute_shape shape = {.count = 0};
  for (int i = 0; i < grid->height * grid->width; i++)
    if (grid->cells[i])
      shape.cells[shape.count++] = cell_at(instance, grid, i);
  return shape;
}

static brute_shape turned(brute_shape shape, const matrix *by) {
  for (int i = 0; i < shape.count; i++) {
    const int *from = shape.cells[i].at;
    brute_cell to;
    for (int k = 0; k < 3; k++)
      to.at[k] = by->rows[k][0] * from[0] + by->rows[k][1] * from[1] + by->rows[k][2] * from[2];
    shape.cells[i] = to;
  }
  return shape;
}

static int find_cell(const brute_shape *shape, brute_cell cell) {
  for (int i = 0; i < shape->count; i++)
    if (!memcmp(&shape->cells[i], &cell, sizeof cell))
      return i;
  return -1;
}

/* Slides `shape` so that its first cell lies on cell `first` of `onto`, and writes where each lands. False
 * if one misses, or two meet. */
static bool slide(const tb_instance *instance, const brute_shape *shape, const brute_shape *onto, int first,
                  const int periods[3], int *landed) {
  uint32_t taken = 0;
  for (int i = 0; i < shape->count; i++) {
    brute_cell cell = shape->cells[i];
    for (int k = 0; k < 3; k++) {
      int shift = onto->cells[first].at[k] - shape->cells[0].at[k];
      if (shift % unit_of(instance) != 0)
        return false;
      cell.at[k] += shift;
      if (periods[k])
        cell.at[k] = (cell.at[k] % periods[k] + periods[k]) % periods[k];
    }
    landed[i] = find_cell(onto, cell);
    if (landed[i] < 0 || taken >> landed[i] & 1)
      return false;
    taken |= 1U << landed[i];
  }
  return true;
}

static bool slides_onto(const tb_instance *instance, const brute_shape *shape, const brute_shape *onto,
                        int *landed) {
  for (int first = 0; shape->count == onto->count && first < onto->count; first++)
    if (slide(instance, shape, onto, first, (int[3]){0}, landed))
      return true;
  return shape->count == 0;
}

static bool is_orientation(const tb_instance *instance, const point_group *moves, const brute_shape *shape,
                           int piece) {
  brute_shape given = shape_of(instance, &instance->pieces[piece].shape);
  for (int i = 0; given.count == shape->count && i < moves->count; i++) {
    brute_shape other = turned(given, &moves->members[i]);
    if (slides_onto(instance, shape, &other, (int[BRUTE_PIECE]){0}))
      return true;
  }
  return false;
}

static void find_kinds(brute_puzzle *self, const point_group *moves) {
  const tb_instance *instance = self->instance;
  for (int piece = 0; piece < instance->piece_count; piece++) {
    brute_shape shape = shape_of(instance, &instance->pieces[piece].shape);
    int kind = 0, copies = instance->pieces[piece].copies;
    while (tb_piece_worth(instance, kind) != tb_piece_worth(instance, piece) ||
           !is_orientation(instance, moves, &shape, kind))
      kind++;
    self->kind[piece] = kind;
    self->least[kind] += tb_piece_least(instance, piece);
    self->most[kind] = TB_MIN(UNLIMITED, self->most[kind] + (copies == TB_UNLIMITED ? UNLIMITED : copies));
  }
}

static void add_placement(brute_puzzle *self, int kind, const int *cells, int count) {
  uint32_t mask = 0;
  for (int i = 0; i < count; i++)
    mask |= 1U << cells[i];
  for (int i = 0; i < self->placement_count; i++)
    if (self->placements[i].cells == mask && self->placements[i].kind == kind)
      return;
  self->placements[self->placement_count++] = (brute_placement){mask, kind};
}

static void list_placements(brute_puzzle *self, const point_group *moves, int kind) {
  const tb_instance *instance = self->instance;
  const tb_grid *board = &instance->board;
  int layers = TB_MAX(board->layers, 1), unit = unit_of(instance), landed[BRUTE_PIECE];
  const int periods[] = {instance->wrap & TB_WRAP_LAYERS ? layers : 0,
                         instance->wrap & TB_WRAP_ROWS ? board->height / layers * unit : 0,
                         instance->wrap & TB_WRAP_COLUMNS ? board->width / (unit > 1 ? 2 : 1) * unit : 0};
  for (int i = 0; i < moves->count; i++) {
    brute_shape shape = turned(shape_of(instance, &instance->pieces[kind].shape), &moves->members[i]);
    for (int first = 0; first < self->board.count; first++)
      if (slide(instance, &shape, &self->board, first, periods, landed))
        add_placement(self, kind, landed, shape.count);
  }
}

/* The kind that has the same copies, and the image of every orientation of this one; or -1. */
static int image_of_kind(const brute_puzzle *self, const point_group *moves, const matrix *by, int kind) {
  const tb_instance *instance = self->instance;
  brute_shape given = shape_of(instance, &instance->pieces[kind].shape);
  int orientations = instance->no_rotate ? moves->count : 1; /* all the rotations go together */
  for (int other = 0; other < instance->piece_count; other++) {
    bool maps = self->kind[other] == other && self->least[other] == self->least[kind] &&
                self->most[other] == self->most[kind];
    for (int i = 0; maps && i < orientations; i++) {
      brute_shape image = turned(turned(given, &moves->members[i]), by);
      maps = is_orientation(instance, moves, &image, other);
    }
    if (maps)
      return other;
  }
  return -1;
}

static void add_if_symmetry(brute_puzzle *self, const point_group *moves, const matrix *by) {
  brute_symmetry *symmetry = &self->symmetries[self->symmetry_count];
  brute_shape image = turned(self->board, by);
  bool holds = slides_onto(self->instance, &image, &self->board, symmetry->cells);
  for (int cell = 0; holds && cell < image.count; cell++)
    holds = (self->optional >> cell & 1) == (self->optional >> symmetry->cells[cell] & 1);
  for (int kind = 0; holds && kind < self->instance->piece_count; kind++) {
    symmetry->kinds[kind] = self->kind[kind] == kind ? image_of_kind(self, moves, by, kind) : kind;
    holds = symmetry->kinds[kind] >= 0;
  }
  self->symmetry_count += holds;
}

brute_puzzle *brute_puzzle_new(const tb_instance *instance) {
  brute_puzzle *self = calloc(1, sizeof *self);
  if (!self)
    abort();
  self->instance = instance;
  self->board = shape_of(instance, &instance->board);
  for (int i = 0, cell = 0; cell < self->board.count; i++)
    if (instance->board.cells[i]) {
      self->optional |= (uint32_t)(instance->optional.cells && instance->optional.cells[i]) << cell;
      self->indices[cell++] = i;
    }
  point_group moves = group_of(instance, !instance->no_rotate, instance->reflect);
  find_kinds(self, &moves);
  for (int kind = 0; kind < instance->piece_count; kind++)
    if (self->kind[kind] == kind)
      list_placements(self, &moves, kind);
  bool is_distinct = instance->switches & TB_DISTINCT;
  point_group all = group_of(instance, is_distinct, is_distinct && !(instance->switches & TB_ROTATIONS));
  for (int i = 0; i < all.count; i++)
    add_if_symmetry(self, &moves, &all.members[i]);
  return self;
}

static uint64_t hash_of_image(const brute_symmetry *symmetry, const brute_placement *laid, int count) {
  uint64_t hash = 0;
  for (int i = 0; i < count; i++) {
    uint64_t image = (uint64_t)(symmetry->kinds[laid[i].kind] + 1) << BRUTE_CELLS;
    for (uint32_t rest = laid[i].cells; rest; rest &= rest - 1)
      image |= 1U << symmetry->cells[__builtin_ctz(rest)];
    hash += tb_mix(image);
  }
  return hash;
}

static uint64_t least_hash(const brute_puzzle *self, const brute_placement *laid, int count) {
  uint64_t least = UINT64_MAX;
  for (int i = 0; i < self->symmetry_count; i++) {
    uint64_t hash = hash_of_image(&self->symmetries[i], laid, count);
    least = TB_MIN(least, hash);
  }
  return least;
}

uint64_t brute_class_of(const brute_puzzle *puzzle, const tb_placement *placements, int32_t count) {
  brute_placement laid[BRUTE_CELLS] = {{0}};
  for (int32_t i = 0; i < count; i++) {
    int32_t size;
    tb_cell *cells = tb_placement_cells(puzzle->instance, placements[i], &size);
    laid[i].kind = puzzle->kind[placements[i].piece];
    for (int32_t k = 0; k < size; k++)
      for (int cell = 0; cell < puzzle->board.count; cell++)
        if (puzzle->indices[cell] == cells[k].row * puzzle->instance->board.width + cells[k].col)
          laid[i].cells |= 1U << cell;
    free(cells);
  }
  return least_hash(puzzle, laid, count);
}

typedef struct {
  const brute_puzzle *puzzle;
  uint32_t may_stay_empty;
  brute_placement laid[BRUTE_CELLS];
  int laid_count, used[BRUTE_KINDS];
  int64_t classes, best;
} exhaustion;

static void take_stock(exhaustion *all, int64_t worth) {
  const brute_puzzle *puzzle = all->puzzle;
  all->best = TB_MAX(all->best, worth);
  for (int kind = 0; kind < BRUTE_KINDS; kind++)
    if (all->used[kind] < puzzle->least[kind])
      return;
  all->classes += hash_of_image(&puzzle->symmetries[0], all->laid, all->laid_count) ==
                  least_hash(puzzle, all->laid, all->laid_count);
}

/* It settles the last open cell, where the strategies take the first. */
static void extend(exhaustion *all, uint32_t open, int64_t worth) {
  const brute_puzzle *puzzle = all->puzzle;
  if (!open) {
    take_stock(all, worth);
    return;
  }
  uint32_t last = 1U << (31 - __builtin_clz(open));
  if (all->may_stay_empty & last)
    extend(all, open ^ last, worth);
  for (int i = 0; i < puzzle->placement_count; i++) {
    brute_placement next = puzzle->placements[i];
    if (!(next.cells & last) || next.cells & ~open || all->used[next.kind] == puzzle->most[next.kind])
      continue;
    int64_t gain = puzzle->instance->maximize_cells ? __builtin_popcount(next.cells)
                                                    : tb_piece_worth(puzzle->instance, next.kind);
    all->used[next.kind]++;
    all->laid[all->laid_count++] = next;
    extend(all, open ^ next.cells, worth + gain);
    all->laid_count--;
    all->used[next.kind]--;
  }
}

brute_answer brute_puzzle_answer(const brute_puzzle *puzzle) {
  tb_problem problem = puzzle->instance->problem;
  bool has_gaps = problem == TB_PACK || puzzle->instance->switches & TB_GAPS;
  exhaustion all = {.puzzle = puzzle, .may_stay_empty = has_gaps ? UINT32_MAX : puzzle->optional};
  extend(&all, (uint32_t)((UINT64_C(1) << puzzle->board.count) - 1), 0);
  int64_t value = problem == TB_PACK ? all.best : all.classes;
  brute_answer answer;
  snprintf(answer.digits, sizeof answer.digits, "%" PRId64, problem == TB_TILE ? value > 0 : value);
  return answer;
}
