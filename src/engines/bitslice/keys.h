/* A cover as `bitslice` reads it. A node of the search is a key: a bit for each cell, and a field for each
 * other item, which holds its uses or its colour.
 *
 * The search turns a block of keys on its side. A *slice* has one bit for each key of the block. Slice i is
 * bit i of each, and the slices after those hold the gates: tests of a field.
 *
 * An option with no item that is used exactly once has an *own cell* (cover.h), and is its *owner*. */
#ifndef TB_ENGINES_BITSLICE_KEYS_H
#define TB_ENGINES_BITSLICE_KEYS_H

#include "cover/cover.h"
#include "cover/lists.h"

enum {
  TB_MOST_KEY_BITS = 4096,
  TB_RECORD_GRAIN = 4, /* words; a record is copied so many at a time */
  TB_LIST_GRAIN = 3, /* the lists of an option are padded to a multiple, so that loops over them end alike */
  TB_GUARDS = 4,
};

typedef struct tb_key_field {
  int32_t bit, width; /* within one word */
} tb_key_field;

/* It holds if the field is at least the value, or for a colour if the field has some other. */
typedef struct tb_field_test {
  tb_key_field field;
  int32_t value;
  bool is_colour;
} tb_field_test;

/* An item that a solution must use. */
typedef struct tb_demand {
  int32_t met; /* the slice in which it has its least */
  tb_key_field uses;
  int32_t least;  /* 1 where the number of its options says no more than whether it has any */
  int32_t degree; /* its options */
  bool may_branch;
  /* NULL, or for an item that may have several options: their own cells, as a key. The branch that takes one
   * closes the cells of those before it, so that no solution comes twice in another order. */
  uint64_t *own_cells;
} tb_demand;

/* Each option of the item has one of these cells. Once they are covered, its field means nothing. */
typedef struct tb_guarded_field {
  tb_key_field field;
  int32_t guards[TB_GUARDS];
} tb_guarded_field;

typedef struct tb_keys {
  const tb_cover *cover;
  tb_matrix matrix;
  /* A record is a key, padding, its weight, and its link to its parent. */
  int32_t key_words, record_words;
  uint64_t *sets, *adds; /* by option, a record each: it makes (key | set) + add. `adds` may be NULL. */
  uint64_t
      *options; /* a bit for each that may be taken. The blank of an own cell is not: the cell stays open. */
  int32_t option_words;

  tb_field_test *gates;
  int32_t gate_count;
  int32_t empty_slice; /* between the bits and the gates */
  tb_lists blockers;   /* by option: the slices that rule it out */

  tb_demand *demands; /* past them is a dummy, for padding */
  int32_t demand_count;
  /* Whether the last demand is for any option with a cell of its own. It is never met, and is branched on
   * once nothing else can be, since a solution may be part of a larger one. */
  bool has_extras;
  tb_lists demands_of; /* by option */

  tb_guarded_field *guarded;
  tb_lists guarded_of; /* by option, unless none is guarded; and last a list of them all */
} tb_keys;

/* NULL if its keys would be too long, or its tables would take more than these bytes. */
tb_keys *tb_keys_new(const tb_cover *cover, uint64_t most_bytes);
void tb_keys_free(tb_keys *keys);

static inline uint64_t *tb_weight_of(const tb_keys *keys, uint64_t *record) {
  return &record[keys->record_words - 2];
}

/* The parent's index in its level in the high half, and the option that led from it in the low. */
static inline uint64_t *tb_link_of(const tb_keys *keys, uint64_t *record) {
  return &record[keys->record_words - 1];
}

#endif
