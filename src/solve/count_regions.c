/* The engines that count one region at a time. */
#include "solve/count_regions.h"

#include "solve/auto.h"

static tb_outcome give_up_for(tb_task *task, const char *reason) {
  task->refusal = reason;
  return reason ? TB_GAVE_UP : TB_FINISHED;
}

static tb_outcome count_frontiers(tb_task *task, void *state, uint64_t until) {
  (void)state, (void)until;
  const tb_region_count *region = task->shared;
  size_t most = task->is_alone ? SIZE_MAX : region->most_frontiers;
  return tb_try_frontier(region->order, most, region->tilings) ? TB_FINISHED : TB_GAVE_UP;
}

static tb_outcome count_blocks(tb_task *task, void *state, uint64_t until) {
  (void)state, (void)until;
  const tb_region_count *region = task->shared;
  if (task->is_alone)
    return give_up_for(task, tb_count_blocks(region->order, region->tilings));
  return give_up_for(task, tb_try_blocks(region->order, region->most_block_entries, region->tilings));
}

static tb_outcome count_by_meeting(tb_task *task, void *state, uint64_t until) {
  (void)state, (void)until;
  const tb_region_count *region = task->shared;
  if (task->is_alone)
    return give_up_for(task, tb_count_meet(region->order, region->tilings));
  return give_up_for(task, tb_try_meet(region->order, region->tilings));
}

static void *start_tensor(tb_task *task) {
  tb_region_count *region = task->shared;
  if (!region->has_network) {
    task->refusal = tb_network_new(region->order, region->network);
    region->has_network = !task->refusal;
  }
  return region->has_network ? region : NULL;
}

static tb_outcome count_tensor(tb_task *task, void *state, uint64_t until) {
  (void)task, (void)until;
  const tb_region_count *region = state;
  tb_count_network(region->network, region->tilings);
  return TB_FINISHED;
}

const tb_engine tb_count_frontier_engine = {
    .name = "count-frontier",
    .summary = "breadth first, merging equal frontiers",
    .problems = 1 << TB_COUNT,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .by_regions = true,
    .resume = count_frontiers,
};

const tb_engine tb_count_blocks_engine = {
    .name = "count-blocks",
    .summary = "frontiers as dense matrices, for wide boards and small pieces",
    .problems = 1 << TB_COUNT,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .by_regions = true,
    .resume = count_blocks,
};

const tb_engine tb_count_meet_engine = {
    .name = "count-meet",
    .summary = "from both ends of the board to the middle, for many limited pieces",
    .problems = 1 << TB_COUNT,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .by_regions = true,
    .resume = count_by_meeting,
};

const tb_engine tb_count_tensor_engine = {
    .name = "count-tensor",
    .summary = "labels on the edges between cells, for wide boards and many unlimited pieces",
    .problems = 1 << TB_COUNT,
    .needs = TB_NEEDS_GRID | TB_NEEDS_UNLIMITED,
    .by_regions = true,
    .start = start_tensor,
    .resume = count_tensor,
};
