/* A board that is partly tiled, and the pieces that are left. */
#ifndef TB_ENGINES_TILE_POSITION_H
#define TB_ENGINES_TILE_POSITION_H

#include "engines/tile/corners.h"
#include "runtime/bits.h"
#include "runtime/numbers.h"

typedef struct tile_totals {
  int32_t open, owed;       /* cells: on the board, and of the copies that must still be laid */
  int32_t balance;          /* open cells on even bits, less those on odd ones */
  int32_t first_word;       /* with an open cell */
  int64_t leeway, variance; /* the imbalances of the copies left, and their squares */
} tile_totals;

/* Pieces are laid only in a band that starts at the first open cell. So no word before the band has an open
 * cell, each one after it is as it was at the start, and the band tells the whole board. */
typedef struct tile_position {
  const tile_corners *corners;
  int32_t corner_words; /* at the start of the band, in which corners are looked for */
  int32_t band_words, key_words;
  int32_t last_band; /* the last word at which it starts */
  int32_t twin_sum;  /* of a bit and its image under a half turn, if pieces are laid in such pairs; or 0 */
  tile_totals totals;
  uint64_t *open;
  uint64_t *counters;     /* of the copies left */
  tile_vector *available; /* the options of the pieces that have some */
} tile_position;

/* The empty board. */
tile_position tb_tile_position(const tile_corners *corners);
/* Readies it for a search that lays each piece with its twin. Its band is then the whole board. */
void tb_tile_lay_in_pairs(tile_position *position);
/* Makes a rectangle in the top left corner all that is open. Nothing may have been laid. */
void tb_tile_open_only(tile_position *position, int32_t height, int32_t width);
void tb_tile_copy_position(tile_position *to, const tile_position *from);

TB_KERNEL int32_t tb_tile_band(const tile_position *position) {
  return TB_MIN(position->totals.first_word, position->last_band);
}

/* 0 for an unlimited piece. */
TB_KERNEL int32_t tb_tile_copies_left(const tile_position *position, const tile_piece *piece) {
  return (int32_t)(position->counters[piece->counter_word] >> piece->counter_shift & piece->counter_mask);
}

/* Whether the next of so many copies left is one that must be laid. */
TB_KERNEL bool tb_tile_is_owed(const tile_piece *piece, int32_t left) {
  return left > piece->copies.most - piece->copies.least;
}

TB_KERNEL int32_t tb_tile_balance(const tile_shape *shape, int32_t anchor) {
  return anchor & 1 ? -shape->balance : shape->balance;
}

TB_KERNEL bool tb_tile_is_done(const tile_position *position) {
  const tile_shapes *shapes = &position->corners->shapes;
  if (position->totals.owed > 0)
    return false;
  int32_t gaps =
      shapes->gap_piece < 0 ? 0 : tb_tile_copies_left(position, &shapes->pieces[shapes->gap_piece]);
  return position->totals.open <= gaps;
}

TB_KERNEL void tb_tile_toggle_options(tile_position *position, int32_t piece) {
  uint32_t first = (uint32_t)position->corners->first_option[piece];
  uint32_t last = (uint32_t)position->corners->first_option[piece + 1] - 1;
  uint64_t *words = (uint64_t *)position->available;
  words[first / 64] ^= ~(uint64_t)0 << first % 64;
  for (uint32_t word = first / 64 + 1; word <= last / 64; word++)
    words[word] = ~words[word];
  words[last / 64] ^= ~(uint64_t)1 << last % 64;
}

/* `change` is -1 to lay the piece, and +1 to lift it. */
TB_KERNEL void tb_tile_change(tile_position *position, tile_step step, int32_t change) {
  const tile_shapes *shapes = &position->corners->shapes;
  const tile_shape *shape = &shapes->list[step.shape];
  const tile_piece *piece = &shapes->pieces[shape->piece];
  tile_totals *totals = &position->totals;
  for (const tile_mask *mask = shape->body; mask < shape->halo; mask++) {
    uint32_t bit = (uint32_t)(step.anchor + mask->offset);
    position->open[bit / 64] ^= mask->bits << bit % 64;
    position->open[bit / 64 + 1] ^= mask->bits >> 1 >> (63 - bit % 64);
  }
  totals->open += change * piece->size;
  totals->balance += change * tb_tile_balance(shape, step.anchor);
  totals->first_word = TB_MIN(totals->first_word, step.anchor / 64);
  while (totals->open > 0 && position->open[totals->first_word] == 0)
    totals->first_word++;
  if (piece->counter_mask == 0)
    return;
  int32_t left_with_it = tb_tile_copies_left(position, piece) + (change > 0);
  position->counters[piece->counter_word] += (uint64_t)(int64_t)change << piece->counter_shift;
  totals->owed += tb_tile_is_owed(piece, left_with_it) ? change * piece->size : 0;
  totals->leeway += change * piece->imbalance;
  totals->variance += change * piece->imbalance * piece->imbalance;
  if (left_with_it == 1)
    tb_tile_toggle_options(position, shape->piece);
}

TB_KERNEL void tb_tile_lay(tile_position *position, tile_step step) {
  tb_tile_change(position, step, -1);
}

TB_KERNEL void tb_tile_lift(tile_position *position, tile_step step) {
  tb_tile_change(position, step, +1);
}

static inline tile_step tb_tile_twin(const tile_position *position, tile_step step) {
  const tile_shapes *shapes = &position->corners->shapes;
  const tile_shape *shape = &shapes->list[step.shape];
  int32_t last_bit = step.anchor + shape->offsets[shapes->pieces[shape->piece].size - 1];
  return (tile_step){shape->opposite, position->twin_sum - last_bit};
}

/* Lays the twin of the step that was just laid, unless it is its own. False if the two overlap. */
TB_KERNEL bool tb_tile_lay_twin(tile_position *position, tile_step step) {
  tile_step twin = tb_tile_twin(position, step);
  if (tb_tile_same_step(twin, step))
    return true;
  const tile_shape *shape = &position->corners->shapes.list[twin.shape];
  for (const tile_mask *mask = shape->body; mask < shape->halo; mask++)
    if (mask->bits & ~tb_bits_from(position->open, (uint32_t)(twin.anchor + mask->offset)))
      return false;
  tb_tile_lay(position, twin);
  return true;
}

/* Writes `key_words` that tell it from any other position. The first is not 0. */
TB_KERNEL void tb_tile_write_key(const tile_position *position, uint64_t *key) {
  const int32_t band = tb_tile_band(position), band_words = position->band_words;
  key[0] = (uint64_t)band;
  for (int32_t i = 0; i < band_words; i++)
    key[1 + i] = position->open[band + i];
  for (int32_t i = 0, end = position->corners->shapes.counter_words; i < end; i++)
    key[1 + band_words + i] = position->counters[i];
}

#endif
