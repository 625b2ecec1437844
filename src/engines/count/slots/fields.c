#include "engines/count/slots/fields.h"

#include "cover/supply.h"
#include "runtime/heap.h"
#include "runtime/table.h"
#include "runtime/work.h"

static bool is_usable(const tb_sweep_input *input, int32_t option) {
  if (input->weights && input->weights[option] == 0)
    return false;
  const tb_stencil *stencil = tb_option_stencil(input, option);
  if (input->cover->kinds[stencil->kind].copies == 0)
    return false;
  tb_range uses = tb_uses_of(input->cover, input->matrix->moves[option].stencil);
  for (int32_t i = uses.first; i < uses.end; i++)
    if (input->cover->side_items[input->cover->uses[i].item].most == 0)
      return false;
  return true;
}

/* A solution has at most one option of each rank. */
static void note_option(tb_fields *self, int32_t option, int32_t rank) {
  TB_FOR_EACH_IN (item, &self->input.matrix->options, option) {
    tb_field *field = &self->by_item[*item];
    field->first = TB_MIN(field->first, rank);
    field->reach += field->last != rank;
    field->last = rank;
  }
  int32_t kind_item = tb_kind_item(&self->input, option);
  if (kind_item < 0)
    return;
  const tb_stencil *stencil = tb_option_stencil(&self->input, option);
  tb_field *field = &self->by_item[kind_item];
  field->stride = TB_MAX(field->stride, 1 + stencil->more_copies);
  if (tb_has_open_range(self->input.cover, stencil->kind))
    field->form = TB_AT_LEAST;
}

static void find_ranks(tb_fields *self) {
  const tb_cover *cover = self->input.cover;
  const tb_matrix *matrix = self->input.matrix;
  bool *is_started = TB_NEW(cover->run, bool, matrix->options.count);
  int32_t listed = 0;
  for (const int32_t *cell = self->input.cells; cell < self->input.cells + cover->cell_count; cell++) {
    TB_FOR_EACH_IN (option, &matrix->over, *cell) {
      if (is_started[*option] || !is_usable(&self->input, *option))
        continue;
      is_started[*option] = true;
      self->starting.items[listed++] = *option;
      note_option(self, *option, self->rank_count);
    }
    tb_checkpoint(cover->run, TB_WORK_CALL * (uint64_t)tb_list_length(&matrix->over, *cell));
    if (listed == tb_lists_total(&self->starting))
      continue;
    self->by_item[*cell].rank = self->rank_count;
    self->cells[self->rank_count++] = *cell;
    self->starting.starts[++self->starting.count] = listed;
  }
  tb_free(cover->run, is_started);
}

/* Leaves in `codes` each use's number among the colours of its item, from 1. */
static void number_colours(tb_fields *self) {
  const tb_matrix *matrix = self->input.matrix;
  tb_run *run = self->input.cover->run;
  tb_index pairs = {.key_words = 1};
  int32_t *numbers = TB_NEW(run, int32_t, tb_lists_total(&matrix->options)); /* by pair of item and colour */
  self->codes = TB_NEW(run, uint64_t, tb_lists_total(&matrix->options));
  for (int32_t i = 0; i < tb_lists_total(&matrix->options); i++) {
    if (matrix->colours[i] == 0)
      continue;
    uint64_t pair = (uint64_t)matrix->options.items[i] << 32 | (uint64_t)matrix->colours[i];
    tb_index_reserve(run, &pairs, 1);
    uint32_t known = tb_index_number(&pairs, pair);
    if (numbers[known] == 0)
      numbers[known] = ++self->by_item[matrix->options.items[i]].colours;
    self->codes[i] = (uint64_t)numbers[known];
    tb_checkpoint(run, TB_WORK_SCATTER);
  }
  tb_index_free(run, &pairs);
  tb_free(run, numbers);
}

static uint64_t binomial(int32_t n, int32_t k) {
  uint64_t ways = k <= n;
  for (int32_t i = 1; i <= k && ways > 0; i++)
    ways = ways * (uint64_t)(n - k + i) / (uint64_t)i;
  return ways;
}

/* The word that has this number among those of its width with half of the bits set. */
static uint64_t code_of(uint64_t number, int32_t width) {
  uint64_t code = 0;
  for (int32_t bit = width - 1, ones = width / 2; ones > 0; bit--) {
    uint64_t without = binomial(bit, ones);
    if (number < without)
      continue;
    number -= without;
    code |= UINT64_C(1) << bit;
    ones--;
  }
  return code;
}

/* A use without a colour sets every bit. */
static void encode_colours(tb_fields *self) {
  const tb_lists *options = &self->input.matrix->options;
  for (int32_t i = 0; i < tb_lists_total(options); i++) {
    const tb_field *field = &self->by_item[options->items[i]];
    if (field->form != TB_COLOURED)
      continue;
    uint64_t number = self->codes[i];
    self->codes[i] = number ? code_of(number - 1, field->width) << field->shift : tb_field_mask(field);
    tb_checkpoint(self->input.cover->run, TB_WORK_CALL * (uint64_t)field->width);
  }
}

static void choose_form(tb_field *field, tb_item range) {
  bool is_open = field->form == TB_AT_LEAST || (field->stride == 1 && range.most >= field->reach);
  field->least = range.least;
  field->limit = is_open ? range.least : range.most;
  field->width = 1;
  if (field->reach == 0 || field->limit == 0) {
    field->form = TB_NO_FIELD;
  } else if (field->colours > 0) {
    field->form = TB_COLOURED;
    for (field->width = 2; binomial(field->width, field->width / 2) < (uint64_t)field->colours;)
      field->width++;
  } else if (range.most == 1 && field->stride == 1) {
    field->form = TB_ONCE;
  } else if (is_open && range.least == 1) {
    field->form = TB_TOUCHED;
  } else {
    /* An option has one kind, and may have any number of side items. So only kinds get to stop counting,
     * which doubles an option's moves. */
    if (field->form != TB_AT_LEAST) {
      field->form = TB_COUNTED;
      field->limit = is_open ? field->reach : range.most;
    }
    field->width = 1 + tb_bit_length((uint64_t)TB_MAX(field->limit, field->stride) - 1);
  }
}

/* By rank: those of these items whose fields begin there, or else end there, in the reverse order. */
static tb_lists list_by_rank(const tb_fields *self, const int32_t *items, int32_t count, bool by_first) {
  tb_run *run = self->input.cover->run;
  tb_lists ranks = tb_lists_new(run, count, count), by_rank = tb_lists_new(run, self->rank_count, count);
  for (int32_t i = count - 1; i >= 0; i--) {
    const tb_field *field = &self->by_item[items[i]];
    tb_lists_append(&ranks, by_first ? &field->first : &field->last, 1);
  }
  tb_lists_invert(run, &ranks, self->rank_count, &by_rank);
  tb_checkpoint(run, TB_WORK_CALL * (uint64_t)count);
  for (int32_t i = 0; i < count; i++)
    by_rank.items[i] = items[count - 1 - by_rank.items[i]];
  TB_FREE_ALL(run, ranks.starts, ranks.items);
  return by_rank;
}

/* The lowest that is free, within one word. */
static void take_slot(tb_field *field, uint64_t *taken, int32_t first_word) {
  for (field->word = first_word;; field->word++) {
    uint64_t starts = ~taken[field->word];
    for (int32_t i = 1; i < field->width; i++)
      starts &= starts >> 1;
    if (starts == 0)
      continue;
    field->shift = tb_lowest_bit(starts);
    taken[field->word] |= tb_field_mask(field);
    return;
  }
}

/* Of the items of one rank, those that live longest get the lowest bits, which keeps an array of keys
 * compact. */
static void give_slots(tb_fields *self) {
  tb_run *run = self->input.cover->run;
  int32_t *items = TB_NEW(run, int32_t, self->input.matrix->over.count), count = 0;
  for (int32_t item = 0; item < self->input.matrix->over.count; item++)
    if (self->by_item[item].form != TB_NO_FIELD)
      items[count++] = item;
  tb_lists dying = list_by_rank(self, items, count, false),
           born = list_by_rank(self, dying.items, count, true);
  uint64_t *taken = TB_NEW(run, uint64_t, count + 1);
  int32_t first_word = 0; /* those before it are full */
  for (int32_t rank = 0; rank < self->rank_count; rank++) {
    TB_FOR_EACH_IN (item, &born, rank) {
      while (taken[first_word] == UINT64_MAX)
        first_word++;
      tb_field *field = &self->by_item[*item];
      take_slot(field, taken, first_word);
      self->key_words = TB_MAX(self->key_words, field->word + 1);
      self->key_bits = TB_MAX(self->key_bits, 64 * field->word + field->shift + field->width);
      tb_checkpoint(run, TB_WORK_CALL + (uint64_t)self->key_words);
    }
    TB_FOR_EACH_IN (item, &dying, rank) {
      const tb_field *field = &self->by_item[*item];
      taken[field->word] &= ~tb_field_mask(field);
      first_word = TB_MIN(first_word, field->word);
    }
  }
  TB_FREE_ALL(run, born.starts, born.items, dying.starts, dying.items, taken, items);
}

tb_fields tb_fields_new(tb_sweep_input input) {
  tb_run *run = input.cover->run;
  const tb_matrix *matrix = input.matrix;
  tb_fields self = {.input = input,
                    .key_words = 1,
                    .cells = TB_NEW(run, int32_t, input.cover->cell_count),
                    .starting = tb_lists_new(run, input.cover->cell_count, matrix->options.count),
                    .by_item = TB_NEW(run, tb_field, matrix->over.count)};
  for (int32_t item = 0; item < matrix->over.count; item++)
    self.by_item[item] = (tb_field){.first = INT32_MAX, .last = -1, .stride = 1, .rank = -1};
  find_ranks(&self);
  if (matrix->colours)
    number_colours(&self);
  for (int32_t item = 0; item < matrix->over.count; item++) {
    tb_field *field = &self.by_item[item];
    self.is_hopeless |= (int64_t)field->reach * field->stride < matrix->ranges[item].least;
    choose_form(field, matrix->ranges[item]);
  }
  give_slots(&self);
  if (matrix->colours)
    encode_colours(&self);
  return self;
}

void tb_fields_free(tb_fields *fields) {
  TB_FREE_ALL(fields->input.cover->run, fields->cells, fields->starting.starts, fields->starting.items,
              fields->by_item, fields->codes);
}
