#include "cover/draft.h"

#include "runtime/heap.h"
#include "runtime/work.h"

tb_draft tb_draft_new(const tb_automorphisms *group, uint64_t *work) {
  int32_t items = group->matrix->over.count;
  return (tb_draft){.group = group,
                    .matrix = group->matrix,
                    .work = work,
                    .uses = TB_NEW(group->run, tb_item_use, items),
                    .options = TB_NEW(group->run, int32_t, items)};
}

void tb_draft_free(tb_draft *draft) {
  TB_FREE_ALL(draft->group->run, draft->uses, draft->options);
}

static bool keeps(const int32_t *images, const int32_t *set, int32_t count) {
  for (int32_t i = 0; i < count; i++)
    if (!tb_set_has(set, count, images[set[i]]))
      return false;
  return true;
}

void tb_draft_symmetries(const tb_draft *draft, tb_subgroup *found) {
  found->order = 0;
  for (int32_t symmetry = 0; symmetry < draft->group->order; symmetry++)
    if (keeps(tb_option_images(draft->group, symmetry), draft->options, draft->count))
      found->members[found->order++] = symmetry;
  uint64_t count = (uint64_t)draft->count;
  tb_draft_spend(draft, count * ((uint64_t)draft->group->order + count * (uint64_t)found->order));
}

void tb_plan_symmetries(const tb_draft *draft, const tb_subgroup *among, const tb_opening_plan *plan,
                        tb_subgroup *found) {
  found->order = 0;
  for (int32_t i = 0; i < among->order; i++)
    if (keeps(tb_item_images(draft->group, among->members[i]), plan->items, plan->item_count))
      found->members[found->order++] = among->members[i];
  tb_draft_spend(draft, TB_WORK_TEST * (uint64_t)among->order);
}
