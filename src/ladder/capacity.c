#include "ladder/capacity.h"

#include "runtime/context.h"
#include "runtime/numbers.h"

#include <stdlib.h>

static int densest_first(const void *left, const void *right, void *kinds) {
  int32_t a = *(const int32_t *)left, b = *(const int32_t *)right;
  const tb_kind *kind = kinds;
  int64_t lead = (int64_t)kind[b].worth * kind[a].size - (int64_t)kind[a].worth * kind[b].size;
  return lead ? (lead > 0) - (lead < 0) : a - b;
}

tb_capacity_table tb_capacity_table_new(const tb_cover *cover) {
  tb_run *run = cover->run;
  tb_capacity_table table = {.counts_cells = tb_problem_of(run)->is_exact_cover ||
                                             tb_context_of(run)->instance->maximize_cells,
                             .by_density = TB_NEW(run, int32_t, cover->kind_count),
                             .smallest_size = cover->smallest_size};
  int32_t kinds = 0;
  bool *is_listed = TB_NEW(run, bool, cover->kind_count);
  for (int32_t i = 0; i < cover->stencil_count; i++) {
    const tb_stencil *stencil = &cover->stencils[i];
    if (is_listed[stencil->kind])
      continue;
    is_listed[stencil->kind] = true;
    table.by_density[kinds++] = stencil->kind;
    table.size_step = tb_gcd(table.size_step, stencil->size);
    table.has_spare_copies |=
        cover->kinds[stencil->kind].copies == TB_UNLIMITED || tb_optional_copies(cover, stencil->kind) > 0;
  }
  tb_free(run, is_listed);
  qsort_r(table.by_density, kinds, sizeof *table.by_density, densest_first, (void *)cover->kinds);
  for (bool is_unlimited = false; table.count < kinds && !is_unlimited; table.count++)
    is_unlimited = cover->kinds[table.by_density[table.count]].copies == TB_UNLIMITED;
  return table;
}

/* Dantzig's bound for a knapsack: the densest kinds first, and a fraction of the piece that overflows. */
static int64_t fill_by_density(const tb_capacity_table *table, const tb_stock *stock, int32_t cells) {
  int64_t worth = 0;
  for (int32_t i = 0; i < table->count; i++) {
    const tb_kind *kind = &stock->kinds[table->by_density[i]];
    int64_t copies = stock->copies_left[table->by_density[i]];
    if (copies * kind->size >= cells)
      return worth + (kind->worth == 1 ? cells / kind->size : (int64_t)cells * kind->worth / kind->size);
    worth += copies * kind->worth;
    cells -= (int32_t)copies * kind->size;
  }
  return worth;
}

int64_t tb_capacity_of(const tb_capacity_table *table, const tb_stock *stock, int32_t cells) {
  if (table->count == 0 || cells < table->smallest_size)
    return 0;
  if (!table->counts_cells)
    return fill_by_density(table, stock, cells);
  int64_t coverable = cells - cells % table->size_step;
  return table->has_spare_copies ? coverable : TB_MIN(coverable, stock->owed);
}
