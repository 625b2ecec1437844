#include "engines/count/slots/slot_moves.h"

#include "runtime/heap.h"
#include "runtime/work.h"

#include <string.h>

/* The turnover of a rank is laid out as a jump of length 1. */
static uint64_t *turnover_at(const tb_slot_moves *self, int32_t rank, tb_jump_mask mask) {
  return self->turnover + ((size_t)(rank + 1) * TB_JUMP_MASKS + mask) * (size_t)self->key_words;
}

const uint64_t *tb_first_key(const tb_slot_moves *moves) {
  return turnover_at(moves, -1, TB_FRESH);
}

static void list_turnover(tb_slot_moves *self) {
  size_t key_bytes = (size_t)self->key_words * sizeof(uint64_t);
  for (int32_t rank = 0; rank < self->rank_count; rank++) {
    memset(turnover_at(self, rank, TB_KEEP), 0xff, key_bytes);
    tb_checkpoint(self->run, TB_JUMP_MASKS * key_bytes);
  }
  const tb_field *end = self->fields.by_item + self->fields.input.matrix->over.count;
  for (const tb_field *field = self->fields.by_item; field < end; field++) {
    if (field->form == TB_NO_FIELD)
      continue;
    tb_checkpoint(self->run, TB_WORK_CALL + key_bytes);
    turnover_at(self, field->last, TB_KEEP)[field->word] &= ~tb_field_mask(field);
    self->widest_counter = TB_MAX(self->widest_counter, tb_is_counter(field) ? field->width : 0);
    turnover_at(self, field->first - 1, TB_FRESH)[field->word] |= tb_field_start(field);
    if (field->least == 0 || field->rank >= 0) /* no key leaves a rank with its cell open */
      continue;
    turnover_at(self, field->last, TB_DUE)[field->word] |= tb_field_guard(field);
    turnover_at(self, field->last, TB_SLACK)[field->word] |= (uint64_t)(field->limit - field->least)
                                                             << field->shift;
    self->due_since[field->last] = TB_MAX(self->due_since[field->last], field->first);
  }
}

/* The counter of the option's kind, if one test of its guard will not do. */
static const tb_field *awkward_counter(const tb_fields *fields, int32_t option) {
  int32_t item = tb_kind_item(&fields->input, option);
  const tb_field *field = item < 0 ? NULL : &fields->by_item[item];
  if (!field || !tb_is_counter(field))
    return NULL;
  return field->form == TB_AT_LEAST || tb_option_stencil(&fields->input, option)->more_copies ? field : NULL;
}

static uint64_t most_moves(const tb_fields *fields) {
  uint64_t moves = (uint64_t)fields->rank_count;
  for (int32_t i = 0; i < tb_lists_total(&fields->starting); i++) {
    const tb_field *counter = awkward_counter(fields, fields->starting.items[i]);
    moves += !counter ? 1 : counter->form == TB_AT_LEAST ? 2 : (uint64_t)counter->width;
  }
  return moves;
}

uint64_t tb_slot_moves_bytes(const tb_fields *fields) {
  uint64_t key_bytes = (uint64_t)fields->key_words * sizeof(uint64_t);
  return most_moves(fields) * (sizeof(tb_slot_move) + TB_MOVE_MASKS * key_bytes) +
         (uint64_t)(fields->rank_count + 1) * (2 * sizeof(int32_t) + TB_JUMP_MASKS * key_bytes);
}

/* All of the option but the counter, which may be NULL. */
static void write_move(tb_slot_moves *self, int32_t move, int32_t option, int32_t rank,
                       const tb_field *counter) {
  const tb_fields *fields = &self->fields;
  const tb_lists *options = &fields->input.matrix->options;
  uint64_t *set = tb_mask_of(self, move, TB_SET), *add = tb_mask_of(self, move, TB_ADD);
  uint64_t *tested = tb_mask_of(self, move, TB_TESTED);
  uint32_t covers = 0, weight = fields->input.weights ? fields->input.weights[option] : 1;
  int32_t shared_fields = 0;
  for (int32_t entry = options->starts[option]; entry < options->starts[option + 1]; entry++) {
    const tb_field *field = &fields->by_item[options->items[entry]];
    if (field->form == TB_NO_FIELD || field == counter)
      continue;
    tested[field->word] |= tb_lasting_clash(fields, field, entry);
    if (field->form == TB_COUNTED)
      add[field->word] |= UINT64_C(1) << field->shift;
    else
      set[field->word] |= field->form == TB_COLOURED ? fields->codes[entry] : tb_field_guard(field);
    shared_fields += field->form == TB_TOUCHED || field->form == TB_COLOURED;
    int32_t ahead = field->rank - rank;
    if (ahead >= 0 && ahead <= TB_LONGEST_JUMP)
      covers |= UINT32_C(1) << ahead;
  }
  self->list[move] = (tb_slot_move){option, weight, ~covers};
  self->most_weight = TB_MAX(self->most_weight, weight);
  self->most_shared_fields = TB_MAX(self->most_shared_fields, shared_fields);
}

static void test_counter(const tb_slot_moves *self, int32_t move, const tb_field *counter, uint64_t tested,
                         uint64_t wanted) {
  tb_mask_of(self, move, TB_TESTED)[counter->word] |= tested;
  tb_mask_of(self, move, TB_WANTED)[counter->word] |= wanted;
}

/* A counter is below a bound if it first differs from the bound at one of the bound's 1 bits. Each of those
 * is a move, and no key allows two of them. Returns the next move. */
static int32_t write_moves(tb_slot_moves *self, int32_t move, int32_t option, int32_t rank) {
  const tb_field *counter = awkward_counter(&self->fields, option);
  if (!counter) {
    write_move(self, move, option, rank, NULL);
    return move + 1;
  }
  uint64_t unit = UINT64_C(1) << counter->shift, guard = tb_field_guard(counter);
  uint64_t step = unit * (uint64_t)(1 + tb_option_stencil(&self->fields.input, option)->more_copies);
  uint64_t bound = counter->form == TB_AT_LEAST ? guard : guard - step + unit;
  for (uint64_t rest = bound; rest; rest &= rest - 1, move++) {
    write_move(self, move, option, rank, counter);
    test_counter(self, move, counter, tb_field_mask(counter) & -(rest & -rest), rest & (rest - 1));
    tb_mask_of(self, move, TB_ADD)[counter->word] |= step;
  }
  if (counter->form == TB_AT_LEAST) {
    write_move(self, move, option, rank, counter);
    test_counter(self, move++, counter, guard, guard);
  }
  return move;
}

static void list_moves(tb_slot_moves *self) {
  uint64_t move_work = TB_WORK_ALLOCATE + TB_MOVE_MASKS * sizeof(uint64_t) * (uint64_t)self->key_words;
  int32_t move = 0;
  for (int32_t rank = 0; rank < self->rank_count; rank++) {
    const tb_field *cell = tb_cell_ahead(self, rank, 0);
    self->list[move] = (tb_slot_move){.option = TB_PASS, .weight = 1, .leaves_open = ~UINT32_C(1)};
    test_counter(self, move++, cell, tb_field_guard(cell), tb_field_guard(cell));
    TB_FOR_EACH_IN (option, &self->fields.starting, rank)
      move = write_moves(self, move, *option, rank);
    self->first_move[rank + 1] = move;
    tb_checkpoint(self->run, move_work * (uint64_t)(move - self->first_move[rank]));
  }
}

tb_slot_moves tb_slot_moves_new(tb_fields fields) {
  tb_run *run = fields.input.cover->run;
  size_t moves = most_moves(&fields), words = (size_t)fields.key_words, ranks = (size_t)fields.rank_count + 1;
  tb_slot_moves self = {.run = run,
                        .fields = fields,
                        .rank_count = fields.rank_count,
                        .key_words = fields.key_words,
                        .most_weight = 1,
                        .first_move = TB_NEW(run, int32_t, ranks),
                        .list = TB_NEW(run, tb_slot_move, moves <= INT32_MAX ? moves : SIZE_MAX),
                        .masks = TB_NEW(run, uint64_t, moves * TB_MOVE_MASKS * words),
                        .turnover = TB_NEW(run, uint64_t, ranks * TB_JUMP_MASKS * words),
                        .due_since = TB_NEW(run, int32_t, ranks)};
  list_turnover(&self);
  list_moves(&self);
  return self;
}

void tb_slot_moves_free(tb_slot_moves *moves) {
  tb_fields_free(&moves->fields);
  TB_FREE_ALL(moves->run, moves->first_move, moves->list, moves->masks, moves->turnover, moves->due_since);
}

tb_jumps tb_jumps_new(const tb_slot_moves *moves) {
  size_t words = (size_t)moves->key_words;
  tb_jumps jumps = {.masks = TB_NEW(moves->run, uint64_t, (TB_LONGEST_JUMP + 1) * TB_JUMP_MASKS * words)};
  memset(jumps.masks + TB_KEEP * words, 0xff, words * sizeof *jumps.masks);
  return jumps;
}

/* No jump passes the whole life of an item that has a least, since it would not be there to be checked. Nor
 * does one pass a cell that no move has touched. */
void tb_jumps_at(tb_jumps *jumps, const tb_slot_moves *moves, int32_t rank) {
  int32_t words = moves->key_words, length = 0;
  uint64_t *shorter = jumps->masks;
  do {
    uint64_t *jump = shorter + (size_t)TB_JUMP_MASKS * (size_t)words;
    const uint64_t *step = turnover_at(moves, rank + length, TB_KEEP);
    for (int32_t i = 0; i < words; i++) {
      uint64_t keep = step[TB_KEEP * words + i];
      jump[TB_KEEP * words + i] = shorter[TB_KEEP * words + i] & keep;
      jump[TB_FRESH * words + i] = (shorter[TB_FRESH * words + i] & keep) | step[TB_FRESH * words + i];
      jump[TB_SLACK * words + i] = shorter[TB_SLACK * words + i] | step[TB_SLACK * words + i];
      jump[TB_DUE * words + i] = shorter[TB_DUE * words + i] | step[TB_DUE * words + i];
    }
    shorter = jump;
    length++;
  } while (length < TB_LONGEST_JUMP && rank + length < moves->rank_count &&
           moves->due_since[rank + length] <= rank && tb_cell_ahead(moves, rank, length));
  jumps->longest = length;
}
