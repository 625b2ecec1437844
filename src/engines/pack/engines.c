/* The packing engines' rows. Those of one task work on one board, so each starts from what the last found. */
#include "engines/pack/engines.h"

enum {
  SMALL_BOARD = 64,             /* cells: it gets a dive as a whole, before any other set-up */
  DIVE_NODES = 1 << 11,         /* about what the set-up of a sweep takes */
  CAPPED_DIVE_NODES = 1 << 20,  /* copies in the key leave a sweep little to merge */
  FIRST_WORK_A_CELL = 1 << 13,  /* more lets more regions finish at once, and keeps the others waiting */
  ROUND_GROWTH = 4,             /* less repeats more work, and more keeps regions waiting longer */
  WINDOW_WORK_A_CELL = 1 << 16, /* without a gain, before windows give up: more finds more, and ends later */
};

pack_solver *tb_pack_solver(tb_task *task) {
  if (task->shared)
    return task->shared;
  pack_solver *solver = TB_NEW(task->run, pack_solver, 1);
  tb_pack_open(&solver->board, &solver->whole, task->cover);
  solver->work_a_cell = FIRST_WORK_A_CELL;
  task->shared = solver;
  return solver;
}

static bool is_finished(const pack_board *board) {
  return board->worth >= TB_MIN(board->bound, board->ceiling) || board->bound < board->floor;
}

static tb_outcome conclude(pack_board *board) {
  tb_pack_report(board);
  return is_finished(board) ? TB_FINISHED : TB_GAVE_UP;
}

/* A greedy packing often meets the area bound, and then there is no need for regions. */
static void split(pack_solver *solver) {
  if (solver->regions)
    return;
  if (solver->whole.worth == 0)
    tb_pack_greedy(&solver->board, &solver->whole);
  if (!is_finished(&solver->board))
    solver->regions = tb_pack_split(&solver->board, &solver->whole, &solver->region_count);
}

static void *start_matching(tb_task *task) {
  pack_solver *solver = tb_pack_solver(task);
  bool has_nothing_to_refuse = task->is_alone && solver->board.kind_count == 0;
  return tb_pack_is_matching(&solver->board) || has_nothing_to_refuse ? solver : NULL;
}

static tb_outcome resume_matching(tb_task *task, void *state, uint64_t until) {
  (void)task, (void)until;
  pack_solver *solver = state;
  tb_pack_greedy(&solver->board, &solver->whole);
  tb_pack_match(&solver->board, &solver->whole);
  return conclude(&solver->board);
}

static void *start_dive(tb_task *task) {
  pack_solver *solver = tb_pack_solver(task);
  if (task->is_alone || solver->whole.count <= SMALL_BOARD)
    return tb_pack_can_dive(&solver->board, &solver->whole) ? solver : NULL;
  split(solver);
  for (int32_t r = 0; r < solver->region_count; r++) {
    const pack_part *region = &solver->regions[r];
    if (tb_pack_can_dive(&solver->board, region) && !tb_pack_is_solved(&solver->board, region))
      return solver;
  }
  return NULL;
}

/* With other engines to follow, it takes only what it can solve quickly. */
static tb_outcome resume_dive(tb_task *task, void *state, uint64_t until) {
  (void)until;
  pack_solver *solver = state;
  pack_board *board = &solver->board;
  uint64_t few_nodes = board->capped ? CAPPED_DIVE_NODES : DIVE_NODES;
  if (!solver->regions)
    tb_pack_dive(board, &solver->whole, task->is_alone ? TB_ENDLESS : few_nodes);
  for (int32_t r = 0; r < solver->region_count; r++)
    tb_pack_dive(board, &solver->regions[r], few_nodes);
  return is_finished(board) ? conclude(board) : TB_GAVE_UP;
}

/* A region's schedule starts afresh each round, which holds the memory to that of one region. */
tb_outcome tb_pack_sweep_regions(pack_solver *solver, bool may_run_on) {
  pack_board *board = &solver->board;
  split(solver);
  int32_t unsolved = 0;
  for (int32_t r = 0; r < solver->region_count; r++)
    unsolved += !tb_pack_is_solved(board, &solver->regions[r]);
  bool can_go_on = false;
  for (int32_t r = 0; r < solver->region_count; r++) {
    pack_part *region = &solver->regions[r];
    if (region->is_stuck || tb_pack_is_solved(board, region))
      continue;
    uint64_t work = may_run_on && unsolved == 1 ? TB_ENDLESS : solver->work_a_cell * (uint64_t)region->count;
    tb_outcome outcome = tb_pack_run_schedule(board, region, work);
    region->is_stuck = outcome == TB_GAVE_UP;
    can_go_on |= outcome == TB_UNFINISHED;
  }
  if (is_finished(board))
    return TB_FINISHED;
  return can_go_on ? TB_UNFINISHED : TB_GAVE_UP;
}

/* Windows need little memory, whatever the size of the board. */
static void repack_while_gaining(pack_solver *solver) {
  pack_board *board = &solver->board;
  for (int64_t before = -1; board->worth > before;) {
    before = board->worth;
    for (pack_part *region = solver->regions; region < solver->regions + solver->region_count; region++)
      if (!tb_pack_is_solved(board, region))
        tb_pack_repack(board, region, NULL, WINDOW_WORK_A_CELL * (uint64_t)region->count);
  }
}

static void *start_sweep(tb_task *task) {
  pack_solver *solver = tb_pack_solver(task);
  solver->board.only_sweeps = true;
  return solver;
}

static tb_outcome take_round(tb_task *task, void *state, uint64_t until) {
  (void)state, (void)until;
  pack_solver *solver = tb_pack_solver(task);
  pack_board *board = &solver->board;
  uint64_t before = board->work;
  tb_outcome outcome = tb_pack_sweep_regions(solver, task->is_alone);
  task->work += (board->work - before) / PACK_WORK_A_NANOSECOND;
  solver->work_a_cell *= ROUND_GROWTH;
  if (outcome == TB_UNFINISHED)
    return outcome;
  if (outcome == TB_GAVE_UP && !board->only_sweeps)
    repack_while_gaining(solver);
  if (board->lacks_memory && !is_finished(board))
    tb_pack_stop(board, TB_MEMORY_LIMIT);
  return conclude(board);
}

const tb_engine tb_pack_dive_engine = {
    .name = "pack-dive",
    .summary = "depth-first search over the placements that still fit, on small boards",
    .problems = 1 << TB_PACK,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .limits = "it takes at most 128 free cells, and 32768 for free cells times orientations",
    .start = start_dive,
    .resume = resume_dive,
};

const tb_engine tb_pack_matching_engine = {
    .name = "pack-matching",
    .summary = "bipartite matching, for a piece of two cells",
    .problems = 1 << TB_PACK,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .limits = "it takes one kind of piece, of two cells, whose placements form no odd cycle",
    .start = start_matching,
    .resume = resume_matching,
};

const tb_engine tb_pack_sweep_engine = {
    .name = "pack-sweep",
    .summary = "ever wider frontier sweeps, pruned by prices on cells",
    .problems = 1 << TB_PACK,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .limits = "the tables of a sweep would be too large",
    .start = start_sweep,
    .resume = take_round,
};

const tb_engine tb_pack_pincer_engine = {
    .name = "pack-pincer",
    .summary = "sweeps from both ends, with prices on cliques and windows packed anew",
    .problems = 1 << TB_PACK,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .limits = "the tables of a sweep would be too large",
    .resume = take_round,
};
