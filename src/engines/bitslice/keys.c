#include "engines/bitslice/keys.h"

#include "cover/automorphisms.h"
#include "engines/bitslice/guards.h"
#include "engines/engine.h"
#include "runtime/bits.h"
#include "runtime/heap.h"
#include "runtime/table.h"
#include "runtime/work.h"

#include <stdlib.h>

enum { NONE = -1, BYTES_AN_ENTRY = 40 };

typedef struct {
  tb_key_field field;
  int32_t least, most;
  int32_t colours;
  int64_t supply;   /* the uses of all its options together */
  int32_t unowned;  /* its options that have no cell of their own */
  bool is_own_cell; /* of one option, and of that option's blank */
  bool is_counter;
  int32_t demand;
} item_plan;

typedef struct {
  tb_keys *keys;
  const tb_matrix *matrix;
  item_plan *items;
  int32_t item_count, bits;
  tb_index pairs; /* of an item and a colour */
  int32_t *codes; /* by pair: the colour's number in the item's field */
  tb_index gates; /* by field and test */
} key_planner;

/* The entry after an option's cells is its kind, of which a quotient's option can use several copies. */
static int32_t amount_at(const tb_keys *keys, int32_t option, const int32_t *entry) {
  const tb_stencil *stencil = &keys->cover->stencils[keys->matrix.moves[option].stencil];
  return entry == tb_list(&keys->matrix.options, option) + stencil->size ? 1 + stencil->more_copies : 1;
}

/* Whether the option has a cell of its own, which is then its only one. */
static bool is_owner(const key_planner *planner, int32_t option) {
  return planner->items[*tb_list(&planner->matrix->options, option)].is_own_cell;
}

static bool is_blank(const tb_keys *keys, int32_t option) {
  return !keys->cover->whole && tb_move_placement(keys->cover, keys->matrix.moves[option]).piece < 0;
}

/* A tightened cover may have gaps, and no room for any. */
static void take_options(tb_keys *keys) {
  const tb_cover *cover = keys->cover;
  keys->option_words = TB_MAX(tb_words_for(keys->matrix.options.count), 1);
  keys->options = TB_NEW(cover->run, uint64_t, keys->option_words);
  for (int32_t option = 0; option < keys->matrix.options.count; option++)
    if (cover->kinds[cover->stencils[keys->matrix.moves[option].stencil].kind].copies != 0)
      tb_cell_toggle(keys->options, option);
}

/* A cell that has one option and a blank only tells whether that option is taken. */
static void find_own_cells(key_planner *planner) {
  tb_keys *keys = planner->keys;
  const tb_lists *over = &planner->matrix->over;
  for (int32_t cell = 0; cell < keys->cover->cell_count; cell++) {
    const int32_t *options = tb_list(over, cell);
    if (tb_list_length(over, cell) != 2 || !is_blank(keys, options[1]) ||
        keys->cover->stencils[keys->matrix.moves[options[0]].stencil].size != 1)
      continue;
    planner->items[cell].is_own_cell = true;
    keys->has_extras = true;
    tb_cell_toggle(keys->options, options[1]);
  }
}

static int32_t colour_code(key_planner *planner, int32_t item, int32_t colour) {
  tb_index *pairs = &planner->pairs;
  tb_index_reserve(planner->keys->cover->run, pairs, 1);
  int32_t *code = &planner->codes[tb_index_number(pairs, (uint64_t)item << 32 | (uint32_t)colour)];
  if (*code == 0)
    *code = ++planner->items[item].colours;
  return *code;
}

static void survey_items(key_planner *planner) {
  const tb_matrix *matrix = planner->matrix;
  for (int32_t option = 0; option < matrix->options.count; option++) {
    bool is_owned = is_owner(planner, option);
    TB_FOR_EACH_IN (entry, &matrix->options, option) {
      planner->items[*entry].supply += amount_at(planner->keys, option, entry);
      planner->items[*entry].unowned += !is_owned;
      if (tb_colour_at(matrix, entry))
        colour_code(planner, *entry, tb_colour_at(matrix, entry));
    }
    tb_checkpoint(planner->keys->cover->run,
                  TB_WORK_CALL * (uint64_t)tb_list_length(&matrix->options, option));
  }
}

/* A use without a colour has the code past all colours. An item that cannot be used too often needs no
 * counter, unless it must be used more than once. */
static void lay_out_fields(key_planner *planner) {
  for (int32_t i = 0; i < planner->item_count && planner->bits <= TB_MOST_KEY_BITS; i++) {
    item_plan *item = &planner->items[i];
    item->least = item->is_own_cell ? 0 : planner->matrix->ranges[i].least;
    item->most = planner->matrix->ranges[i].most;
    item->is_counter = item->most > 1 && (item->supply > item->most || item->least > 1);
    int32_t width =
        item->is_counter ? tb_bit_length((uint64_t)item->most) : tb_bit_length((uint64_t)item->colours + 1);
    if (planner->bits % 64 + width > 64)
      planner->bits += 64 - planner->bits % 64;
    item->field = (tb_key_field){planner->bits, width};
    planner->bits += width;
  }
}

/* The slice in which the test holds. Any test but that of a single bit gets a gate. */
static int32_t slice_of(key_planner *planner, tb_field_test gate) {
  tb_keys *keys = planner->keys;
  if (gate.field.width == 1 && gate.value == 1)
    return gate.field.bit;
  tb_index_reserve(keys->cover->run, &planner->gates, 1);
  uint64_t name = (uint64_t)(2 * gate.field.bit + gate.is_colour) << 32 | (uint32_t)gate.value;
  uint32_t number = tb_index_number(&planner->gates, name);
  keys->gates[number] = gate;
  keys->gate_count = (int32_t)planner->gates.count;
  return keys->empty_slice + 1 + (int32_t)number;
}

/* The search takes the first in a tie. Its trees are smaller if that is the item with the most options. */
static int fullest_first(const void *left, const void *right, void *over) {
  int32_t a = *(const int32_t *)left, b = *(const int32_t *)right;
  int32_t longer = tb_list_length(over, b) - tb_list_length(over, a);
  return longer != 0 ? longer : a - b;
}

static tb_demand demand_of(key_planner *planner, int32_t number) {
  const item_plan *item = &planner->items[number];
  const tb_keys *keys = planner->keys;
  int32_t degree = tb_list_length(&planner->matrix->over, number);
  bool has_owners_alone = item->most > 1 && item->unowned == 0;
  return (tb_demand){.met = slice_of(planner, (tb_field_test){.field = item->field, .value = item->least}),
                     .uses = item->field,
                     .least = item->supply == degree ? item->least : 1,
                     .degree = degree,
                     .may_branch = item->most == 1 || has_owners_alone,
                     .own_cells =
                         has_owners_alone ? TB_NEW(keys->cover->run, uint64_t, keys->key_words) : NULL};
}

static void list_demands(key_planner *planner) {
  tb_keys *keys = planner->keys;
  keys->demands = TB_NEW(keys->cover->run, tb_demand, planner->item_count + 2);
  int32_t *order = TB_NEW(keys->cover->run, int32_t, planner->item_count);
  for (int32_t i = 0; i < planner->item_count; i++) {
    planner->items[i].demand = NONE;
    if (planner->items[i].least > 0)
      order[keys->demand_count++] = i;
  }
  qsort_r(order, (size_t)keys->demand_count, sizeof *order, fullest_first, &keys->matrix.over);
  for (int32_t demand = 0; demand < keys->demand_count; demand++) {
    planner->items[order[demand]].demand = demand;
    keys->demands[demand] = demand_of(planner, order[demand]);
  }
  tb_free(keys->cover->run, order);
  if (keys->has_extras)
    keys->demands[keys->demand_count++] = (tb_demand){
        .degree = keys->cover->cell_count, .own_cells = TB_NEW(keys->cover->run, uint64_t, keys->key_words)};
  tb_demand *dummy = &keys->demands[keys->demand_count];
  dummy->degree = TB_LIST_GRAIN * planner->matrix->options.count + 1;
}

static void put_in_field(uint64_t *key, tb_key_field field, uint64_t value) {
  key[field.bit / 64] |= value << field.bit % 64;
}

/* Writes what the option does to one item. Returns the slice that rules that out, or NONE. */
static int32_t encode_use(key_planner *planner, int32_t option, const int32_t *entry) {
  tb_keys *keys = planner->keys;
  const item_plan *item = &planner->items[*entry];
  size_t record = (size_t)option * (size_t)keys->record_words;
  int32_t colour = tb_colour_at(planner->matrix, entry);
  if (item->is_counter) {
    int32_t amount = amount_at(keys, option, entry);
    put_in_field(keys->adds + record, item->field, (uint64_t)amount);
    return slice_of(planner, (tb_field_test){.field = item->field, .value = item->most - amount + 1});
  }
  int32_t code = colour ? colour_code(planner, *entry, colour) : item->colours + 1;
  put_in_field(keys->sets + record, item->field, (uint64_t)code);
  if (item->most > 1)
    return NONE;
  return slice_of(
      planner, (tb_field_test){.field = item->field, .value = colour ? code : 1, .is_colour = colour != 0});
}

static void append_padded(tb_lists *lists, int32_t *row, int32_t length, int32_t padding) {
  while (length == 0 || length % TB_LIST_GRAIN != 0)
    row[length++] = padding;
  tb_lists_append(lists, row, length);
}

static void encode_option(key_planner *planner, int32_t option, int32_t *blockers, int32_t *demands) {
  tb_keys *keys = planner->keys;
  int32_t blocker_count = 0, demand_count = 0;
  TB_FOR_EACH_IN (entry, &planner->matrix->options, option) {
    int32_t blocker = encode_use(planner, option, entry), demand = planner->items[*entry].demand;
    if (blocker != NONE)
      blockers[blocker_count++] = blocker;
    if (demand != NONE)
      demands[demand_count++] = demand;
  }
  if (is_owner(planner, option) && !is_blank(keys, option)) {
    demands[demand_count++] = keys->demand_count - 1;
    for (int32_t i = 0; i < demand_count; i++)
      if (keys->demands[demands[i]].own_cells)
        tb_cell_toggle(keys->demands[demands[i]].own_cells, *tb_list(&planner->matrix->options, option));
  }
  append_padded(&keys->blockers, blockers, blocker_count, keys->empty_slice);
  append_padded(&keys->demands_of, demands, demand_count, keys->demand_count);
  tb_checkpoint(keys->cover->run, TB_WORK_CALL * (uint64_t)blocker_count);
}

static void encode_options(key_planner *planner) {
  tb_keys *keys = planner->keys;
  tb_run *run = keys->cover->run;
  int32_t options = planner->matrix->options.count, entries = tb_lists_total(&planner->matrix->options);
  int64_t gates = 0;
  bool has_counters = false;
  for (const item_plan *item = planner->items; item < planner->items + planner->item_count; item++) {
    has_counters |= item->is_counter;
    gates += item->colours + 2 + keys->cover->most_more_copies;
  }
  keys->gates = TB_NEW(run, tb_field_test, gates);
  keys->sets = TB_NEW(run, uint64_t, (size_t)options * (size_t)keys->record_words);
  keys->adds = has_counters ? TB_NEW(run, uint64_t, (size_t)options * (size_t)keys->record_words) : NULL;
  list_demands(planner);
  keys->blockers = tb_lists_new(run, options, entries + TB_LIST_GRAIN * options);
  keys->demands_of = tb_lists_new(run, options, entries + (TB_LIST_GRAIN + 1) * options);
  int32_t longest = planner->item_count + TB_LIST_GRAIN + 1;
  int32_t *blockers = TB_NEW(run, int32_t, longest), *demands = TB_NEW(run, int32_t, longest);
  for (int32_t option = 0; option < options; option++)
    encode_option(planner, option, blockers, demands);
  TB_FREE_ALL(run, blockers, demands);
}

static void guard_fields(const key_planner *planner) {
  tb_keys *keys = planner->keys;
  tb_key_field *fields = TB_NEW(keys->cover->run, tb_key_field, planner->item_count);
  for (int32_t i = keys->cover->cell_count; i < planner->item_count; i++)
    if (planner->items[i].least == 0)
      fields[i] = planner->items[i].field;
  tb_find_guards(keys, fields);
  tb_free(keys->cover->run, fields);
}

/* False if the keys would be too long, or take too much memory. */
static bool plan_keys(key_planner *planner, uint64_t most_bytes) {
  tb_keys *keys = planner->keys;
  find_own_cells(planner);
  survey_items(planner);
  lay_out_fields(planner);
  keys->key_words = TB_MAX(tb_words_for(planner->bits), 1);
  keys->record_words = (keys->key_words + 2 + TB_RECORD_GRAIN - 1) / TB_RECORD_GRAIN * TB_RECORD_GRAIN;
  keys->empty_slice = 64 * keys->key_words;
  uint64_t bytes =
      2 * sizeof(uint64_t) * (uint64_t)keys->record_words * (uint64_t)planner->matrix->options.count;
  return planner->bits <= TB_MOST_KEY_BITS && tb_fits_share(keys->cover->run, bytes, most_bytes);
}

tb_keys *tb_keys_new(const tb_cover *cover, uint64_t most_bytes) {
  tb_run *run = cover->run;
  if (cover->cell_count + cover->side_item_count > TB_MOST_KEY_BITS ||
      !tb_fits_share(run, BYTES_AN_ENTRY * tb_most_entries(cover), most_bytes / 2))
    return NULL;
  tb_keys *keys = TB_NEW(run, tb_keys, 1);
  *keys = (tb_keys){.cover = cover, .matrix = tb_matrix_new(cover)};
  take_options(keys);
  key_planner planner = {
      .keys = keys,
      .matrix = &keys->matrix,
      .items = TB_NEW(run, item_plan, keys->matrix.over.count),
      .item_count = keys->matrix.over.count,
      .pairs = {.key_words = 1},
      .codes = TB_NEW(run, int32_t, keys->matrix.colours ? tb_lists_total(&keys->matrix.options) : 0),
      .gates = {.key_words = 1}};
  bool fits = plan_keys(&planner, most_bytes / 2);
  if (fits) {
    encode_options(&planner);
    guard_fields(&planner);
  }
  tb_index_free(run, &planner.pairs);
  tb_index_free(run, &planner.gates);
  TB_FREE_ALL(run, planner.items, planner.codes);
  if (!fits)
    tb_keys_free(keys);
  return fits ? keys : NULL;
}

void tb_keys_free(tb_keys *keys) {
  tb_run *run = keys->cover->run;
  for (int32_t i = 0; i < keys->demand_count; i++)
    tb_free(run, keys->demands[i].own_cells);
  tb_matrix_free(run, &keys->matrix);
  TB_FREE_ALL(run, keys->blockers.starts, keys->blockers.items, keys->demands_of.starts,
              keys->demands_of.items);
  TB_FREE_ALL(run, keys->guarded_of.starts, keys->guarded_of.items);
  TB_FREE_ALL(run, keys->sets, keys->adds, keys->options, keys->gates, keys->demands, keys->guarded, keys);
}
