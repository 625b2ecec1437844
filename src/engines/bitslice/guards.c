#include "engines/bitslice/guards.h"

#include "runtime/heap.h"
#include "runtime/work.h"

#include <string.h>

enum { UNGUARDED = -1 };

static bool has_cell(const tb_matrix *matrix, int32_t option, int32_t cell) {
  TB_FOR_EACH_IN (item, &matrix->options, option)
    if (*item == cell)
      return true;
  return false;
}

/* The cell that most of these options have. `tallies` is scratch space. */
static int32_t commonest_cell(const tb_keys *keys, const int32_t *options, int32_t count, int32_t *tallies) {
  int32_t cells = keys->cover->cell_count, best = 0;
  memset(tallies, 0, (size_t)keys->matrix.over.count * sizeof *tallies);
  for (int32_t i = 0; i < count; i++)
    TB_FOR_EACH_IN (item, &keys->matrix.options, options[i])
      tallies[*item]++;
  for (int32_t cell = 1; cell < cells; cell++)
    best = tallies[cell] > tallies[best] ? cell : best;
  tb_checkpoint(keys->cover->run, TB_WORK_CALL * (uint64_t)count + TB_WORK_COPY * (uint64_t)cells);
  return best;
}

/* Greedily. It fails if a few cells are not enough. `unguarded` and `tallies` are scratch space. */
static bool choose_guards(const tb_keys *keys, int32_t item, int32_t *guards, int32_t *unguarded,
                          int32_t *tallies) {
  int32_t count = tb_list_length(&keys->matrix.over, item);
  memcpy(unguarded, tb_list(&keys->matrix.over, item), (size_t)count * sizeof *unguarded);
  for (int32_t i = 0; i < TB_GUARDS; i++) {
    guards[i] = count > 0 ? commonest_cell(keys, unguarded, count, tallies) : guards[0];
    int32_t left = 0;
    for (int32_t k = 0; k < count; k++)
      if (!has_cell(&keys->matrix, unguarded[k], guards[i]))
        unguarded[left++] = unguarded[k];
    count = left;
  }
  return count == 0;
}

static void list_guarded(tb_keys *keys, const int32_t *numbers, int32_t count) {
  int32_t *row = TB_NEW(keys->cover->run, int32_t, count);
  for (int32_t option = 0; count > 0 && option < keys->matrix.options.count; option++) {
    int32_t length = 0;
    TB_FOR_EACH_IN (item, &keys->matrix.options, option)
      if (numbers[*item] != UNGUARDED)
        row[length++] = numbers[*item];
    tb_lists_append(&keys->guarded_of, row, length);
  }
  for (int32_t i = 0; i < count; i++)
    row[i] = i;
  tb_lists_append(&keys->guarded_of, row, count);
  tb_free(keys->cover->run, row);
}

void tb_find_guards(tb_keys *keys, const tb_key_field *fields) {
  tb_run *run = keys->cover->run;
  const tb_matrix *matrix = &keys->matrix;
  int32_t items = matrix->over.count, options = matrix->options.count, count = 0, entries = 0;
  int32_t *numbers = TB_NEW(run, int32_t, items); /* by item: its place in `guarded` */
  int32_t *tallies = TB_NEW(run, int32_t, items), *unguarded = TB_NEW(run, int32_t, options);
  keys->guarded = TB_NEW(run, tb_guarded_field, items);
  for (int32_t item = 0; item < items; item++) {
    keys->guarded[count] = (tb_guarded_field){.field = fields[item]};
    bool is_guarded =
        fields[item].width > 0 && choose_guards(keys, item, keys->guarded[count].guards, unguarded, tallies);
    numbers[item] = is_guarded ? count++ : UNGUARDED;
    entries += is_guarded ? tb_list_length(&matrix->over, item) + 1 : 0;
  }
  keys->guarded_of = tb_lists_new(run, options + 1, entries);
  list_guarded(keys, numbers, count);
  TB_FREE_ALL(run, numbers, tallies, unguarded);
}
