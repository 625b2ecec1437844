/* The engines that count a region: those that `auto` chooses, or the one that was named. */
#include "engines/count/few/engine.h"
#include "engines/count/key_moves.h"
#include "engines/count/tensor/network.h"
#include "engines/schedule.h"
#include "runtime/context.h"
#include "solve/auto_count.h"

#include <math.h>

enum {
  /* A shorter window leaves so few frontiers that a sweep is over before the labels are found. */
  SHORTEST_WINDOW_FOR_TENSOR = 16,
  /* The entries of the tensor engine that take as long as one of the blocks, and as one frontier. */
  ENTRIES_A_BLOCK_ENTRY = 8,
  ENTRIES_A_FRONTIER = 64,
  FEW_FRONTIERS = 512,  /* they take less time than the tensor engine needs to start */
  WORK_A_FRONTIER = 64, /* at each cell */
};

/* Bars of four leave so few frontiers that lists hold them better than matrices do. */
static bool has_long_bars_alone(const tb_cell_order *order) {
  const tb_cover *cover = order->cover;
  if (!cover->layout || order->depth != 3 || cover->kind_count != 1)
    return false;
  const tb_orientation *shape = cover->layout->orientations;
  return shape->height == 1 || shape->width == 1;
}

/* Blocks pay where the two halves of a line have little to do with each other: the line is long, the pieces
 * are short, and few counters tie the halves together. */
static bool suits_blocks(const tb_cell_order *order) {
  enum { MOST_COUNTER_BITS = 8 };
  static const int32_t shortest_line_by_depth[] = {9, 11, 12};
  if (order->depth < 1 || order->depth > (int32_t)TB_COUNT_OF(shortest_line_by_depth) ||
      has_long_bars_alone(order))
    return false;
  int64_t counter_bits = tb_key_bits(order) - order->window;
  return order->longest_line >= shortest_line_by_depth[order->depth - 1] && counter_bits <= MOST_COUNTER_BITS;
}

static bool digits_fit(const tb_cell_order *order, double entries) {
  enum { CELLS_A_DIGIT = 64, SPARE_DIGITS = 3, BYTES_A_DIGIT = 10 };
  int32_t digits = order->cell_count / CELLS_A_DIGIT + SPARE_DIGITS;
  return entries * digits * BYTES_A_DIGIT < (double)tb_memory_left(order->cover->run);
}

/* False unless the region makes a network whose array fits in memory, and could beat the frontiers. Where
 * pieces reach one line ahead, labels are no fewer than covered cells, and can only save memory. */
static bool find_network(const tb_cell_order *order, tb_network *network) {
  if (order->window < SHORTEST_WINDOW_FOR_TENSOR)
    return false;
  if (order->depth == 1 && digits_fit(order, ldexp(1.5, order->longest_line)))
    return false;
  const char *reason = tb_network_new(order, network);
  if (reason)
    return false;
  /* The array keeps its size where the region narrows, and the frontiers do not. */
  bool fills_box = 3 * (int64_t)order->cell_count >= 2 * (int64_t)network->height * network->width;
  bool is_useful = fills_box && network->entries <= ldexp(1, order->window) &&
                   tb_network_bytes(network) <= (double)tb_memory_left(network->run);
  if (!is_useful)
    tb_network_free(network);
  return is_useful;
}

/* The entries at which blocks give way. They keep only the digits that the counts have so far. So they are
 * the faster even at the same size, if those digits fit, and the network has neither a fold nor a modulus. */
static size_t entries_for_tensor(const tb_cell_order *order, const tb_network *network) {
  bool has_edge = order->depth <= 2 && !network->folds && network->modulus == 1;
  size_t entries = (size_t)network->entries;
  return has_edge && digits_fit(order, network->entries) ? 2 * entries : entries / ENTRIES_A_BLOCK_ENTRY;
}

/* Meeting pays where frontiers differ mostly by their copies. A guess at those that differ by their cells is
 * the square root of the window's patterns. Returns the frontiers at which to change over. */
static size_t frontiers_for_meeting(const tb_cell_order *order) {
  enum { LEAST_COUNTER_BITS = 10, LEAST_FRONTIERS = 1 << 14, COPIES_A_PATTERN = 4 };
  if (!order->cover->has_copies || tb_key_bits(order) - order->window < LEAST_COUNTER_BITS ||
      !tb_may_meet(order))
    return SIZE_MAX;
  return LEAST_FRONTIERS + ((size_t)COPIES_A_PATTERN << order->window / 2);
}

/* The costs of the tensor engine and of count-pieces are known in advance, and those of the others are not.
 * So they go first, and give way once they cost more. Frontiers multiply from cell to cell, so that happens
 * early or never. */
static int32_t choose_engines(tb_region_count *region, tb_runner *runners) {
  const tb_cell_order *order = region->order;
  const tb_network *network = region->network;
  int32_t count = 0;
  if (suits_blocks(order))
    runners[count++].engine = &tb_count_blocks_engine;
  runners[count++].engine = &tb_count_frontier_engine;
  region->has_network = find_network(order, region->network);
  uint64_t by_pieces = tb_count_pieces_work(order->cover);
  if (by_pieces != TB_ENDLESS) {
    region->most_frontiers = by_pieces / WORK_A_FRONTIER / (size_t)order->cell_count + 1;
    region->most_block_entries = region->most_frontiers * (ENTRIES_A_FRONTIER / ENTRIES_A_BLOCK_ENTRY);
    runners[count++].engine = &tb_count_pieces_engine;
  } else if (region->has_network) {
    region->most_block_entries = entries_for_tensor(order, network);
    region->most_frontiers = (size_t)network->entries / ENTRIES_A_FRONTIER + FEW_FRONTIERS;
    runners[count++].engine = &tb_count_tensor_engine;
  } else {
    region->most_frontiers = frontiers_for_meeting(order);
    runners[count++].engine = &tb_count_meet_engine;
    runners[count++].engine = &tb_count_frontier_engine;
  }
  return count;
}

/* Not all take a quotient, for `distinct`. One has about half the cells, so lists of frontiers will do. */
static int32_t take_named_engine(const tb_engine *engine, const tb_cover *cover, tb_runner *runners) {
  runners[0].engine = engine;
  runners[1].engine = &tb_count_frontier_engine;
  return cover->whole ? 2 : 1;
}

void tb_count_by_best_engine(const tb_cell_order *order, tb_tilings *tilings) {
  enum { MOST_RUNNERS = 4 };
  tb_run *run = order->cover->run;
  const tb_engine *named = tb_context_of(run)->solver_state;
  tb_network network; /* too large to zero for each region */
  tb_region_count region = {.network = &network,
                            .order = order,
                            .tilings = tilings,
                            .most_frontiers = SIZE_MAX,
                            .most_block_entries = SIZE_MAX};
  tb_task task = tb_task_new(run, order->cover);
  task.shared = &region;
  tb_runner runners[MOST_RUNNERS] = {0};
  int32_t count = named ? take_named_engine(named, order->cover, runners) : choose_engines(&region, runners);
  tb_run_to_the_end(&(tb_schedule){&task, runners, count});
  if (region.has_network)
    tb_network_free(&network);
}
