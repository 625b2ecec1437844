#include "engines/tile/rectangles/packer.h"

#include "engines/tile/rectangles/rules.h"
#include "engines/tile/task.h"

struct rect_packer {
  tb_task *task;
  rect_bag bag;
  rect_walk *walk;

  /* By levels: the second stage, with a kind for each piece of the first. */
  rect_bag fixed_bag;
  rect_walk *fixed_walk;
  bool is_in_second_stage;

  int32_t piece_count;
  rect_piece pieces[];
};

static bool suits(const rect_bag *bag, rect_plan plan, int32_t pieces) {
  if (plan.largest_first)
    for (int32_t k = 0; k < bag->kind_count; k++)
      if (bag->kinds[k].least < bag->kinds[k].most)
        return false;
  return pieces <= RECT_MOST_KINDS || !(plan.by_levels || plan.largest_first);
}

/* Until its pieces are known, the second stage has the whole bag, which tells it how much room to take. */
static bool add_second_stage(rect_packer *packer) {
  packer->fixed_bag = packer->bag;
  tb_rect_transpose(&packer->fixed_bag);
  packer->fixed_walk = tb_rect_walk_new(packer->task, &packer->fixed_bag, &tb_rect_by_fixed_columns);
  return packer->fixed_walk != NULL;
}

rect_packer *tb_rect_packer_new(tb_task *task, const rect_bag *bag, rect_plan plan) {
  int32_t pieces = tb_rect_most_pieces(bag);
  size_t bytes = sizeof(rect_packer) + (size_t)pieces * sizeof(rect_piece);
  rect_packer *packer = suits(bag, plan, pieces) ? tb_try_alloc(task->run, bytes, 1) : NULL;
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

static void start_second_stage(rect_packer *packer) {
  rect_bag *fixed = &packer->fixed_bag;
  fixed->kind_count = packer->piece_count;
  fixed->gaps = packer->walk->steps[0].skyline.gaps;
  for (int32_t i = 0; i < packer->piece_count; i++) {
    rect_piece piece = packer->pieces[i];
    fixed->kinds[i] = (rect_kind){
        .sides = {piece.height, piece.width}, .area = piece.width * piece.height, .least = 1, .most = 1};
  }
  tb_rect_walk_start(packer->fixed_walk, fixed->kind_count);
  for (int32_t i = 0; i < packer->piece_count; i++)
    packer->fixed_walk->shapes[i].x = packer->pieces[i].y;
  packer->is_in_second_stage = true;
}

static void read_second_stage(rect_packer *packer) {
  rect_piece transposed[RECT_MOST_KINDS];
  int32_t count = tb_rect_walk_pieces(packer->fixed_walk, transposed);
  for (int32_t i = 0; i < count; i++)
    packer->pieces[transposed[i].kind].x = transposed[i].y;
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
    start_second_stage(packer);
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

/* Tries the floor of the box, and the top of each piece. */
static bool drop_into_hole(rect_packer *packer, int32_t kind, int32_t width, int32_t height) {
  for (int32_t below = -1; below < packer->piece_count; below++) {
    int32_t y = below < 0 ? 0 : packer->pieces[below].y + packer->pieces[below].height;
    rect_piece piece = {.kind = kind, .y = y, .width = width, .height = height};
    if (slide_clear(packer, &piece)) {
      packer->pieces[packer->piece_count++] = piece;
      return true;
    }
  }
  return false;
}

/* Adds the kinds that the walk left out. Returns the first that finds no hole, or else the number of kinds.
 */
static int32_t drop_the_rest(rect_packer *packer) {
  for (int32_t k = packer->walk->kind_count; k < packer->bag.kind_count; k++) {
    const rect_kind *kind = &packer->bag.kinds[k];
    int32_t width = kind->sides[RECT_ACROSS], height = kind->sides[RECT_UP];
    for (int32_t copy = 0; copy < kind->least; copy++)
      if (!drop_into_hole(packer, k, width, height) &&
          !(kind->turns && drop_into_hole(packer, k, height, width)))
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
    if (outcome != RECT_PACKED)
      return outcome == RECT_PAUSED ? TB_UNFINISHED : TB_FINISHED;
    int32_t homeless = drop_the_rest(packer);
    if (homeless == packer->bag.kind_count)
      report(packer);
    tb_rect_walk_start(packer->walk, homeless + 1);
  }
}
