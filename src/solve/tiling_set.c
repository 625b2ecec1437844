#include "solve/tiling_set.h"

#include <string.h>

enum {
  FIRST_ROOM = 3,  /* on a large board each takes megabytes */
  GROWTH_PEAK = 4, /* while it grows, the index takes at most so many times its memory */
};

tb_tiling_set tb_tiling_set_new(const tb_cover *cover, uint64_t most_bytes) {
  int32_t words = cover->end / 2 + 1;
  tb_tiling_set set = {.group = tb_distinct_group(cover),
                       .classes = {.key_words = words},
                       .labels = TB_NEW(cover->run, int32_t, 2 * words)};
  set.scratch = tb_class_scratch(&set.group);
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

bool tb_tiling_set_add(tb_tiling_set *set, const tb_move *moves, int32_t count) {
  bool has_room = tb_tiling_set_make_room(set);
  tb_index *classes = &set->classes;
  tb_label_class(&set->group, moves, count, set->labels, set->scratch);
  uint64_t *key = tb_index_record(classes, classes->count); /* its scratch record */
  memcpy(key, set->labels, (size_t)classes->key_words * sizeof *key);
  uint32_t *slot = tb_index_slot(classes, key);
  if (*slot != TB_NO_NUMBER)
    return false;
  if (has_room)
    tb_index_fill(classes, slot);
  return true;
}
