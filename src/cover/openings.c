/* The openings are the leaves of a tree. To split a node is to give it a child for each class of ways to
 * cover a plan's items. */
#include "cover/openings.h"

#include "cover/opening_plans.h"
#include "runtime/heap.h"
#include "runtime/work.h"

#include <string.h>

enum { NONE = -1, FIRST_ROOM = 64, MOST_LATER_CHILDREN = 256, MOST_SPLITS = 64 };

/* A later split fixes the order in which the search branches, which has a price too. So it must promise to
 * save this share of the search, at no more than this cost. */
static const double LEAST_SAVING = 0.02, MOST_LATER_COST = 6;

typedef struct {
  int32_t parent;
  int32_t options[TB_MOST_PLAN_ITEMS], count; /* that it adds to its parent's */
  uint32_t weight;
  int32_t order; /* of the symmetries that it is known to have left */
  bool is_split;
  double share; /* of the search that no symmetry is removed from: a guess */
} node;

typedef struct {
  tb_draft draft;
  node *nodes;
  int32_t count, room;
  int32_t *moved;  /* by item: its option in the image of a way */
  double *chances; /* by option */
} tree;

/* How likely a solution is to have each option: a guess from the item for which it has most rivals. */
static double *guess_chances(const tb_draft *draft) {
  const tb_matrix *matrix = draft->matrix;
  double *chances = TB_NEW(draft->group->run, double, matrix->options.count);
  for (int32_t option = 0; option < matrix->options.count; option++)
    chances[option] = 1;
  for (int32_t item = 0; item < matrix->over.count; item++) {
    double chance = (double)matrix->ranges[item].most / TB_MAX(1, tb_list_length(&matrix->over, item));
    TB_FOR_EACH_IN (option, &matrix->over, item)
      chances[*option] = TB_MIN(chances[*option], chance);
  }
  tb_draft_spend(draft, (uint64_t)tb_lists_total(&matrix->over));
  return chances;
}

static void add_node(tree *self, const node *added) {
  if (self->count == self->room) {
    node *old = self->nodes;
    self->room *= 2;
    self->nodes = TB_NEW(self->draft.group->run, node, self->room);
    memcpy(self->nodes, old, (size_t)self->count * sizeof *old);
    tb_free(self->draft.group->run, old);
  }
  self->nodes[self->count++] = *added;
}

/* Compares the image of the way in which the draft covers the plan's items with that way itself. */
static int32_t compare_image(const tree *self, const tb_opening_plan *plan, int32_t symmetry) {
  const tb_item_use *uses = self->draft.uses;
  const int32_t *items = tb_item_images(self->draft.group, symmetry);
  const int32_t *options = tb_option_images(self->draft.group, symmetry);
  const int32_t *end = plan->items + plan->item_count;
  for (const int32_t *item = plan->items; item < end; item++)
    self->moved[items[*item]] = options[uses[*item].option];
  for (const int32_t *item = plan->items; item < end; item++)
    if (self->moved[*item] != uses[*item].option)
      return self->moved[*item] - uses[*item].option;
  return 0;
}

/* The draft's last `count` options are a way. It becomes a child if it is the lowest of its class. */
static void consider_way(tree *self, int32_t parent, const tb_opening_plan *plan,
                         const tb_subgroup *symmetries, int32_t count) {
  node child = {.parent = parent, .count = count, .order = 1, .share = 1};
  for (int32_t i = 1; i < symmetries->order; i++) {
    tb_draft_spend(&self->draft, TB_WORK_TEST * (uint64_t)plan->item_count);
    int32_t comparison = compare_image(self, plan, symmetries->members[i]);
    if (comparison < 0)
      return;
    child.order += comparison == 0;
  }
  child.weight = (uint32_t)(symmetries->order / child.order);
  for (int32_t i = 0; i < count; i++) {
    child.options[i] = self->draft.options[self->draft.count - count + i];
    child.share *= self->chances[child.options[i]];
  }
  add_node(self, &child);
}

/* The options of the plan's first item that the draft leaves open, as places in `over`. False if none is. */
static bool next_choice(const tb_draft *draft, const tb_opening_plan *plan, tb_range *choice) {
  const int32_t *starts = draft->matrix->over.starts;
  for (const int32_t *item = plan->items; item < plan->items + plan->item_count; item++)
    if (draft->uses[*item].count == 0) {
      *choice = (tb_range){starts[*item], starts[*item + 1]};
      tb_draft_spend(draft, TB_WORK_LOOK_UP * (uint64_t)(choice->end - choice->first));
      return true;
    }
  return false;
}

static void add_children(tree *self, int32_t parent, const tb_opening_plan *plan) {
  tb_draft *draft = &self->draft;
  tb_subgroup of_draft, symmetries;
  tb_draft_symmetries(draft, &of_draft);
  tb_plan_symmetries(draft, &of_draft, plan, &symmetries);
  tb_range choices[TB_MOST_PLAN_ITEMS + 1] = {0};
  next_choice(draft, plan, &choices[0]);
  for (int32_t depth = 0; depth >= 0;) {
    if (choices[depth].first == choices[depth].end) {
      if (--depth >= 0)
        tb_draft_pop(draft);
      continue;
    }
    int32_t option = draft->matrix->over.items[choices[depth].first++];
    if (!tb_draft_allows(draft, option))
      continue;
    tb_draft_push(draft, option);
    if (next_choice(draft, plan, &choices[depth + 1])) {
      depth++;
      continue;
    }
    consider_way(self, parent, plan, &symmetries, depth + 1);
    tb_draft_pop(draft);
  }
}

/* The draft must hold the parent's opening. */
static void split(tree *self, int32_t parent, const tb_opening_plan *plan) {
  int32_t first = self->count;
  add_children(self, parent, plan);
  self->nodes[parent].is_split = true;
  double all_ways = 0;
  for (int32_t child = first; child < self->count; child++)
    all_ways += self->nodes[child].share * self->nodes[child].weight;
  for (int32_t child = first; child < self->count; child++) {
    self->nodes[child].share *= self->nodes[parent].share / all_ways;
    self->nodes[child].weight *= self->nodes[parent].weight;
  }
}

/* The leaf whose symmetry is most worth removing, or NONE. */
static int32_t choose_leaf(const tree *self) {
  int32_t best = NONE;
  double most_saved = 0, search = 0;
  for (int32_t i = 0; i < self->count; i++) {
    const node *leaf = &self->nodes[i];
    if (leaf->is_split)
      continue;
    search += leaf->share;
    double saved = leaf->share - leaf->share / leaf->order;
    if (saved > most_saved && leaf->weight <= UINT32_MAX / TB_MOST_AUTOMORPHISMS) {
      best = i;
      most_saved = saved;
    }
  }
  tb_draft_spend(&self->draft, TB_WORK_TEST * (uint64_t)self->count);
  return most_saved >= LEAST_SAVING * search ? best : NONE;
}

/* Writes the node's opening in the order in which it was made, and returns its length. `options` may be NULL.
 */
static int32_t write_opening(const tree *self, int32_t leaf, int32_t *options) {
  int32_t length = 0;
  for (int32_t at = leaf; at != NONE; at = self->nodes[at].parent)
    length += self->nodes[at].count;
  for (int32_t at = leaf, end = length; options && at != NONE; at = self->nodes[at].parent) {
    end -= self->nodes[at].count;
    memcpy(options + end, self->nodes[at].options, (size_t)self->nodes[at].count * sizeof *options);
  }
  return length;
}

static void split_further(tree *self, int32_t most_openings) {
  tb_draft *draft = &self->draft;
  for (int32_t splits = 0; splits < MOST_SPLITS && self->count < most_openings; splits++) {
    int32_t leaf = choose_leaf(self);
    if (leaf == NONE)
      return;
    int32_t length = write_opening(self, leaf, draft->options);
    while (draft->count < length)
      tb_draft_push(draft, draft->options[draft->count]);
    tb_opening_plan plan;
    int32_t most_children = TB_MIN(MOST_LATER_CHILDREN, most_openings - self->count);
    if (tb_plan_draft(draft, most_children, &plan, 1) > 0 && plan.cost <= MOST_LATER_COST)
      split(self, leaf, &plan);
    else
      self->nodes[leaf].order = 1;
    while (draft->count > 0)
      tb_draft_pop(draft);
  }
}

static tb_openings list_leaves(const tree *self) {
  tb_run *run = self->draft.group->run;
  int32_t entries = 0;
  for (int32_t i = 0; i < self->count; i++)
    entries += write_opening(self, i, NULL);
  tb_openings openings = {.options = tb_lists_new(run, self->count, entries),
                          .weights = TB_NEW(run, uint32_t, self->count)};
  for (int32_t i = 0; i < self->count; i++) {
    if (self->nodes[i].is_split)
      continue;
    openings.weights[openings.options.count] = self->nodes[i].weight;
    tb_lists_append(&openings.options, self->draft.options, write_opening(self, i, self->draft.options));
  }
  tb_draft_spend(&self->draft, TB_WORK_CALL * (uint64_t)self->count);
  return openings;
}

tb_openings tb_openings_new(const tb_automorphisms *group, const tb_opening_plan *plan, int32_t most_openings,
                            uint64_t *work) {
  tree self = {.draft = tb_draft_new(group, work),
               .nodes = TB_NEW(group->run, node, FIRST_ROOM),
               .room = FIRST_ROOM,
               .moved = TB_NEW(group->run, int32_t, group->matrix->over.count)};
  self.chances = guess_chances(&self.draft);
  add_node(&self, &(node){.parent = NONE, .weight = 1, .order = group->order, .share = 1});
  split(&self, 0, plan);
  split_further(&self, most_openings);
  tb_openings openings = list_leaves(&self);
  TB_FREE_ALL(group->run, self.nodes, self.moved, self.chances);
  tb_draft_free(&self.draft);
  return openings;
}

void tb_openings_free(tb_run *run, tb_openings *openings) {
  TB_FREE_ALL(run, openings->options.starts, openings->options.items, openings->weights);
}
