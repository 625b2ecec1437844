#include "engines/count/tiling_set.h"

#include "cover/geometry.h"
#include "runtime/work.h"

#include <string.h>

enum {
  FIRST_ROOM = 3,  /* on a large board each takes up to megabytes */
  GROWTH_PEAK = 4, /* while it grows, the index takes at most so many times its memory */
};

tb_tiling_set tb_tiling_set_new(tb_group group, uint64_t most_bytes) {
  const tb_cover *cover = group.cover;
  tb_tiling_set set = {.group = group, .field_bits = 1};
  while (set.field_bits < tb_bit_length((uint64_t)cover->most_stencils))
    set.field_bits *= 2;
  set.classes.key_words = (int32_t)((int64_t)cover->end * set.field_bits / 64 + 1);
  set.key = TB_NEW(cover->run, uint64_t, set.classes.key_words);
  set.scratch = TB_NEW(cover->run, uint64_t, set.classes.key_words);
  tb_index_reset(cover->run, &set.classes, FIRST_ROOM);
  set.most_bytes = TB_MAX(most_bytes, set.classes.bytes);
  return set;
}

bool tb_tiling_set_make_room(tb_tiling_set *set) {
  tb_index *classes = &set->classes;
  if (!set->is_full && classes->count == classes->room)
    set->is_full = GROWTH_PEAK * classes->bytes > set->most_bytes ||
                   !tb_index_try_grow(set->group.cover->run, classes, 1);
  return !set->is_full;
}

static bool is_gap_or_blank(const tb_cover *cover, tb_move move) {
  return tb_puzzle_of(cover) ? !tb_lays_a_piece(cover, move) : tb_move_placement(cover, move).piece < 0;
}

static void write_key(const tb_tiling_set *set, int32_t symmetry, const tb_move *moves, int32_t count,
                      uint64_t *key) {
  const tb_cover *cover = set->group.cover;
  memset(key, 0, (size_t)set->classes.key_words * sizeof *key);
  for (const tb_move *move = moves; move < moves + count; move++) {
    if (is_gap_or_blank(cover, *move))
      continue;
    tb_move image = tb_image_of_move(&set->group, symmetry, *move);
    size_t bit = (size_t)image.anchor * (size_t)set->field_bits;
    int32_t field = image.stencil - tb_stencils_at(cover, image.anchor).first + 1;
    key[bit / 64] |= (uint64_t)field << bit % 64;
  }
  tb_spend(cover->run, TB_WORK_CALL * (uint64_t)cover->end);
}

bool tb_tiling_set_add(tb_tiling_set *set, const tb_move *moves, int32_t count) {
  bool has_room = tb_tiling_set_make_room(set);
  tb_index *classes = &set->classes;
  size_t bytes = (size_t)classes->key_words * sizeof *set->key;
  write_key(set, 0, moves, count, set->key);
  for (int32_t symmetry = 1; symmetry < set->group.order; symmetry++) {
    write_key(set, symmetry, moves, count, set->scratch);
    if (memcmp(set->scratch, set->key, bytes) < 0)
      memcpy(set->key, set->scratch, bytes);
  }
  uint32_t *slot = tb_index_slot(classes, set->key);
  if (*slot != TB_NO_NUMBER)
    return false;
  if (has_room)
    tb_index_fill(classes, slot);
  return true;
}

int32_t tb_tiling_set_newest(const tb_tiling_set *set, tb_move *moves) {
  const uint64_t *key = tb_index_record(&set->classes, set->classes.count - 1);
  const uint64_t mask = (UINT64_C(1) << set->field_bits) - 1;
  int32_t count = 0;
  for (int32_t cell = 0; cell < set->group.cover->end; cell++) {
    size_t bit = (size_t)cell * (size_t)set->field_bits;
    int32_t field = (int32_t)(key[bit / 64] >> bit % 64 & mask);
    if (field > 0)
      moves[count++] = (tb_move){cell, tb_stencils_at(set->group.cover, cell).first + field - 1};
  }
  return count;
}
