/* An opening while it is being made, and the symmetries that it has left. */
#ifndef TB_COVER_DRAFT_H
#define TB_COVER_DRAFT_H

#include "cover/lists.h"
#include "cover/openings.h"

typedef struct tb_item_use {
  int32_t count;          /* of the options that have the item */
  int32_t option, colour; /* the last of them, and the colour that it gives */
} tb_item_use;

typedef struct tb_draft {
  const tb_automorphisms *group;
  const tb_matrix *matrix;
  uint64_t *work;
  tb_item_use *uses;       /* by item */
  int32_t *options, count; /* each covers an item that is used once, so there are no more than items */
} tb_draft;

typedef struct tb_subgroup {
  int32_t order, members[TB_MOST_AUTOMORPHISMS];
} tb_subgroup;

tb_draft tb_draft_new(const tb_automorphisms *group, uint64_t *work);
void tb_draft_free(tb_draft *draft);

static inline void tb_draft_spend(const tb_draft *draft, uint64_t work) {
  *draft->work += work;
  tb_checkpoint(draft->group->run, work);
}

static inline bool tb_draft_allows(const tb_draft *draft, int32_t option) {
  TB_FOR_EACH_IN (item, &draft->matrix->options, option) {
    const tb_item_use *use = &draft->uses[*item];
    if (use->count < draft->matrix->ranges[*item].most)
      continue;
    if (use->colour == 0 || use->colour != tb_colour_at(draft->matrix, item))
      return false;
  }
  return true;
}

static inline void tb_draft_push(tb_draft *draft, int32_t option) {
  draft->options[draft->count++] = option;
  TB_FOR_EACH_IN (item, &draft->matrix->options, option)
    draft->uses[*item] =
        (tb_item_use){draft->uses[*item].count + 1, option, tb_colour_at(draft->matrix, item)};
}

static inline void tb_draft_pop(tb_draft *draft) {
  int32_t option = draft->options[--draft->count];
  TB_FOR_EACH_IN (item, &draft->matrix->options, option)
    draft->uses[*item].count--;
}

/* The symmetries that map the draft's options onto themselves. */
void tb_draft_symmetries(const tb_draft *draft, tb_subgroup *found);
/* Those of them that also map the plan's items onto themselves. */
void tb_plan_symmetries(const tb_draft *draft, const tb_subgroup *among, const tb_opening_plan *plan,
                        tb_subgroup *found);

static inline bool tb_set_has(const int32_t *set, int32_t count, int32_t wanted) {
  for (int32_t i = 0; i < count; i++)
    if (set[i] == wanted)
      return true;
  return false;
}

#endif
