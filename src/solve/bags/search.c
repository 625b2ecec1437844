#include "solve/bags/search.h"

#include "cover/geometry.h"
#include "engines/schedule.h"
#include "runtime/numbers.h"
#include "solve/bags/scout.h"

enum {
  SEATS = 12,        /* so many bags are tried in turns, since one may be hard and the next easy */
  EFFORT_GROWTH = 4, /* an attempt starts afresh, so less would repeat more work */
  SCOUT_WEIGHT = 4,
};

typedef struct {
  bag_search *search;
  int32_t rank; /* among the open bags */
} bag_seat;

struct bag_search {
  bag_ledger ledger;
  bag_queue queue;
  tb_bag *open;            /* out of the queue and undecided, the best first */
  int64_t abandoned_worth; /* of the best bag that no engine can decide */
  tb_bag *densest;         /* all the copies of the densest kinds */
  bag_seat seats[SEATS];
  bag_scout scout;
  tb_runner runners[SEATS + 2];
  int32_t runner_count;
};

/* The best bags, which give the bound. */

static bool has_queue(bag_search *search) {
  const bag_knapsack *knapsack = &search->ledger.knapsack;
  if (search->queue.choice_count > 0)
    return true;
  return tb_has_knapsack(&search->ledger) && tb_bag_queue_start(&search->queue, knapsack, knapsack->cells);
}

static void close_bag(bag_search *search, tb_bag **link) {
  tb_bag *bag = *link;
  *link = bag->next;
  tb_free(search->ledger.stock.task->run, bag);
}

/* Every bag that could be a better packing is open, abandoned, or still in the queue. */
static void review_open_bags(bag_search *search) {
  for (tb_bag **link = &search->open; *link;) {
    const tb_bag *bag = *link;
    bool is_in_range =
        bag->worth > tb_best_worth(&search->ledger) && bag->worth <= tb_worth_bound(&search->ledger);
    if (is_in_range && !tb_bag_holds_one_of(&search->ledger.stock, bag, search->ledger.misfits))
      link = &(*link)->next;
    else
      close_bag(search, link);
  }
  int64_t most = search->open ? search->open->worth : tb_bag_queue_bound(&search->queue);
  most = TB_MAX(most, search->abandoned_worth);
  tb_report_bound(search->ledger.stock.task->run, TB_MAX(most, tb_best_worth(&search->ledger)));
}

static void abandon(bag_search *search, const tb_bag *bag) {
  search->abandoned_worth = TB_MAX(search->abandoned_worth, bag->worth);
}

static tb_outcome open_next_bag(bag_search *search, tb_bag **end, uint64_t until) {
  bag_progress progress = tb_draw_bag(&search->ledger, &search->queue, until);
  if (progress != BAG_FOUND)
    return progress == BAG_NONE ? TB_GAVE_UP : TB_UNFINISHED;
  search->queue.bag->effort =
      TB_MAX(tb_least_effort(&search->ledger.stock), EFFORT_GROWTH * search->ledger.usual_work);
  *end = tb_bag_new(&search->ledger.stock, search->queue.bag);
  if (!*end)
    abandon(search, search->queue.bag);
  return *end ? TB_UNFINISHED : TB_GAVE_UP;
}

static void try_open_bag(bag_search *search, tb_bag **link) {
  bag_verdict verdict = tb_try_bag(&search->ledger, *link);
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
  return tb_finished_or(&search->ledger, outcome);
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
  if (bag->worth > tb_worth_bound(&search->ledger))
    return tb_finished_or(&search->ledger, TB_GAVE_UP);
  bag_verdict verdict = tb_fill_from_bag(&search->ledger.stock, bag);
  if (verdict == BAG_FITS || verdict == BAG_DOES_NOT_FIT)
    tb_report_bound(task->run, verdict == BAG_FITS ? bag->worth : bag->worth - 1);
  bag->effort *= EFFORT_GROWTH;
  return tb_finished_or(&search->ledger, verdict == BAG_UNDECIDED ? TB_UNFINISHED : TB_GAVE_UP);
}

static void add_runner(bag_search *search, const tb_engine *engine, void *state, uint64_t weight,
                       uint64_t delay) {
  delay += (weight - 1) * tb_least_effort(&search->ledger.stock);
  search->runners[search->runner_count++] =
      (tb_runner){.engine = engine, .state = state, .delay = delay, .weight = weight};
}

/* The weights of the seats grow as a square, so the best bag keeps about half of the work. */
static void add_listers(bag_search *search) {
  static const tb_engine SEAT = {.resume = take_seat};
  uint64_t table_work = tb_knapsack_work(&search->ledger.stock);
  for (int32_t rank = 0; rank < SEATS; rank++) {
    search->seats[rank] = (bag_seat){search, rank};
    add_runner(search, &SEAT, &search->seats[rank], 1 + (uint64_t)(rank * (rank + 4) / 2), table_work);
  }
  search->scout.ledger = &search->ledger;
  add_runner(search, &tb_bag_scout_engine, &search->scout, SCOUT_WEIGHT, table_work);
}

bag_search *tb_bag_search_new(tb_task *task, bool lists_bags) {
  static const tb_engine FILLER = {.resume = fill_board};
  bag_search *search = TB_NEW(task->run, bag_search, 1);
  search->ledger.stock = tb_bag_stock(task);
  search->densest = gather_densest(&search->ledger.stock, lists_bags);
  if (search->densest)
    add_runner(search, &FILLER, search, 1, 0);
  if (lists_bags)
    add_listers(search);
  return search->runner_count > 0 ? search : NULL;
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
