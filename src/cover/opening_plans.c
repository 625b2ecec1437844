/* Each orbit of items gives at most one plan: the whole orbit if it has few enough openings, and else the
 * best item or pair of it. Nothing here bears on the count, only on how fast it is found. */
#include "cover/opening_plans.h"

#include "runtime/heap.h"
#include "runtime/work.h"

#include <math.h>
#include <string.h>

enum {
  PROBES = 8,
  MOST_CLASHES = 32, /* for each opening, as it takes time to find that a way's options do not go together */
};

static const double LEAST_GAIN = 1.1;
static const double TIE = 1.01; /* costs within this factor are as good as equal */

typedef struct {
  tb_draft *draft;
  int32_t most_openings;
  tb_subgroup symmetries;  /* of the draft */
  int32_t *allowed, count; /* the options of the item in hand that the draft allows */
  bool *is_ruled_out;      /* by option: by the draft as it was given */
  uint64_t seed;
} planner;

static void list_allowed(planner *self, int32_t item) {
  const tb_lists *over = &self->draft->matrix->over;
  int32_t count = 0;
  TB_FOR_EACH_IN (option, over, item) {
    self->allowed[count] = *option;
    count += !self->is_ruled_out[*option];
  }
  self->count = count;
  tb_draft_spend(self->draft, (uint64_t)tb_list_length(over, item));
}

/* Knuth's estimate of the ways to cover the plan's items, from one random try. */
static double probe_ways(planner *self, const tb_opening_plan *plan) {
  tb_draft *draft = self->draft;
  int32_t length = draft->count;
  double ways = 1;
  for (int32_t i = 0; i < plan->item_count && ways > 0; i++) {
    if (draft->uses[plan->items[i]].count > 0)
      continue;
    int32_t count = 0;
    TB_FOR_EACH_IN (option, &draft->matrix->over, plan->items[i])
      if (tb_draft_allows(draft, *option))
        self->allowed[count++] = *option;
    tb_draft_spend(draft, TB_WORK_TEST * (uint64_t)tb_list_length(&draft->matrix->over, plan->items[i]));
    ways *= count;
    if (count > 0)
      tb_draft_push(draft, self->allowed[tb_random_below(&self->seed, count)]);
  }
  while (draft->count > length)
    tb_draft_pop(draft);
  return ways;
}

static double estimate_ways(planner *self, const tb_opening_plan *plan) {
  double sum = 0;
  for (int32_t probe = 0; probe < PROBES; probe++)
    sum += probe_ways(self, plan);
  return sum / PROBES;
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

/* A symmetry that does not keep a plan's items is mostly lost for good, so the order comes first. */
static bool is_better(const tb_opening_plan *plan, const tb_opening_plan *other) {
  if (plan->order != other->order)
    return plan->order > other->order;
  if (plan->cost > TIE * other->cost || other->cost > TIE * plan->cost)
    return plan->cost < other->cost;
  return plan->reach > other->reach;
}

/* Fills in a plan that has its items, the cheap figures first. Until each is known, it is taken to be as good
 * as can be. False if the plan does not beat its rival, gains too little, or has too many openings. */
static bool assess(planner *self, tb_opening_plan *plan, const tb_opening_plan *rival) {
  tb_subgroup symmetries;
  tb_plan_symmetries(self->draft, &self->symmetries, plan, &symmetries);
  plan->order = symmetries.order;
  plan->reach = INFINITY;
  if (plan->order == 1 || !is_better(plan, rival))
    return false;
  list_allowed(self, plan->items[0]);
  double ways = pow(self->count, plan->item_count);
  if (self->count < 2 || ways / plan->order > (double)MOST_CLASHES * self->most_openings)
    return false;
  double gain = estimate_gain(self, plan, &symmetries);
  plan->cost = log(ways) / log(TB_MAX(gain, LEAST_GAIN));
  if (gain < LEAST_GAIN || !is_better(plan, rival))
    return false;
  plan->reach = mean_reach(self);
  if (!is_better(plan, rival))
    return false;
  plan->openings = (plan->item_count > 1 ? estimate_ways(self, plan) : ways) / gain;
  return plan->openings <= self->most_openings;
}

/* The orbit has the item first. Returns its size, or 0 if it has a lower item. */
static int32_t list_orbit(const planner *self, int32_t item, int32_t *orbit) {
  int32_t size = 0;
  for (int32_t i = 0; i < self->symmetries.order; i++) {
    int32_t image = tb_item_images(self->draft->group, self->symmetries.members[i])[item];
    if (image < item)
      return 0;
    if (!tb_set_has(orbit, size, image))
      orbit[size++] = image;
  }
  tb_draft_spend(self->draft, (uint64_t)self->symmetries.order * (uint64_t)size);
  return size;
}

/* Replaces `best` if the orbit has a better plan, and returns whether it has. */
static bool plan_orbit(planner *self, const int32_t *orbit, int32_t size, tb_opening_plan *best) {
  tb_opening_plan whole = {.item_count = size};
  memcpy(whole.items, orbit, (size_t)TB_MIN(size, TB_MOST_PLAN_ITEMS) * sizeof *orbit);
  if (size <= TB_MOST_PLAN_ITEMS && assess(self, &whole, best)) {
    *best = whole;
    return true;
  }
  bool has_plan = false;
  for (int32_t i = 0; size > 1 && i < size; i++) {
    tb_opening_plan part = {.items = {orbit[0], orbit[i]}, .item_count = i == 0 ? 1 : 2};
    if (assess(self, &part, best)) {
      *best = part;
      has_plan = true;
    }
  }
  return has_plan;
}

/* Moves the last plan up to its place. */
static void sort_in(tb_opening_plan *plans, int32_t count) {
  tb_opening_plan last = plans[count - 1];
  int32_t place = count - 1;
  for (; place > 0 && is_better(&last, &plans[place - 1]); place--)
    plans[place] = plans[place - 1];
  plans[place] = last;
}

int32_t tb_plan_draft(tb_draft *draft, int32_t most_openings, tb_opening_plan *plans, int32_t room) {
  const tb_matrix *matrix = draft->matrix;
  planner self = {.draft = draft, .most_openings = most_openings};
  tb_draft_symmetries(draft, &self.symmetries);
  if (self.symmetries.order == 1 || room == 0)
    return 0;
  self.allowed = TB_NEW(draft->group->run, int32_t, matrix->options.count);
  self.is_ruled_out = TB_NEW(draft->group->run, bool, matrix->options.count);
  for (int32_t option = 0; draft->count > 0 && option < matrix->options.count; option++)
    self.is_ruled_out[option] = !tb_draft_allows(draft, option);
  tb_draft_spend(draft, TB_WORK_LOOK_UP * (uint64_t)matrix->options.count);
  int32_t count = 0, orbit[TB_MOST_AUTOMORPHISMS];
  for (int32_t item = 0; item < matrix->over.count; item++) {
    if (matrix->ranges[item].least != 1 || matrix->ranges[item].most != 1 || draft->uses[item].count > 0)
      continue;
    int32_t size = list_orbit(&self, item, orbit);
    tb_opening_plan plan = count < room ? (tb_opening_plan){0} : plans[room - 1];
    if (size == 0 || !plan_orbit(&self, orbit, size, &plan))
      continue;
    count = TB_MIN(count + 1, room);
    plans[count - 1] = plan;
    sort_in(plans, count);
  }
  TB_FREE_ALL(draft->group->run, self.allowed, self.is_ruled_out);
  return count;
}

int32_t tb_plan_openings(const tb_automorphisms *group, int32_t most_openings, tb_opening_plan *plans,
                         int32_t room, uint64_t *work) {
  tb_draft draft = tb_draft_new(group, work);
  int32_t count = tb_plan_draft(&draft, most_openings, plans, room);
  tb_draft_free(&draft);
  return count;
}
