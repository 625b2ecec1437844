/* Burnside's lemma: the number of classes is the mean, over the symmetries, of the tilings that each leaves
 * as they are. Those are the tilings of a quotient. */
#include "cover/group.h"
#include "cover/quotient.h"
#include "cover/supply.h"
#include "engines/count/engines.h"
#include "runtime/work.h"

#include <gmp.h>
#include <string.h>

/* A symmetry's image of a point, which is a cell, or the cover's `end` plus a kind. */
static int32_t image(const tb_group *group, int32_t symmetry, int32_t point) {
  int32_t end = group->cover->end;
  if (point < end)
    return tb_image_of_cell(group, symmetry, point);
  return end + tb_image_of_kind(group, symmetry, point - end);
}

/* Whether `by` turns the symmetry `a` into `b`, or into the inverse of `b`. */
static bool conjugates(const tb_group *group, int32_t by, int32_t a, int32_t b) {
  const tb_cover *cover = group->cover;
  bool gives_b = true, gives_inverse = true;
  int32_t point = 0;
  for (; point < cover->end + cover->kind_count && (gives_b || gives_inverse); point++) {
    if (point < cover->end && !cover->is_cell[point])
      continue;
    int32_t from = image(group, by, point), to = image(group, by, image(group, a, point));
    gives_b = gives_b && image(group, b, from) == to;
    gives_inverse = gives_inverse && image(group, b, to) == from;
  }
  tb_checkpoint(cover->run, 4 * (uint64_t)TB_WORK_CALL * (uint64_t)point);
  return gives_b || gives_inverse;
}

/* By symmetry. Conjugates have equally many, and most other pairs do not. */
static int32_t *count_fixed_cells(const tb_group *group) {
  const tb_cover *cover = group->cover;
  int32_t *fixed = TB_NEW(cover->run, int32_t, group->order);
  for (int32_t symmetry = 1; symmetry < group->order; symmetry++) {
    for (int32_t cell = 0; cell < cover->end; cell++)
      fixed[symmetry] += cover->is_cell[cell] && tb_image_of_cell(group, symmetry, cell) == cell;
    tb_checkpoint(cover->run, TB_WORK_CALL * (uint64_t)cover->end);
  }
  return fixed;
}

/* A symmetry fixes the same tilings as its inverse, and as many as its conjugates. Marks those of that family
 * that are not counted yet, and returns how many they are. */
static int32_t take_family(const tb_group *group, int32_t symmetry, const int32_t *fixed_cells,
                           bool *is_counted) {
  int32_t size = 1;
  for (int32_t other = symmetry + 1; other < group->order; other++)
    for (int32_t by = 0;
         by < group->order && !is_counted[other] && fixed_cells[other] == fixed_cells[symmetry]; by++) {
      is_counted[other] = conjugates(group, by, symmetry, other);
      size += is_counted[other];
    }
  return size;
}

/* Whether each kind that a tiling needs has a move. In a quotient, many have none. */
static bool offers_every_kind(const tb_cover *cover) {
  bool *is_offered = TB_NEW(cover->run, bool, cover->kind_count), all = true;
  for (int32_t i = 0; i < cover->stencil_count; i++)
    is_offered[cover->stencils[i].kind] = true;
  for (int32_t kind = 0; kind < cover->kind_count; kind++)
    all &= is_offered[kind] || tb_least_copies(cover, kind) == 0;
  tb_free(cover->run, is_offered);
  return all;
}

void tb_count_classes(const tb_cover *cover, tb_cover_counter *counter) {
  tb_run *run = cover->run;
  tb_group group = tb_distinct_group(cover);
  tb_tilings all = counter(cover, group.order);
  if (all.limb_count == 0 || group.order == 1)
    return;
  /* No term is larger than the first, so one more limb holds the sum. */
  tb_tilings sum = {.limbs = TB_NEW(run, uint64_t, all.limb_count + 1), .limb_count = all.limb_count + 1};
  memcpy(sum.limbs, all.limbs, (size_t)all.limb_count * sizeof *all.limbs);
  const int32_t *fixed_cells = count_fixed_cells(&group);
  bool *is_counted = TB_NEW(run, bool, group.order);
  for (int32_t symmetry = 1; symmetry < group.order; symmetry++) {
    if (is_counted[symmetry])
      continue;
    int32_t terms = take_family(&group, symmetry, fixed_cells, is_counted);
    const tb_cover *quotient = tb_quotient_cover(&group, symmetry);
    tb_tilings fixed = offers_every_kind(quotient) ? counter(quotient, 1) : (tb_tilings){0};
    for (int32_t term = 0; fixed.limb_count > 0 && term < terms; term++)
      mpn_add((mp_ptr)sum.limbs, (mp_srcptr)sum.limbs, sum.limb_count, (mp_srcptr)fixed.limbs,
              fixed.limb_count);
    tb_report_classes(run, sum, group.order); /* the terms to come can only add to it */
    tb_free(run, fixed.limbs);
    tb_quotient_free(quotient);
  }
}
