#include "engines/count/pin.h"

#include "runtime/cpu.h"

/* A placement within one word of a key. */
typedef struct ranked_cells {
  int32_t first; /* the rank of bit 0 */
  uint64_t bits;
} ranked_cells;

/* The image is a placement too, so it also fits the window. */
static ranked_cells image_of(const tb_pin *pin, const tb_cell_order *order, int32_t symmetry,
                             ranked_cells cells) {
  int32_t ranks[64], size = 0;
  ranked_cells image = {.first = INT32_MAX};
  for (uint64_t rest = cells.bits; rest; rest &= rest - 1, size++) {
    int32_t cell = order->cells[cells.first + tb_lowest_bit(rest)];
    ranks[size] = order->ranks[tb_image_of_cell(&pin->group, symmetry, cell)];
    image.first = TB_MIN(image.first, ranks[size]);
  }
  for (int32_t i = 0; i < size; i++)
    image.bits |= UINT64_C(1) << (uint32_t)(ranks[i] - image.first) % 64;
  return image;
}

/* The size of a placement's orbit if it comes first in it, and otherwise 0. */
static uint32_t orbit_weight(const tb_pin *pin, const tb_cell_order *order, ranked_cells cells) {
  int32_t stabiliser_size = 1; /* the identity */
  for (int32_t i = 1; i < pin->group.order; i++) {
    ranked_cells image = image_of(pin, order, i, cells);
    if (image.first < cells.first || (image.first == cells.first && image.bits < cells.bits))
      return 0;
    stabiliser_size += image.first == cells.first && image.bits == cells.bits;
  }
  return (uint32_t)(pin->group.order / stabiliser_size);
}

void tb_pin_apply(const tb_pin *pin, tb_key_moves *moves, int32_t rank) {
  if (pin->kind < 0)
    return;
  int32_t kept = 0;
  for (int32_t i = 0; i < moves->count; i++) {
    tb_key_move move = moves->list[i];
    if (move.kind == pin->kind)
      move.weight = orbit_weight(pin, moves->order, (ranked_cells){rank, move.clash & moves->window_mask});
    if (move.weight > 0)
      moves->list[kept++] = move;
  }
  moves->count = kept;
}

/* The kind with one copy and the fewest stencils, which leaves the fewest placements; or -1. One that every
 * tiling uses comes before any that is optional. */
static int32_t most_symmetric_single(const tb_cover *cover) {
  int32_t *stencils = TB_NEW(cover->run, int32_t, cover->kind_count), best = -1;
  for (int32_t i = 0; i < cover->stencil_count; i++)
    stencils[cover->stencils[i].kind]++;
  for (int32_t kind = 0; kind < cover->kind_count; kind++) {
    bool is_single = cover->kinds[kind].copies == 1 && stencils[kind] > 0;
    stencils[kind] += tb_optional_copies(cover, kind) > 0 ? cover->stencil_count : 0;
    if (is_single && (best < 0 || stencils[kind] < stencils[best]))
      best = kind;
  }
  tb_free(cover->run, stencils);
  return best;
}

static bool is_offered(const tb_pin *pin, tb_key_moves *moves, int32_t rank) {
  tb_key_moves_at(moves, rank);
  tb_pin_apply(pin, moves, rank);
  for (int32_t i = 0; i < moves->count; i++)
    if (moves->list[i].kind == pin->kind)
      return true;
  return false;
}

tb_pin tb_pin_choose(tb_key_moves *moves) {
  const tb_cell_order *order = moves->order;
  bool may_pin = order->cover->has_copies && !order->cover->whole && moves->window_words == 1;
  tb_pin pin = {.kind = may_pin ? most_symmetric_single(order->cover) : -1};
  if (pin.kind < 0)
    return pin;
  pin.group = tb_group_new(order->cover, TB_KEEPING_KINDS);
  pin.last_rank = order->cell_count;
  if (tb_optional_copies(order->cover, pin.kind) > 0)
    return pin;
  pin.last_rank--;
  while (pin.last_rank >= 0 && !is_offered(&pin, moves, pin.last_rank))
    pin.last_rank--;
  return pin;
}
