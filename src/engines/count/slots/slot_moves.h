/* Options as moves on the keys of fields.h.
 *
 * A move takes a key that waits at its rank, changes some fields, and jumps to the rank of the first cell
 * that is still open. A jump is short, so it may land on a covered cell. Each rank's first move passes such
 * on. */
#ifndef TB_ENGINES_COUNT_SLOTS_SLOT_MOVES_H
#define TB_ENGINES_COUNT_SLOTS_SLOT_MOVES_H

#include "engines/count/slots/fields.h"

enum { TB_LONGEST_JUMP = 15, TB_PASS = -1 };

/* A move needs `key & TESTED == WANTED`, and makes it `(key | SET) + ADD`. */
typedef enum tb_move_mask { TB_SET, TB_ADD, TB_TESTED, TB_WANTED, TB_MOVE_MASKS } tb_move_mask;

typedef struct tb_slot_move {
  int32_t option; /* or TB_PASS */
  uint32_t weight;
  uint32_t leaves_open; /* bit i, unless it covers the cell i ranks on */
} tb_slot_move;

typedef struct tb_slot_moves {
  tb_run *run;
  tb_fields fields;
  int32_t rank_count, key_words;
  uint32_t most_weight;
  int32_t widest_counter;
  /* That one move sets, and that may be set already. Each doubles the keys that it takes to the same key. */
  int32_t most_shared_fields;
  int32_t *first_move; /* by rank, up to and including `rank_count` */
  tb_slot_move *list;
  uint64_t *masks;    /* by move and tb_move_mask: a key */
  uint64_t *turnover; /* by rank: what happens to the fields that begin and end there */
  int32_t *due_since; /* by rank: the last birth of a field that ends there, and has a least */
} tb_slot_moves;

/* What tb_slot_moves_new would take. */
uint64_t tb_slot_moves_bytes(const tb_fields *fields);
/* It takes the fields over. */
tb_slot_moves tb_slot_moves_new(tb_fields fields);
void tb_slot_moves_free(tb_slot_moves *moves);

TB_KERNEL uint64_t *tb_mask_of(const tb_slot_moves *moves, int32_t move, tb_move_mask mask) {
  return moves->masks + ((size_t)move * TB_MOVE_MASKS + mask) * (size_t)moves->key_words;
}

/* The key before any move. */
const uint64_t *tb_first_key(const tb_slot_moves *moves);

/* What a use of an item clashes with for good: its fields' bits only ever come on. `entry` is its place in
 * the matrix's options. */
static inline uint64_t tb_lasting_clash(const tb_fields *fields, const tb_field *field, int32_t entry) {
  if (field->form == TB_COLOURED) {
    uint64_t others = tb_field_mask(field) & ~fields->codes[entry];
    return others ? others : tb_field_mask(field);
  }
  return field->form == TB_ONCE || field->form == TB_COUNTED ? tb_field_guard(field) : 0;
}

/* A jump needs every bit of DUE in `key + SLACK`, and makes it `(key & KEEP) | FRESH`. */
typedef enum tb_jump_mask { TB_KEEP, TB_FRESH, TB_SLACK, TB_DUE, TB_JUMP_MASKS } tb_jump_mask;

/* The jumps from one rank. */
typedef struct tb_jumps {
  int32_t longest;
  uint64_t *masks; /* by length and tb_jump_mask: a key */
} tb_jumps;

tb_jumps tb_jumps_new(const tb_slot_moves *moves);
void tb_jumps_at(tb_jumps *jumps, const tb_slot_moves *moves, int32_t rank);

/* The field of the cell so many ranks on, or NULL if no move so far can have covered it. */
static inline const tb_field *tb_cell_ahead(const tb_slot_moves *moves, int32_t rank, int32_t ahead) {
  const tb_field *field = &moves->fields.by_item[moves->fields.cells[rank + ahead]];
  return field->first <= rank ? field : NULL;
}

/* Makes the move with these masks, and then the jump with those. False if an item is left short. */
TB_KERNEL bool tb_land(const uint64_t *key, const uint64_t *move, const uint64_t *jump, int32_t words,
                       uint64_t *next) {
  uint64_t missing = 0;
  for (int32_t i = 0; i < words; i++) {
    uint64_t moved = (key[i] | move[TB_SET * words + i]) + move[TB_ADD * words + i];
    missing |= jump[TB_DUE * words + i] & ~(moved + jump[TB_SLACK * words + i]);
    next[i] = (moved & jump[TB_KEEP * words + i]) | jump[TB_FRESH * words + i];
  }
  return missing == 0;
}

#endif
