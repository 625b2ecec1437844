#include "solve/bag_search.h"

#include "cover/geometry.h"
#include "engines/bags/knapsack.h"
#include "engines/schedule.h"
#include "runtime/context.h"
#include "runtime/numbers.h"
#include "solve/bag_fit.h"

enum {
  SEATS = 12,        /* so many bags are tried in turns, since one may be hard and the next easy */
  EFFORT_GROWTH = 4, /* an attempt starts afresh, so less would repeat more work */
  SCOUT_WEIGHT = 4,
  TRIMMING_EFFORT = 2, /* times a misfit's work, for a part of it, if such parts are always refuted */
};

typedef struct {
  bag_search *search;
  int32_t rank; /* among the open bags */
} bag_seat;

struct bag_search {
  bag_stock stock;
  bag_knapsack knapsack;
  bool has_tried_table;
  bag_queue queue;
  tb_bag *open;            /* out of the queue and undecided, the best first */
  int64_t abandoned_worth; /* of the best bag that no engine can decide */
  tb_bag *misfits;         /* no bag that holds one of them fits */
  tb_bag *unrefuted;       /* they fit, or were too hard: no part of them is worth trying to refute */
  uint64_t trims_tried, trims_made;
  tb_bag *densest; /* all the copies of the densest kinds */
  bag_queue roomy; /* for the scout: the bags that leave `slack` cells or more */
  int32_t slack;
  uint64_t scout_effort;
  bag_seat seats[SEATS];
  tb_runner runners[SEATS + 2];
  int32_t runner_count;
};

static const tb_findings *findings(const bag_search *search) {
  return &tb_context_of(search->stock.task->run)->found;
}

static int64_t best_worth(const bag_search *search) {
  return findings(search)->best;
}

static int64_t bound(const bag_search *search) {
  return findings(search)->has_bound ? findings(search)->bound : INT64_MAX;
}

static tb_outcome finished_or(const bag_search *search, tb_outcome otherwise) {
  return best_worth(search) >= bound(search) ? TB_FINISHED : otherwise;
}

/* Trying a bag. */

static bool is_soon_refuted(bag_search *search, const tb_bag *bag) {
  if (tb_bag_is_in_one_of(&search->stock, bag, search->unrefuted))
    return false;
  search->trims_tried++;
  if (tb_fit_bag(&search->stock, bag) == BAG_DOES_NOT_FIT) {
    search->trims_made++;
    return true;
  }
  tb_bag_remember(&search->stock, bag, &search->unrefuted);
  return false;
}

/* Takes the smallest pieces out for as long as the rest is refuted too. The less is left, the more bags hold
 * it. */
static void trim_misfit(bag_search *search, tb_bag *bag) {
  const bag_stock *stock = &search->stock;
  for (int32_t k = stock->kind_count - 1; k >= 0; k--)
    while (bag->copies[k] > 0) {
      bag->copies[k]--;
      tb_bag_add_up(stock, bag);
      if (!is_soon_refuted(search, bag)) {
        bag->copies[k]++;
        tb_bag_add_up(stock, bag);
        return;
      }
    }
}

/* A misfit is left as the part of it that was learnt. */
static bag_verdict try_bag(bag_search *search, tb_bag *bag) {
  const bag_stock *stock = &search->stock;
  uint64_t before = stock->task->work;
  bag_verdict verdict = tb_fit_bag(stock, bag);
  if (verdict == BAG_DOES_NOT_FIT) {
    uint64_t work = stock->task->work - before;
    bag->effort = TRIMMING_EFFORT * work * (search->trims_made + 1) / (search->trims_tried + 2);
    trim_misfit(search, bag);
    tb_bag_remember(stock, bag, &search->misfits);
  }
  return verdict;
}

/* From above: the best bags. */

/* The first call makes the table. */
static bool has_queue(bag_search *search) {
  if (!search->has_tried_table && tb_knapsack_open(&search->knapsack, &search->stock))
    tb_bag_queue_start(&search->queue, &search->knapsack, search->knapsack.cells);
  search->has_tried_table = true;
  return search->queue.choice_count > 0;
}

static void close_bag(bag_search *search, tb_bag **link) {
  tb_bag *bag = *link;
  *link = bag->next;
  tb_free(search->stock.task->run, bag);
}

/* Every bag that could be a better packing is open, abandoned, or still in the queue. */
static void review_open_bags(bag_search *search) {
  for (tb_bag **link = &search->open; *link;) {
    const tb_bag *bag = *link;
    bool is_in_range = bag->worth > best_worth(search) && bag->worth <= bound(search);
    if (is_in_range && !tb_bag_holds_one_of(&search->stock, bag, search->misfits))
      link = &(*link)->next;
    else
      close_bag(search, link);
  }
  int64_t most = search->open ? search->open->worth : tb_bag_queue_bound(&search->queue);
  most = TB_MAX(most, search->abandoned_worth);
  tb_report_bound(search->stock.task->run, TB_MAX(most, best_worth(search)));
}

static void abandon(bag_search *search, const tb_bag *bag) {
  search->abandoned_worth = TB_MAX(search->abandoned_worth, bag->worth);
}

/* Goes on to the next bag that is within the bounds. */
static bag_progress draw(bag_search *search, bag_queue *queue, uint64_t until) {
  while (search->stock.task->work < until) {
    bag_progress progress = tb_bag_queue_step(queue, best_worth(search), search->misfits);
    if (progress == BAG_NONE || (progress == BAG_FOUND && queue->bag->worth <= bound(search)))
      return progress;
  }
  return BAG_UNDER_WAY;
}

static tb_outcome open_next_bag(bag_search *search, tb_bag **end, uint64_t until) {
  bag_progress progress = draw(search, &search->queue, until);
  if (progress != BAG_FOUND)
    return progress == BAG_NONE ? TB_GAVE_UP : TB_UNFINISHED;
  search->queue.bag->effort = tb_least_effort(&search->stock);
  *end = tb_bag_new(&search->stock, search->queue.bag);
  if (!*end)
    abandon(search, search->queue.bag);
  return *end ? TB_UNFINISHED : TB_GAVE_UP;
}

static void try_open_bag(bag_search *search, tb_bag **link) {
  bag_verdict verdict = try_bag(search, *link);
  if (verdict == BAG_UNDECIDABLE)
    abandon(search, *link);
  if (verdict == BAG_UNDECIDED)
    (*link)->effort *= EFFORT_GROWTH;
  else
    close_bag(search, link);
}

static tb_outcome take_seat(tb_task *task, void *state, uint64_t until) {
  (void)task;
  const bag_seat *seat = state;
  bag_search *search = seat->search;
  if (!has_queue(search))
    return TB_GAVE_UP;
  review_open_bags(search);
  tb_bag **link = &search->open;
  for (int32_t rank = 0; rank < seat->rank && *link; rank++)
    link = &(*link)->next;
  tb_outcome outcome = TB_UNFINISHED;
  if (*link)
    try_open_bag(search, link);
  else
    outcome = open_next_bag(search, link, until);
  review_open_bags(search);
  return finished_or(search, outcome);
}

/* From below: bags that leave more cells, and so are easier. */

static bool aim_scout(bag_search *search, int32_t slack) {
  search->slack = TB_MIN(slack, search->knapsack.cells);
  return tb_bag_queue_start(&search->roomy, &search->knapsack, search->knapsack.cells - search->slack);
}

/* It leaves more cells until a bag fits, and then fewer. Once such bags are no gain, it tries harder. */
static tb_outcome scout(tb_task *task, void *state, uint64_t until) {
  (void)task;
  bag_search *search = state;
  if (!has_queue(search) || (search->slack == 0 && !aim_scout(search, 1)))
    return TB_GAVE_UP;
  bag_progress progress = draw(search, &search->roomy, until);
  if (progress == BAG_NONE) {
    if (search->slack == 1)
      return finished_or(search, TB_GAVE_UP);
    search->scout_effort *= 2;
    aim_scout(search, search->slack / 2);
  } else if (progress == BAG_FOUND) {
    search->roomy.bag->effort = search->scout_effort;
    int32_t left = search->knapsack.cells - search->roomy.bag->cells;
    bag_verdict verdict = try_bag(search, search->roomy.bag);
    if (verdict == BAG_UNDECIDABLE)
      return TB_GAVE_UP;
    if (verdict == BAG_FITS)
      aim_scout(search, TB_MAX(search->slack / 2, 1));
    else if (verdict == BAG_UNDECIDED)
      aim_scout(search, left + 1 + left / 2);
  }
  return finished_or(search, TB_UNFINISHED);
}

/* Many bags may tie for the top by filling the board with the densest kinds. One question covers them all. */

static bool is_denser(const bag_kind *a, const bag_kind *b) {
  return (int64_t)a->worth * b->size > (int64_t)b->worth * a->size;
}

/* Its worth is that of a full board. NULL if they cannot fill it, or if they are just one bag that is listed.
 */
static tb_bag *gather_densest(const bag_stock *stock, bool lists_bags) {
  const bag_kind *densest = stock->kinds;
  for (int32_t k = 0; k < stock->kind_count; k++)
    if (is_denser(&stock->kinds[k], densest))
      densest = &stock->kinds[k];
  tb_bag *bag = stock->kind_count > 0 ? tb_bag_new(stock, NULL) : NULL;
  if (!bag)
    return NULL;
  int64_t supply = 0, cells = stock->task->cover->cell_count;
  for (int32_t k = 0; k < stock->kind_count; k++) {
    bag->copies[k] = is_denser(densest, &stock->kinds[k]) ? 0 : stock->kinds[k].most;
    supply += (int64_t)bag->copies[k] * stock->kinds[k].size;
  }
  bag->worth = cells * densest->worth / densest->size;
  bag->effort = tb_least_effort(stock);
  bool may_fill = supply >= cells && cells * densest->worth % densest->size == 0;
  return may_fill && !(lists_bags && supply == cells) ? bag : NULL;
}

static tb_outcome fill_board(tb_task *task, void *state, uint64_t until) {
  (void)until;
  bag_search *search = state;
  tb_bag *bag = search->densest;
  if (bag->worth > bound(search))
    return finished_or(search, TB_GAVE_UP);
  bag_verdict verdict = tb_fill_from_bag(&search->stock, bag);
  if (verdict == BAG_FITS || verdict == BAG_DOES_NOT_FIT)
    tb_report_bound(task->run, verdict == BAG_FITS ? bag->worth : bag->worth - 1);
  bag->effort *= EFFORT_GROWTH;
  return finished_or(search, verdict == BAG_UNDECIDED ? TB_UNFINISHED : TB_GAVE_UP);
}

static void add_runner(bag_search *search, const tb_engine *engine, void *state, uint64_t weight) {
  uint64_t delay = (weight - 1) * tb_least_effort(&search->stock);
  if (engine->resume != fill_board)
    delay += tb_knapsack_work(&search->stock);
  search->runners[search->runner_count++] =
      (tb_runner){.engine = engine, .state = state, .delay = delay, .weight = weight};
}

bag_search *tb_bag_search_new(tb_task *task, bool lists_bags) {
  static const tb_engine FILLER = {.resume = fill_board}, SEAT = {.resume = take_seat},
                         SCOUT = {.resume = scout};
  bag_search *search = TB_NEW(task->run, bag_search, 1);
  search->stock = tb_bag_stock(task);
  search->scout_effort = tb_least_effort(&search->stock);
  search->densest = gather_densest(&search->stock, lists_bags);
  if (search->densest)
    add_runner(search, &FILLER, search, 1);
  if (!lists_bags)
    return search->densest ? search : NULL;
  for (int32_t rank = 0; rank < SEATS; rank++) {
    search->seats[rank] = (bag_seat){search, rank};
    add_runner(search, &SEAT, &search->seats[rank], 1 + (uint64_t)(rank * (rank + 4) / 2));
  }
  add_runner(search, &SCOUT, search, SCOUT_WEIGHT);
  return search;
}

static void *start_bags(tb_task *task) {
  return tb_puzzle_of(task->cover) ? tb_bag_search_new(task, true) : NULL;
}

static tb_outcome resume_bags(tb_task *task, void *state, uint64_t until) {
  bag_search *search = state;
  tb_schedule schedule = {task, search->runners, search->runner_count};
  tb_outcome outcome = tb_run_schedule(&schedule, until);
  task->refusal = tb_pack_bags_engine.limits;
  return outcome;
}

const tb_engine tb_pack_bags_engine = {
    .name = "pack-bags",
    .summary = "bags of pieces in falling order of worth, each put to the tile engines",
    .problems = 1 << TB_PACK,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .limits = "it needs a board, and not too many bags that are worth more than the best packing",
    .start = start_bags,
    .resume = resume_bags,
};
