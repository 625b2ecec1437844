/* Each orbit of items gives at most one plan: the whole orbit if it has few enough openings, and else the
 * best item or pair of it. Nothing here bears on the count, only on how fast it is found. */
#include "cover/opening_plans.h"

#include "runtime/heap.h"
#include "runtime/work.h"

#include <math.h>

enum {
  PROBES = 8,
  MOST_CLASHES = 32, /* for each opening, as it takes time to find that a way's options do not go together */
};

static const double LEAST_GAIN = 1.1;

typedef struct {
  tb_draft *draft;
  int32_t most_openings;
  tb_subgroup symmetries;  /* of the draft */
  int32_t *allowed, count; /* the options of the item in hand that the draft allows */
  uint64_t seed;
} planner;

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

static bool has(const int32_t *set, int32_t count, int32_t wanted) {
  for (int32_t i = 0; i < count; i++)
    if (set[i] == wanted)
      return true;
  return false;
}

static bool keeps(const int32_t *images, const int32_t *set, int32_t count) {
  for (int32_t i = 0; i < count; i++)
    if (!has(set, count, images[set[i]]))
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

static void list_allowed(planner *self, int32_t item) {
  const tb_draft *draft = self->draft;
  self->count = 0;
  TB_FOR_EACH_IN (option, &draft->matrix->over, item)
    if (draft->count == 0 || tb_draft_allows(draft, *option))
      self->allowed[self->count++] = *option;
  tb_draft_spend(draft, TB_WORK_TEST * (uint64_t)tb_list_length(&draft->matrix->over, item));
}

/* Knuth's estimate of the ways to cover the plan's items, from one random try. */
static double probe_ways(planner *self, const tb_opening_plan *plan) {
  int32_t length = self->draft->count;
  double ways = 1;
  for (int32_t i = 0; i < plan->item_count && ways > 0; i++) {
    if (self->draft->uses[plan->items[i]].count > 0)
      continue;
    list_allowed(self, plan->items[i]);
    ways *= self->count;
    if (self->count > 0)
      tb_draft_push(self->draft, self->allowed[tb_random_below(&self->seed, self->count)]);
  }
  while (self->draft->count > length)
    tb_draft_pop(self->draft);
  return ways;
}

/* The mean size of a class of ways, by Burnside's lemma. It is as if no options clashed, all the plan's items
 * were like the first, and a symmetry swapped in pairs those that it moves. */
static double estimate_gain(const planner *self, const tb_opening_plan *plan, const tb_subgroup *symmetries) {
  const tb_automorphisms *group = self->draft->group;
  double fixed_ways = 0; /* as shares of all ways */
  for (int32_t i = 0; i < symmetries->order; i++) {
    const int32_t *options = tb_option_images(group, symmetries->members[i]);
    double share = 1 / sqrt(self->count);
    if (tb_item_images(group, symmetries->members[i])[plan->items[0]] == plan->items[0]) {
      int32_t fixed = 0;
      for (int32_t k = 0; k < self->count; k++)
        fixed += options[self->allowed[k]] == self->allowed[k];
      share = (double)fixed / self->count;
      tb_draft_spend(self->draft, (uint64_t)self->count);
    }
    fixed_ways += pow(share, plan->item_count);
  }
  return symmetries->order / fixed_ways;
}

/* How many entries the allowed options are up against, on average. */
static double mean_reach(const planner *self) {
  const tb_matrix *matrix = self->draft->matrix;
  int64_t reach = 0, entries = 0;
  for (int32_t k = 0; k < self->count; k++) {
    TB_FOR_EACH_IN (item, &matrix->options, self->allowed[k])
      reach += tb_list_length(&matrix->over, *item);
    entries += tb_list_length(&matrix->options, self->allowed[k]);
  }
  tb_draft_spend(self->draft, (uint64_t)entries);
  return (double)reach / self->count;
}

/* Fills in a plan that has its items. False if it keeps too few symmetries, gains too little, or has too many
 * openings. */
static bool assess(planner *self, tb_opening_plan *plan, int32_t order_to_beat) {
  tb_subgroup symmetries;
  tb_plan_symmetries(self->draft, &self->symmetries, plan, &symmetries);
  if (symmetries.order <= order_to_beat)
    return false;
  list_allowed(self, plan->items[0]);
  double ways = pow(self->count, plan->item_count), most = (double)MOST_CLASHES * self->most_openings;
  if (self->count < 2 || ways / symmetries.order > most)
    return false;
  double gain = estimate_gain(self, plan, &symmetries);
  if (gain < LEAST_GAIN)
    return false;
  plan->order = symmetries.order;
  plan->cost = log(ways) / log(gain);
  plan->reach = mean_reach(self);
  if (plan->item_count > 1) {
    ways = 0;
    for (int32_t probe = 0; probe < PROBES; probe++)
      ways += probe_ways(self, plan) / PROBES;
  }
  plan->openings = ways / gain;
  return plan->openings <= self->most_openings;
}

/* A symmetry that does not keep a plan's items is mostly lost for good, so the order comes first. */
static bool is_better(const tb_opening_plan *plan, const tb_opening_plan *other) {
  if (plan->order != other->order)
    return plan->order > other->order;
  if (fabs(plan->cost - other->cost) > other->cost / 100)
    return plan->cost < other->cost;
  return plan->reach > other->reach;
}

/* The orbit has the item first. Returns its size, or 0 if it has a lower item. */
static int32_t list_orbit(const planner *self, int32_t item, int32_t *orbit) {
  int32_t size = 0;
  for (int32_t i = 0; i < self->symmetries.order; i++) {
    int32_t image = tb_item_images(self->draft->group, self->symmetries.members[i])[item];
    if (image < item)
      return 0;
    if (!has(orbit, size, image))
      orbit[size++] = image;
  }
  tb_draft_spend(self->draft, (uint64_t)self->symmetries.order * (uint64_t)size);
  return size;
}

static bool plan_orbit(planner *self, const int32_t *orbit, int32_t size, tb_opening_plan *best) {
  *best = (tb_opening_plan){.item_count = size};
  for (int32_t i = 0; i < TB_MIN(size, TB_MOST_PLAN_ITEMS); i++)
    best->items[i] = orbit[i];
  if (size <= TB_MOST_PLAN_ITEMS && assess(self, best, 1))
    return true;
  best->order = 1;
  for (int32_t i = 0; size > 1 && i < size; i++) {
    tb_opening_plan part = {.items = {orbit[0], orbit[i]}, .item_count = i == 0 ? 1 : 2};
    if (assess(self, &part, best->order))
      *best = part;
  }
  return best->order > 1;
}

/* Keeps the plans sorted, and returns their new number. */
static int32_t insert_plan(const tb_opening_plan *plan, tb_opening_plan *plans, int32_t count, int32_t room) {
  int32_t place = count;
  for (; place > 0 && is_better(plan, &plans[place - 1]); place--)
    if (place < room)
      plans[place] = plans[place - 1];
  if (place < room)
    plans[place] = *plan;
  return TB_MIN(count + 1, room);
}

int32_t tb_plan_draft(tb_draft *draft, int32_t most_openings, tb_opening_plan *plans, int32_t room) {
  const tb_matrix *matrix = draft->matrix;
  planner self = {.draft = draft, .most_openings = most_openings};
  tb_draft_symmetries(draft, &self.symmetries);
  if (self.symmetries.order == 1)
    return 0;
  self.allowed = TB_NEW(draft->group->run, int32_t, matrix->options.count);
  int32_t count = 0, orbit[TB_MOST_AUTOMORPHISMS];
  for (int32_t item = 0; item < matrix->over.count; item++) {
    if (matrix->ranges[item].least != 1 || matrix->ranges[item].most != 1 || draft->uses[item].count > 0)
      continue;
    int32_t size = list_orbit(&self, item, orbit);
    tb_opening_plan plan;
    if (size > 0 && plan_orbit(&self, orbit, size, &plan))
      count = insert_plan(&plan, plans, count, room);
  }
  tb_free(draft->group->run, self.allowed);
  return count;
}

int32_t tb_plan_openings(const tb_automorphisms *group, int32_t most_openings, tb_opening_plan *plans,
                         int32_t room, uint64_t *work) {
  tb_draft draft = tb_draft_new(group, work);
  int32_t count = tb_plan_draft(&draft, most_openings, plans, room);
  tb_draft_free(&draft);
  return count;
}
