/* The meeting engine: tallies spread through the graph from both ends, and are matched where they meet.
 *
 * A level is the frontiers with one area. The end whose last level had fewer tallies takes the next. The
 * level that is left over would have the most, and its tallies are matched as they are made, and never
 * stored. */
#include "engines/count/engines.h"
#include "engines/count/meet/tallies.h"
#include "runtime/heap.h"
#include "runtime/team.h"
#include "runtime/work.h"

enum {
  MOST_COUNTER_BITS = 22, /* a table has an entry for each value of the counters */
  BYTES_A_FRONTIER = 160, /* while the graph is built, at most */
  FRONTIERS_A_SHARE = 16, /* that a thread takes at a time */
  TALLIES_A_STEP = 4,     /* as slow as one step of a plain search */
};

typedef struct {
  _Alignas(64) unsigned __int128 sum;
} thread_total;

typedef struct meeting {
  tb_run *run;
  tb_frontier_graph graph;
  tb_copy_counter *counters; /* by kind */
  uint32_t guards, total;    /* all of them; and the sum of two counters that use every copy between them */
  tb_tally start;
  uint32_t *by_area;                /* the frontiers, sorted */
  tb_numbers levels;                /* where each starts among those, and where the last ends */
  tb_tallies *tallies;              /* by frontier, from the end that has reached it */
  uint32_t *offered[TB_BOARD_ENDS]; /* by frontier: the guards of the kinds between it and that end */
  tb_tally_table *tables;           /* by thread */
  tb_tally_store *stores;           /* by level and thread */
  thread_total *totals;             /* by thread */
} meeting;

static void read_counters(meeting *self, const tb_key_moves *moves) {
  const tb_cover *cover = moves->order->cover;
  int32_t window = moves->order->window;
  self->counters = TB_NEW(self->run, tb_copy_counter, cover->kind_count);
  for (int32_t kind = 0; kind < cover->kind_count; kind++) {
    self->counters[kind] = (tb_copy_counter){.guard = (uint32_t)(moves->counters[kind].clash >> window),
                                             .unit = (uint32_t)(moves->counters[kind].add >> window)};
    self->guards |= self->counters[kind].guard;
  }
  self->start = (tb_tally){.used = (uint32_t)(moves->start[0] >> window), .paths = 1};
  self->total = self->guards + self->start.used;
}

static void sort_into_levels(meeting *self) {
  const tb_numbers *areas = &self->graph.areas;
  uint32_t *next = TB_NEW(self->run, uint32_t, areas->at[0] + 1), total = 0;
  for (size_t i = 0; i < areas->count; i++)
    next[areas->at[i]]++;
  for (uint32_t area = 0; area <= areas->at[0]; area++) {
    uint32_t count = next[area];
    if (count > 0)
      TB_APPEND(self->run, self->levels, total);
    next[area] = total;
    total += count;
  }
  TB_APPEND(self->run, self->levels, total);
  self->by_area = TB_NEW(self->run, uint32_t, areas->count);
  for (uint32_t i = 0; i < areas->count; i++) {
    self->by_area[next[areas->at[i]]++] = i;
    tb_checkpoint(self->run, TB_WORK_LOOK_UP);
  }
  tb_free(self->run, next);
}

static uint32_t *list_offers(const meeting *self, tb_board_end end) {
  const tb_frontier_links *links = &self->graph.towards[end];
  size_t count = self->graph.areas.count;
  uint32_t *offered = TB_NEW(self->run, uint32_t, count);
  for (size_t i = 0; i < count; i++) {
    size_t frontier = end == TB_FULL_END ? i : count - 1 - i;
    for (uint32_t k = links->first.at[frontier]; k < links->first.at[frontier + 1]; k++)
      offered[frontier] |= offered[links->list.at[k].frontier] | self->counters[links->list.at[k].kind].guard;
    tb_checkpoint(self->run,
                  TB_WORK_SCATTER * (uint64_t)(links->first.at[frontier + 1] - links->first.at[frontier]));
  }
  return offered;
}

static uint32_t area_of_level(const meeting *self, size_t level) {
  return self->graph.areas.at[self->by_area[self->levels.at[level]]];
}

/* Sums the paths from an end whose last frontier has less area than `below`. A kind that is not offered on
 * the way to the other end must be used up. */
static void gather(const meeting *self, tb_board_end end, uint32_t frontier, uint32_t below,
                   tb_tally_table *table) {
  const tb_frontier_links *links = &self->graph.towards[end];
  uint32_t needed = self->guards & ~self->offered[1 - end][frontier];
  for (uint32_t i = links->first.at[frontier]; i < links->first.at[frontier + 1]; i++) {
    tb_frontier_link link = links->list.at[i];
    if (self->graph.areas.at[link.frontier] < below)
      tb_add_tallies(table, self->tallies[link.frontier], self->counters[link.kind], link.weight, needed);
  }
}

/* Work on the frontiers from a level on. */
typedef struct {
  meeting *self;
  size_t level;
  tb_board_end end;
} level_work;

static uint32_t frontier_at(const level_work *work, size_t index) {
  return work->self->by_area[work->self->levels.at[work->level] + index];
}

static void share_levels(level_work *work, size_t end_level, tb_loop_body *body) {
  tb_run *run = work->self->run;
  size_t count = work->self->levels.at[end_level] - work->self->levels.at[work->level];
  tb_share(run, (tb_loop){.body = body,
                          .subject = work,
                          .count = count,
                          .threads = count > FRONTIERS_A_SHARE ? run->threads : 1,
                          .grain = FRONTIERS_A_SHARE});
}

static void reach_frontier(void *subject, size_t index, int32_t thread) {
  const level_work *work = subject;
  meeting *self = work->self;
  if (!tb_keep_going(self->run))
    return;
  uint32_t frontier = frontier_at(work, index);
  tb_tally_store *store = &self->stores[work->level * (size_t)self->run->threads + (size_t)thread];
  gather(self, work->end, frontier, UINT32_MAX, &self->tables[thread]);
  self->tallies[frontier] = tb_keep_tallies(self->run, &self->tables[thread], store);
  self->totals[thread].sum += self->tallies[frontier].count;
}

/* Returns what the threads have added up since the last call. */
static unsigned __int128 take_total(meeting *self) {
  unsigned __int128 sum = 0;
  for (int32_t thread = 0; thread < self->run->threads; thread++) {
    sum += self->totals[thread].sum;
    self->totals[thread].sum = 0;
  }
  return sum;
}

/* Returns how many tallies the level has. */
static uint64_t reach_level(meeting *self, tb_board_end end, size_t level) {
  share_levels(&(level_work){self, level, end}, level + 1, reach_frontier);
  uint64_t count = (uint64_t)take_total(self);
  tb_visit_many(self->run, count);
  tb_checkpoint(self->run, 0);
  return count;
}

static void drop_level(meeting *self, size_t level) {
  size_t threads = (size_t)self->run->threads;
  for (size_t thread = 0; thread < threads; thread++)
    tb_tally_store_free(self->run, &self->stores[level * threads + thread]);
}

/* The tilings whose first frontier with at least the middle's area is this one. */
static unsigned __int128 match_at(const meeting *self, uint32_t frontier, uint32_t middle_area,
                                  tb_tally_table *table) {
  const tb_frontier_links *links = &self->graph.towards[TB_FULL_END];
  gather(self, TB_EMPTY_END, frontier, middle_area, table);
  if (table->count == 0)
    return 0;
  unsigned __int128 sum = tb_match_tallies(table, self->tallies[frontier], (tb_copy_counter){0}, self->total);
  bool is_reached = self->graph.areas.at[frontier] > middle_area;
  for (uint32_t i = links->first.at[frontier]; !is_reached && i < links->first.at[frontier + 1]; i++) {
    tb_frontier_link link = links->list.at[i];
    sum += link.weight *
           tb_match_tallies(table, self->tallies[link.frontier], self->counters[link.kind], self->total);
  }
  tb_clear_tallies(table);
  return sum;
}

static void match_frontier(void *subject, size_t index, int32_t thread) {
  const level_work *work = subject;
  meeting *self = work->self;
  if (tb_keep_going(self->run))
    self->totals[thread].sum +=
        match_at(self, frontier_at(work, index), area_of_level(self, work->level), &self->tables[thread]);
}

/* Fewer than 2^32 links, 2^22 tallies for each, weights below 2^8, and products below 2^64: it fits. */
static unsigned __int128 match_ends(meeting *self, size_t middle, uint32_t largest_piece) {
  uint32_t area = area_of_level(self, middle);
  size_t end = middle + 1;
  while (end + 1 < self->levels.count && area_of_level(self, end) < area + largest_piece)
    end++;
  share_levels(&(level_work){.self = self, .level = middle}, end, match_frontier);
  tb_checkpoint(self->run, 0);
  return take_total(self);
}

static bool has_overflowed(const meeting *self) {
  for (int32_t thread = 0; thread < self->run->threads; thread++)
    if (self->tables[thread].has_overflowed)
      return true;
  return false;
}

/* Each end keeps the levels that a placement can still lead back to. Returns the level where they meet. */
static size_t spread_tallies(meeting *self, uint32_t largest_piece) {
  size_t low = 1, high = self->levels.count - 3, lowest_kept = 0, highest_kept = high + 1;
  uint64_t last_count[TB_BOARD_ENDS] = {1, 1};
  self->tallies[0] = self->tallies[self->graph.areas.count - 1] = (tb_tallies){&self->start, 1};
  while (low < high && !has_overflowed(self)) {
    if (last_count[TB_EMPTY_END] <= last_count[TB_FULL_END])
      last_count[TB_EMPTY_END] = reach_level(self, TB_EMPTY_END, low++);
    else
      last_count[TB_FULL_END] = reach_level(self, TB_FULL_END, high--);
    while (area_of_level(self, lowest_kept) + largest_piece < area_of_level(self, low))
      drop_level(self, lowest_kept++);
    while (area_of_level(self, highest_kept) > area_of_level(self, high) + largest_piece)
      drop_level(self, highest_kept--);
  }
  return low;
}

static void prepare(meeting *self, const tb_key_moves *moves) {
  tb_run *run = self->run;
  size_t counter_values = (size_t)1 << (moves->key_bits - moves->order->window);
  read_counters(self, moves);
  sort_into_levels(self);
  self->offered[TB_EMPTY_END] = list_offers(self, TB_EMPTY_END);
  self->offered[TB_FULL_END] = list_offers(self, TB_FULL_END);
  self->tallies = TB_NEW(run, tb_tallies, self->graph.areas.count);
  self->stores = TB_NEW(run, tb_tally_store, self->levels.count * (size_t)run->threads);
  self->tables = TB_NEW(run, tb_tally_table, run->threads);
  self->totals = TB_NEW(run, thread_total, run->threads);
  for (int32_t thread = 0; thread < run->threads; thread++) {
    self->tables[thread].paths = TB_NEW(run, uint32_t, counter_values);
    self->tables[thread].used = TB_NEW(run, uint32_t, counter_values + 1);
  }
}

static void release(meeting *self) {
  tb_run *run = self->run;
  for (size_t level = 0; level < self->levels.count; level++)
    drop_level(self, level);
  for (int32_t thread = 0; thread < run->threads; thread++) {
    tb_free(run, self->tables[thread].paths);
    tb_free(run, self->tables[thread].used);
  }
  TB_FREE_ALL(run, self->tables, self->totals, self->stores, self->tallies, self->offered[TB_EMPTY_END],
              self->offered[TB_FULL_END], self->by_area, self->levels.at, self->counters);
}

static const char *count_paths(meeting *self, const tb_key_moves *moves, tb_tilings *tilings) {
  uint32_t largest_piece = (uint32_t)moves->order->cover->largest_size;
  uint64_t nodes_before = self->run->nodes;
  prepare(self, moves);
  size_t middle = spread_tallies(self, largest_piece);
  unsigned __int128 sum = has_overflowed(self) ? 0 : match_ends(self, middle, largest_piece);
  bool is_exact = !has_overflowed(self);
  release(self);
  if (!is_exact)
    return "half of this board has too many tilings for count-meet";
  *tilings = (tb_tilings){.limbs = TB_NEW(self->run, uint64_t, 2),
                          .limb_count = 2,
                          .effort = (self->run->nodes - nodes_before) / TALLIES_A_STEP};
  tilings->limbs[0] = (uint64_t)sum;
  tilings->limbs[1] = (uint64_t)(sum >> 64);
  return NULL;
}

static const char *why_not_meet(const tb_cell_order *order) {
  const tb_cover *cover = order->cover;
  if (cover->whole)
    return "count-meet takes no quotient";
  for (int32_t kind = 0; kind < cover->kind_count; kind++)
    if (tb_optional_copies(cover, kind) > 0)
      return "count-meet takes no range of copies";
  int64_t bits = tb_key_bits(order);
  if (bits >= 64 || bits - order->window > MOST_COUNTER_BITS)
    return "count-meet needs the copies left to fit in 22 bits, and with a frontier in 63";
  return NULL;
}

bool tb_may_meet(const tb_cell_order *order) {
  return why_not_meet(order) == NULL;
}

static tb_outcome count_by_meeting(tb_task *task, void *state, uint64_t until) {
  (void)state, (void)until;
  const tb_region_count *region = task->shared;
  task->refusal = why_not_meet(region->order);
  if (task->refusal)
    return TB_GAVE_UP;
  meeting self = {.run = task->run};
  tb_key_moves moves = tb_key_moves_new(region->order);
  size_t most_frontiers = task->is_alone ? SIZE_MAX : tb_memory_left(self.run) / BYTES_A_FRONTIER;
  if (!tb_graph_build(&moves, most_frontiers, &self.graph))
    task->refusal = "this board has too many frontiers for count-meet";
  else if (self.graph.areas.count > 0)
    task->refusal = count_paths(&self, &moves, region->tilings);
  tb_graph_free(self.run, &self.graph);
  tb_key_moves_free(&moves);
  return task->refusal ? TB_GAVE_UP : TB_FINISHED;
}

const tb_engine tb_count_meet_engine = {
    .name = "count-meet",
    .summary = "from both ends of the board to the middle, for many limited pieces",
    .problems = 1 << TB_COUNT,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .by_regions = true,
    .resume = count_by_meeting,
};
