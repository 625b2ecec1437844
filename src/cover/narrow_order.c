#include "cover/narrow_order.h"

#include "cover/graph_order.h"
#include "runtime/heap.h"
#include "runtime/work.h"

#include <stdlib.h>

enum { TRIES = 5 };

static int by_rank(const void *left, const void *right, void *context) {
  const int32_t *ranks = context;
  return ranks[*(const int32_t *)left] - ranks[*(const int32_t *)right];
}

static void sort_regions(tb_partition *partition, int32_t *ranks) {
  for (int32_t i = 0; i < partition->region_count; i++) {
    tb_region_cells region = partition->regions[i];
    qsort_r(partition->cells + region.first, (size_t)region.count, sizeof *ranks, by_rank, ranks);
    tb_checkpoint(partition->cover->run, TB_WORK_ALLOCATE * (uint64_t)region.count);
  }
}

void tb_narrow_order(tb_partition *partition) {
  const tb_cover *cover = partition->cover;
  tb_matrix matrix = tb_matrix_new(cover);
  tb_order_search search = tb_order_search_new(cover, &matrix);
  while (search.tries < TRIES && tb_next_try_work(&search) != UINT64_MAX)
    tb_try_next_order(&search);
  int32_t *ranks = TB_NEW(cover->run, int32_t, cover->cell_count);
  for (int32_t rank = 0; rank < cover->cell_count; rank++)
    ranks[search.narrow.cells[rank]] = rank;
  sort_regions(partition, ranks);
  tb_free(cover->run, ranks);
  tb_order_search_free(&search);
  tb_matrix_free(cover->run, &matrix);
}
