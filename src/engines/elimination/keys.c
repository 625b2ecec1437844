#include "engines/elimination/keys.h"

#include "runtime/numbers.h"

enum { MOST_BITS = 64 * TB_MOST_TREE_KEY_WORDS, NO_PLACE = -1 };

/* A counter of an item that has too few options to break its range would only split keys. */
static bool needs_counter(const tb_cover *cover, const tb_matrix *matrix, int32_t item) {
  tb_item range = matrix->ranges[item];
  int64_t most_uses = (int64_t)tb_list_length(&matrix->over, item) * (cover->most_more_copies + 1);
  return !tb_is_used_once(matrix, item) && (range.least > 0 || range.most < most_uses);
}

/* Returns the bits that they take, the lowest of all. None straddles two words. */
static int32_t place_counters(tb_tree_keys *keys, const tb_cover *cover, const tb_matrix *matrix) {
  int32_t next = 0;
  for (int32_t item = 0; item < matrix->over.count; item++) {
    keys->places[item] = NO_PLACE;
    if (!needs_counter(cover, matrix, item))
      continue;
    tb_item range = matrix->ranges[item];
    int32_t bits = tb_bit_length((uint64_t)range.most);
    if (next % 64 + bits >= 64)
      next = 64 * tb_words_for(next);
    if (next + bits >= MOST_BITS)
      return MOST_BITS + 1;
    uint64_t guard = (uint64_t)1 << bits;
    keys->places[item] = next;
    tb_add_at(&keys->guards, next, guard);
    tb_add_at(&keys->over_most, next, guard - 1 - (uint64_t)range.most);
    tb_add_at(&keys->at_least, next, guard - (uint64_t)range.least);
    next += bits + 1;
  }
  return next;
}

/* The items that are open at it have their bits from a node above. */
static void place_closing_items(tb_tree_keys *keys, const tb_tree_node *node) {
  tb_tree_key unused = keys->singles;
  for (int32_t i = 0; i < node->open_count; i++)
    tb_add_at(&unused, keys->places[node->items[i].item], -(uint64_t)1);
  for (int32_t i = node->open_count, word = 0; i < node->item_count; i++) {
    while (unused.words[word] == 0)
      word++;
    keys->places[node->items[i].item] = 64 * word + tb_lowest_bit(unused.words[word]);
    unused.words[word] &= unused.words[word] - 1;
  }
}

bool tb_lay_out_keys(tb_tree_keys *keys, const tb_cover *cover, const tb_matrix *matrix,
                     const tb_tree *tree) {
  *keys = (tb_tree_keys){.places = TB_NEW(cover->run, int32_t, matrix->over.count)};
  int32_t counter_bits = place_counters(keys, cover, matrix), bits = counter_bits + tree->width;
  if (bits > MOST_BITS) {
    tb_free(cover->run, keys->places);
    keys->places = NULL;
    return false;
  }
  keys->words = bits > 128 ? TB_MOST_TREE_KEY_WORDS : TB_MAX(tb_words_for(bits), 1);
  for (int32_t place = counter_bits; place < bits; place++)
    tb_add_at(&keys->singles, place, 1);
  for (int32_t node = tree->node_count - 1; node >= 0; node--) {
    place_closing_items(keys, &tree->nodes[node]);
    tb_checkpoint(cover->run, (uint64_t)tree->nodes[node].item_count);
  }
  return true;
}

/* Only a quotient has moves of several copies, and it has no side items. */
tb_tree_key tb_key_of_option(const tb_tree_keys *keys, const tb_cover *cover, const tb_matrix *matrix,
                             int32_t option) {
  uint64_t copies = 1 + (uint64_t)cover->stencils[matrix->moves[option].stencil].more_copies;
  tb_tree_key key = {0};
  TB_FOR_EACH_IN (item, &matrix->options, option)
    if (keys->places[*item] != NO_PLACE)
      tb_add_at(&key, keys->places[*item], *item < cover->cell_count ? 1 : copies);
  return key;
}
