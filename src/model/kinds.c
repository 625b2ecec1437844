#include "model/kinds.h"

#include "runtime/numbers.h"

tb_kind_list tb_list_kinds(tb_run *run, const tb_instance *instance, int32_t free_cells) {
  unsigned features = tb_instance_features(instance);
  int32_t pieces = instance->piece_count;
  tb_kind *kinds = TB_NEW(run, tb_kind, pieces + 1);
  int32_t *optional = features & TB_RANGES ? TB_NEW(run, int32_t, pieces + 1) : NULL;
  bool counts_cells = tb_problem_at(instance->problem)->is_exact_cover || instance->maximize_cells;
  bool has_copies = false, has_gaps = features & TB_GAPS;
  for (int32_t i = 0; i < pieces; i++) {
    const tb_piece *piece = &instance->pieces[i];
    tb_checkpoint(run, (uint64_t)piece->shape.height * piece->shape.width);
    int32_t size = tb_grid_count(&piece->shape), least = tb_piece_least(instance, i);
    kinds[i] = (tb_kind){size, piece->copies, counts_cells ? size : tb_piece_worth(instance, i)};
    if (piece->copies == TB_UNLIMITED && least > 0)
      kinds[i].copies = TB_MAX(least, free_cells / TB_MAX(size, 1));
    if (optional && kinds[i].copies != TB_UNLIMITED)
      optional[i] = kinds[i].copies - least;
    has_copies |= kinds[i].copies != TB_UNLIMITED;
  }
  kinds[pieces] = (tb_kind){.size = 1, .copies = TB_UNLIMITED, .worth = 1};
  return (tb_kind_list){.kinds = kinds,
                        .optional_copies = optional,
                        .count = pieces + has_gaps,
                        .gap_kind = has_gaps ? pieces : -1,
                        .has_copies = has_copies};
}
