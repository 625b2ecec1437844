#include "solve/tiling_set.h"

#include "cover/grid.h"
#include "runtime/numbers.h"

#include <search.h>
#include <string.h>

enum { BYTES_AN_ENTRY = 160 }; /* besides its key: a node of the tree, and the head of a block */

/* A key is its length, and then so many labels. */
static size_t bytes_of(const int32_t *key) {
  return (size_t)(1 + key[0]) * sizeof *key;
}

static int compare_keys(const void *left, const void *right) {
  return memcmp(left, right, bytes_of(left));
}

void tb_tiling_set_open(tb_tiling_set *set, tb_run *run, const tb_instance *instance, uint64_t most_bytes) {
  const tb_cover *cover = tb_grid_cover(run, instance, 0, false);
  set->group = tb_distinct_group(cover);
  set->stencils = TB_NEW(run, int32_t, TB_TURNS * cover->kind_count);
  for (int32_t i = 0; i < cover->stencil_count; i++) {
    const tb_orientation *shape = &cover->layout->orientations[i];
    set->stencils[TB_TURNS * shape->piece + shape->turn] = i;
  }
  set->moves = TB_NEW(run, tb_move, cover->cell_count / TB_MAX(cover->smallest_size, 1));
  set->labels = TB_NEW(run, int32_t, 1 + 2 * cover->end);
  set->labels[0] = cover->end;
  set->bytes_left = most_bytes;
}

static tb_move move_of(const tb_tiling_set *set, tb_placement placement) {
  const tb_cover *cover = set->group.cover;
  const tb_layout *layout = cover->layout;
  const tb_orientation *shape = tb_tiling_set_shape(set, placement);
  tb_cell anchor = {placement.row - layout->origin.row,
                    placement.col - layout->origin.col + shape->anchor_col};
  return (tb_move){tb_cell_number(cover, anchor), (int32_t)(shape - layout->orientations)};
}

static bool keep_key(tb_tiling_set *set) {
  size_t bytes = bytes_of(set->labels);
  int32_t *key =
      bytes + BYTES_AN_ENTRY <= set->bytes_left ? tb_try_alloc(set->group.cover->run, bytes, 1) : NULL;
  if (!key)
    return false;
  set->bytes_left -= bytes + BYTES_AN_ENTRY;
  return tsearch(memcpy(key, set->labels, bytes), &set->root, compare_keys) != NULL;
}

bool tb_tiling_set_add(tb_tiling_set *set, const tb_placement *placements, int32_t count) {
  for (int32_t i = 0; i < count; i++)
    set->moves[i] = move_of(set, placements[i]);
  tb_label_class(&set->group, set->moves, count, set->labels + 1, set->labels + 1 + set->labels[0]);
  if (tfind(set->labels, &set->root, compare_keys))
    return false;
  set->is_full = set->is_full || !keep_key(set);
  return true;
}

static void leave_key(void *key) {
  (void)key; /* the run has freed it */
}

void tb_tiling_set_close(tb_tiling_set *set) {
  tdestroy(set->root, leave_key);
}
