/* The cells are the primary items that are used once, in their order, and then one for each option that has
 * none of those. Options of one size and worth are one unlimited kind. */
#include "cover/listed.h"

#include "model/exact_cover.h"
#include "runtime/numbers.h"
#include "runtime/work.h"

#include <stdlib.h>

/* An option on its way to being a stencil. */
typedef struct {
  int32_t option, anchor; /* the blank of an option has -1 less its number */
  tb_stencil stencil;
  tb_range uses;
} listed_option;

typedef struct {
  tb_builder builder;
  int32_t *option_of; /* by stencil */
} listed_builder;

typedef struct {
  tb_cover *cover;
  const tb_exact_cover *given;
  bool is_exact;
  int32_t *numbers; /* by item: its cell, or else -1 less its number as a side item */
  int32_t *offsets; /* the next that are free */
  tb_use *uses;
  int32_t use_count;
  listed_option *options;
  int32_t option_count;
} option_cutter;

static tb_placement placement(const tb_cover *cover, tb_move move) {
  int32_t option = ((const listed_builder *)cover->builder)->option_of[move.stencil];
  return option >= 0 ? (tb_placement){.piece = option} : (tb_placement){.piece = -1, .row = -1 - option};
}

static void number_items(option_cutter *cutter) {
  tb_cover *cover = cutter->cover;
  const tb_exact_cover *given = cutter->given;
  tb_item *sides = TB_NEW(cover->run, tb_item, given->item_count);
  for (int32_t i = 0; i < given->item_count; i++) {
    tb_item item = given->items[i];
    if (i < given->primary_count && item.most == 1 && (item.least == 1 || !cutter->is_exact)) {
      cutter->numbers[i] = cover->cell_count++;
      continue;
    }
    cutter->numbers[i] = -1 - cover->side_item_count;
    sides[cover->side_item_count++] = (tb_item){cutter->is_exact ? item.least : 0, item.most};
  }
  cover->side_items = sides;
}

static void cut_option(option_cutter *cutter, int32_t option) {
  const tb_exact_cover *given = cutter->given;
  int32_t *cells = cutter->offsets;
  tb_stencil stencil = {0};
  tb_range uses = {.first = cutter->use_count};
  for (int32_t i = given->first_use[option]; i < given->first_use[option + 1]; i++) {
    int32_t number = cutter->numbers[given->uses[i].item];
    if (number >= 0)
      cells[stencil.size++] = number;
    else
      cutter->uses[cutter->use_count++] = (tb_use){-1 - number, given->uses[i].colour};
    tb_checkpoint(cutter->cover->run, TB_WORK_SCATTER);
  }
  uses.end = cutter->use_count;
  bool needs_own_cell = stencil.size == 0;
  if (needs_own_cell)
    cells[stencil.size++] = cutter->cover->cell_count++;
  int32_t anchor = tb_cut_stencil(&stencil, cells, stencil.size);
  cutter->offsets += stencil.size;
  stencil.worth = cutter->is_exact ? stencil.size : tb_option_worth(given, option);
  cutter->options[cutter->option_count++] = (listed_option){option, anchor, stencil, uses};
  if (needs_own_cell && cutter->is_exact)
    cutter->options[cutter->option_count++] = (listed_option){
        .option = -1 - option, .anchor = anchor, .stencil = {.offsets = cells, .size = 1, .worth = 1}};
}

static int compare_kinds(const tb_stencil *a, const tb_stencil *b) {
  return a->size != b->size ? a->size - b->size : a->worth - b->worth;
}

/* In a tie they stay as they were listed, with a blank last. A large sort must not outlast the time limit. */
static int by_kind(const void *left, const void *right, void *run) {
  const listed_option *a = left, *b = right;
  if (!tb_spend(run, TB_WORK_CALL))
    return 0;
  int order = compare_kinds(&a->stencil, &b->stencil);
  if (order != 0)
    return order;
  return a->option < 0 || b->option < 0 ? b->option - a->option : a->option - b->option;
}

static void find_kinds(option_cutter *cutter) {
  tb_cover *cover = cutter->cover;
  listed_option *options = cutter->options;
  qsort_r(options, (size_t)cutter->option_count, sizeof *options, by_kind, cover->run);
  tb_checkpoint(cover->run, 0);
  for (int32_t i = 0; i < cutter->option_count; i++) {
    cover->kind_count += i == 0 || compare_kinds(&options[i - 1].stencil, &options[i].stencil) != 0;
    options[i].stencil.kind = cover->kind_count - 1;
  }
  tb_kind *kinds = TB_NEW(cover->run, tb_kind, cover->kind_count);
  for (const listed_option *each = options; each < options + cutter->option_count; each++)
    kinds[each->stencil.kind] = (tb_kind){each->stencil.size, TB_UNLIMITED, each->stencil.worth};
  cover->kinds = kinds;
}

/* Counted two places on, each anchor's start moves into its own place as its stencils are filled in. */
static void file_by_anchor(const option_cutter *cutter, listed_builder *self) {
  tb_cover *cover = cutter->cover;
  const listed_option *end = cutter->options + cutter->option_count;
  int32_t *first = TB_NEW(cover->run, int32_t, cover->cell_count + 2);
  for (const listed_option *each = cutter->options; each < end; each++)
    first[each->anchor + 2]++;
  for (int32_t cell = 0; cell < cover->cell_count; cell++)
    first[cell + 2] += first[cell + 1];
  tb_stencil *stencils = TB_NEW(cover->run, tb_stencil, cutter->option_count);
  tb_range *uses_of = cover->side_item_count ? TB_NEW(cover->run, tb_range, cutter->option_count) : NULL;
  self->option_of = TB_NEW(cover->run, int32_t, cutter->option_count);
  for (const listed_option *each = cutter->options; each < end; each++) {
    int32_t stencil = first[each->anchor + 1]++;
    stencils[stencil] = each->stencil;
    self->option_of[stencil] = each->option;
    if (uses_of)
      uses_of[stencil] = each->uses;
    tb_checkpoint(cover->run, TB_WORK_SCATTER);
  }
  cover->stencils = stencils;
  cover->uses_of = uses_of;
  cover->stencil_count = cutter->option_count;
  cover->first_stencil = first;
}

const tb_cover *tb_listed_cover(tb_run *run, const tb_instance *instance) {
  const tb_exact_cover *given = instance->exact_cover;
  int32_t entries = given->first_use[given->option_count];
  listed_builder *self = TB_NEW(run, listed_builder, 1);
  self->builder = (tb_builder){.placement = placement, .axis_count = 1, .position = tb_position_by_number};
  tb_cover *cover = TB_NEW(run, tb_cover, 1);
  *cover =
      (tb_cover){.run = run, .gap_kind = -1, .colour_count = given->colour_count, .builder = &self->builder};
  option_cutter cutter = {.cover = cover,
                          .given = given,
                          .is_exact = tb_problem_at(instance->problem)->is_exact_cover,
                          .numbers = TB_NEW(run, int32_t, given->item_count),
                          .offsets = TB_NEW(run, int32_t, entries)};
  number_items(&cutter);
  bool has_sides = cover->side_item_count > 0;
  cover->uses = cutter.uses = TB_NEW(run, tb_use, has_sides ? entries : 0);
  cutter.options = TB_NEW(run, listed_option, (has_sides ? 2 : 1) * given->option_count);
  for (int32_t option = 0; option < given->option_count; option++)
    if (tb_has_primary_item(given, option))
      cut_option(&cutter, option);
  find_kinds(&cutter);
  file_by_anchor(&cutter, self);
  tb_free(run, cutter.numbers);
  tb_free(run, cutter.options);
  tb_number_cells_densely(cover);
  tb_measure_stencils(cover);
  return cover;
}
