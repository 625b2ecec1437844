#include "engines/count/slots/key_array.h"

#include "runtime/heap.h"
#include "runtime/work.h"

enum { RING = TB_LONGEST_JUMP + 1, SOON_FULL_BYTES = 2 << 20 };

static bool has_known_end(const tb_field *field) {
  bool may_overshoot = field->form == TB_AT_LEAST && field->stride > 1;
  return field->form != TB_COLOURED && field->least == field->limit && !may_overshoot;
}

tb_key_array tb_key_array_new(const tb_slot_moves *moves) {
  int32_t ranks = moves->rank_count;
  tb_key_array self = {.moves = moves,
                       .flips = TB_NEW(moves->run, uint32_t, ranks + 1),
                       .last_exit = TB_NEW(moves->run, int32_t, ranks + 1),
                       .jumps = tb_jumps_new(moves),
                       .outlook = TB_NEW(moves->run, tb_pattern_table, 1)};
  for (int32_t rank = 0; rank <= ranks; rank++)
    self.last_exit[rank] = ranks;
  const tb_field *end = moves->fields.by_item + moves->fields.input.matrix->over.count;
  for (const tb_field *field = moves->fields.by_item; field < end; field++) {
    if (field->form == TB_NO_FIELD)
      continue;
    self.flips[field->first] ^= (uint32_t)tb_field_start(field);
    self.flips[field->last + 1] ^= (uint32_t)tb_field_guard(field);
    if (!has_known_end(field))
      self.last_exit[field->last] = field->last;
  }
  for (int32_t rank = 0; rank < ranks; rank++) {
    self.flips[rank + 1] ^= self.flips[rank];
    self.last_exit[ranks - 1 - rank] = TB_MIN(self.last_exit[ranks - 1 - rank], self.last_exit[ranks - rank]);
  }
  return self;
}

void tb_key_array_free(tb_key_array *array) {
  if (!array->moves)
    return;
  for (int32_t i = 0; i < RING; i++)
    tb_free(array->moves->run, array->waiting[i].at);
  TB_FREE_ALL(array->moves->run, array->flips, array->last_exit, array->counts, array->jumps.masks,
              array->outlook, array->allowed.at, array->arrivals.at);
}

int32_t tb_key_array_stay(const tb_key_array *array, int32_t rank) {
  int32_t exit = array->last_exit[rank];
  return exit - rank - (exit < array->moves->rank_count ? TB_LONGEST_JUMP : 0);
}

uint64_t tb_key_array_bytes(const tb_key_array *array, int32_t limbs) {
  return (uint64_t)limbs * sizeof(uint64_t) << array->moves->fields.key_bits;
}

static uint64_t take_queue(tb_key_array *self, const tb_buckets *buckets, tb_queue_set *set, int32_t rank,
                           int32_t part) {
  uint64_t top_limbs = 0;
  tb_queue *queue = tb_queue_at(buckets, set, rank, part);
  for (; queue->newest; tb_queue_shorten(buckets, set, queue)) {
    for (const uint64_t *record = queue->newest->words; record < queue->cursor; record += 1 + self->limbs) {
      uint32_t index = (uint32_t)record[0] ^ self->flips[rank];
      uint64_t *count = self->counts + (size_t)index * (size_t)self->limbs;
      if (tb_count_is_zero(count, self->limbs))
        TB_APPEND(buckets->run, self->waiting[rank % RING], index);
      tb_add_count(count, record + 1, self->limbs);
      top_limbs |= count[self->limbs - 1];
    }
    tb_checkpoint(buckets->run, TB_WORK_SCATTER * buckets->page_words);
  }
  return top_limbs;
}

uint64_t tb_key_array_take(tb_key_array *array, const tb_buckets *buckets, int32_t rank) {
  uint64_t bytes = tb_key_array_bytes(array, buckets->limbs), top_limbs = 0;
  /* Its lists, and the buckets that it may fill again, are no larger than a few times itself. */
  array->counts = tb_would_fit(buckets->run, 4 * bytes) ? tb_try_alloc(buckets->run, bytes, 1) : NULL;
  array->limbs = buckets->limbs;
  if (!array->counts)
    return 0;
  if (bytes <= SOON_FULL_BYTES) /* a page that is read first is provided twice */
    tb_touch(buckets->run, array->counts, bytes);
  for (int32_t at = rank; at < rank + RING && at <= array->moves->rank_count; at++)
    for (tb_queue_set *set = buckets->sets; set < buckets->sets + buckets->set_count; set++)
      for (int32_t part = 0; part < 1 << buckets->part_bits; part++)
        top_limbs |= take_queue(array, buckets, set, at, part);
  return top_limbs;
}

void tb_key_array_give_back(tb_key_array *array, const tb_buckets *buckets, int32_t rank) {
  for (int32_t at = rank; at < rank + RING; at++) {
    tb_numbers *waiting = &array->waiting[at % RING];
    for (; waiting->count > 0; waiting->count--) {
      uint32_t index = waiting->at[waiting->count - 1];
      uint64_t key = index ^ array->flips[at];
      tb_queue *queue = tb_queue_at(buckets, buckets->sets, at, tb_part_of(buckets, tb_key_hash(&key, 1)));
      uint64_t *record = tb_queue_push(buckets, buckets->sets, queue, 1 + array->limbs);
      tb_checkpoint(buckets->run, TB_WORK_SCATTER);
      if (!record)
        break;
      record[0] = key;
      tb_copy_words(record + 1, array->counts + (size_t)index * (size_t)array->limbs, array->limbs);
    }
  }
  tb_free(buckets->run, array->counts);
  array->counts = NULL;
}
