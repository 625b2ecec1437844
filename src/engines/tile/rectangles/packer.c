#include "engines/tile/rectangles/packer.h"

#include "engines/tile/rectangles/rules.h"
#include "engines/tile/task.h"

struct rect_packer {
  tb_task *task;
  rect_bag bag;
  rect_walk *walk;

  /* By levels: the second stage, which is given the pieces of the first. */
  rect_bag fixed_bag;
  rect_piece models[RECT_MOST_KINDS]; /* a piece of each of its kinds */
  rect_walk *fixed_walk;
  bool is_in_second_stage;

  int32_t piece_count;
  rect_piece pieces[];
};

static bool has_exact_copies(const rect_bag *bag) {
  for (int32_t k = 0; k < bag->kind_count; k++)
    if (bag->kinds[k].least < bag->kinds[k].most)
      return false;
  return true;
}

/* Until its pieces are known, the second stage has the whole bag, which tells it how much room to take. */
static bool add_second_stage(rect_packer *packer) {
  packer->fixed_bag = packer->bag;
  tb_rect_transpose(&packer->fixed_bag);
  packer->fixed_walk = tb_rect_walk_new(packer->task, &packer->fixed_bag, &tb_rect_by_fixed_columns);
  return packer->fixed_walk != NULL;
}

rect_packer *tb_rect_packer_new(tb_task *task, const rect_bag *bag, rect_plan plan) {
  if (plan.largest_first && !has_exact_copies(bag))
    return NULL;
  rect_packer *packer =
      tb_try_alloc(task->run, 1, sizeof(rect_packer) + (size_t)bag->most_pieces * sizeof(rect_piece));
  if (!packer)
    return NULL;
  packer->task = task;
  packer->bag = *bag;
  if (plan.is_transposed)
    tb_rect_transpose(&packer->bag);
  packer->walk =
      tb_rect_walk_new(task, &packer->bag, plan.by_levels ? &tb_rect_by_levels : &tb_rect_by_valleys);
  if (!packer->walk || (plan.by_levels && !add_second_stage(packer))) {
    tb_rect_packer_free(packer);
    return NULL;
  }
  tb_rect_remember_failures(packer->walk);
  tb_rect_walk_start(packer->walk, plan.largest_first ? TB_MIN(1, bag->kind_count) : bag->kind_count);
  return packer;
}

void tb_rect_packer_free(rect_packer *packer) {
  tb_rect_walk_free(packer->walk);
  tb_rect_walk_free(packer->fixed_walk);
  tb_free(packer->task->run, packer);
}

static bool are_alike(const rect_piece *a, const rect_piece *b) {
  return a->kind == b->kind && a->y == b->y && a->width == b->width;
}

/* Pieces that are alike come one after another, and make one kind. False if there are too many of those. */
static bool start_second_stage(rect_packer *packer) {
  rect_bag *fixed = &packer->fixed_bag;
  fixed->kind_count = 0;
  fixed->gaps = packer->walk->steps[0].skyline.gaps;
  for (const rect_piece *piece = packer->pieces; piece < packer->pieces + packer->piece_count; piece++) {
    if (piece == packer->pieces || !are_alike(piece, piece - 1)) {
      if (fixed->kind_count == RECT_MOST_KINDS)
        return false;
      packer->models[fixed->kind_count] = *piece;
      fixed->kinds[fixed->kind_count++] =
          (rect_kind){.sides = {piece->height, piece->width}, .area = piece->width * piece->height};
    }
    fixed->kinds[fixed->kind_count - 1].least++;
    fixed->kinds[fixed->kind_count - 1].most++;
  }
  tb_rect_walk_start(packer->fixed_walk, fixed->kind_count);
  for (int32_t k = 0; k < fixed->kind_count; k++)
    packer->fixed_walk->shapes[k].x = packer->models[k].y;
  packer->is_in_second_stage = true;
  return true;
}

static void read_second_stage(rect_packer *packer) {
  tb_rect_walk_pieces(packer->fixed_walk, packer->pieces);
  for (rect_piece *piece = packer->pieces; piece < packer->pieces + packer->piece_count; piece++) {
    int32_t x = piece->y;
    *piece = packer->models[piece->kind];
    piece->x = x;
  }
}

/* Leaves a packing of the walk's kinds in `pieces`. */
static rect_outcome find_packing(rect_packer *packer, uint64_t until) {
  for (;;) {
    if (packer->is_in_second_stage) {
      rect_outcome outcome = tb_rect_walk_on(packer->fixed_walk, until);
      packer->is_in_second_stage = outcome == RECT_PAUSED;
      if (outcome == RECT_PACKED)
        read_second_stage(packer);
      if (outcome != RECT_EXHAUSTED)
        return outcome;
    }
    rect_outcome outcome = tb_rect_walk_on(packer->walk, until);
    if (outcome == RECT_PACKED)
      packer->piece_count = tb_rect_walk_pieces(packer->walk, packer->pieces);
    if (outcome != RECT_PACKED || !packer->fixed_walk)
      return outcome;
    if (!start_second_stage(packer))
      return RECT_TOO_LARGE;
  }
}

static bool overlap(const rect_piece *a, const rect_piece *b) {
  return a->x < b->x + b->width && b->x < a->x + a->width && a->y < b->y + b->height &&
         b->y < a->y + a->height;
}

/* Moves a piece to the right until it is clear of the others. False if it is then outside the box. */
static bool slide_clear(const rect_packer *packer, rect_piece *piece) {
  for (bool has_moved = true; has_moved;) {
    has_moved = false;
    for (const rect_piece *other = packer->pieces; other < packer->pieces + packer->piece_count; other++)
      if (overlap(piece, other)) {
        piece->x = other->x + other->width;
        has_moved = true;
      }
    tb_task_spend(packer->task, 2 * (uint64_t)packer->piece_count);
  }
  return piece->x + piece->width <= packer->bag.sides[RECT_ACROSS] &&
         piece->y + piece->height <= packer->bag.sides[RECT_UP];
}

/* Lays up to so many copies on the floor of the box and on the top of each piece. Returns those that are
 * left. */
static int32_t drop_into_holes(rect_packer *packer, int32_t kind, int32_t width, int32_t height,
                               int32_t copies) {
  for (int32_t below = -1; below < packer->piece_count && copies > 0; below++) {
    int32_t y = below < 0 ? 0 : packer->pieces[below].y + packer->pieces[below].height;
    rect_piece piece = {.kind = kind, .y = y, .width = width, .height = height};
    for (; copies > 0 && slide_clear(packer, &piece); copies--)
      packer->pieces[packer->piece_count++] = piece;
  }
  return copies;
}

/* Adds the kinds that the walk left out. Returns the first that finds no hole, or else the number of kinds.
 */
static int32_t drop_the_rest(rect_packer *packer) {
  for (int32_t k = packer->walk->kind_count; k < packer->bag.kind_count; k++) {
    const rect_kind *kind = &packer->bag.kinds[k];
    int32_t width = kind->sides[RECT_ACROSS], height = kind->sides[RECT_UP];
    int32_t left = drop_into_holes(packer, k, width, height, kind->least);
    if (kind->turns)
      left = drop_into_holes(packer, k, height, width, left);
    if (left > 0)
      return k;
  }
  return packer->bag.kind_count;
}

_Noreturn static void report(const rect_packer *packer) {
  tb_move *moves = TB_NEW(packer->task->run, tb_move, packer->piece_count);
  for (int32_t i = 0; i < packer->piece_count; i++)
    moves[i] = tb_rect_move(packer->task->cover, &packer->bag, packer->pieces[i]);
  tb_tile_finish(packer->task, moves, packer->piece_count);
}

tb_outcome tb_rect_pack(rect_packer *packer, uint64_t until) {
  for (;;) {
    rect_outcome outcome = find_packing(packer, until);
    if (outcome == RECT_TOO_LARGE)
      return TB_GAVE_UP;
    if (outcome != RECT_PACKED)
      return outcome == RECT_PAUSED ? TB_UNFINISHED : TB_FINISHED;
    int32_t homeless = drop_the_rest(packer);
    if (homeless == packer->bag.kind_count)
      report(packer);
    tb_rect_walk_start(packer->walk, homeless + 1);
  }
}
