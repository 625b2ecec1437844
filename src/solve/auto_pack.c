/* The fastest way to solve a pack instance, and its engines by name. See docs/engines-pack.md. */
#include "solve/auto_pack.h"

#include "cover/grid.h"
#include "engines/pack/engines.h"
#include "ladder/rungs.h"
#include "runtime/context.h"
#include "solve/auto.h"
#include "solve/full_packing.h"
#include "solve/needless_kinds.h"

enum {
  SMALL_BOARD = 64,           /* free cells */
  DIVE_NODES = 1 << 11,       /* about what the set-up of a sweep takes */
  CAPPED_DIVE_NODES = 1 << 20 /* copies in the key leave a sweep little to merge */
};

static tb_outcome conclude(pack_board *board, bool is_solved) {
  tb_pack_report(board);
  return is_solved ? TB_FINISHED : TB_GAVE_UP;
}

static tb_outcome run_dive(tb_task *task, void *state, uint64_t until) {
  (void)state, (void)until;
  pack_board board;
  pack_part whole;
  tb_pack_open(&board, &whole, task->cover);
  return conclude(&board, tb_pack_dive(&board, &whole, PACK_ENDLESS));
}

/* Returns false if the graph is not bipartite. */
static bool match(pack_board *board, pack_part *whole) {
  tb_pack_greedy(board, whole);
  if (tb_pack_is_solved(board, whole))
    return true;
  return tb_pack_match(board, whole);
}

static tb_outcome run_matching(tb_task *task, void *state, uint64_t until) {
  (void)state, (void)until;
  pack_board board;
  pack_part whole;
  tb_pack_open(&board, &whole, task->cover);
  return conclude(&board, tb_pack_is_matching(&board) ? match(&board, &whole) : board.kind_count == 0);
}

static tb_outcome sweep_with(const tb_task *task, pack_tactics tactics) {
  pack_board board;
  pack_part whole;
  tb_pack_open(&board, &whole, task->cover);
  return conclude(&board, tb_pack_solve(&board, &whole, tactics, 0));
}

static tb_outcome run_sweep(tb_task *task, void *state, uint64_t until) {
  (void)state, (void)until;
  return sweep_with(task, (pack_tactics){0});
}

static tb_outcome run_cliques(tb_task *task, void *state, uint64_t until) {
  (void)state, (void)until;
  return sweep_with(task, (pack_tactics){.cliques = true, .windows = true});
}

static tb_outcome run_pincer(tb_task *task, void *state, uint64_t until) {
  (void)state, (void)until;
  return sweep_with(task, PACK_EVERY_TACTIC);
}

const tb_engine tb_pack_dive_engine = {
    .name = "pack-dive",
    .summary = "depth-first search over the placements that still fit, on small boards",
    .problems = 1 << TB_PACK,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .limits = "it takes at most 128 free cells, and 32768 for free cells times orientations",
    .resume = run_dive,
};

const tb_engine tb_pack_matching_engine = {
    .name = "pack-matching",
    .summary = "bipartite matching, for a piece of two cells",
    .problems = 1 << TB_PACK,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .limits = "it takes one kind of piece, of two cells",
    .resume = run_matching,
};

const tb_engine tb_pack_sweep_engine = {
    .name = "pack-sweep",
    .summary = "ever wider frontier sweeps, pruned by prices on cells",
    .problems = 1 << TB_PACK,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .limits = "the tables of a sweep would be too large",
    .resume = run_sweep,
};

const tb_engine tb_pack_cliques_engine = {
    .name = "pack-cliques",
    .summary = "pack-sweep with prices on cliques, and windows packed anew",
    .problems = 1 << TB_PACK,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .limits = "the tables of a sweep would be too large",
    .resume = run_cliques,
};

const tb_engine tb_pack_pincer_engine = {
    .name = "pack-pincer",
    .summary = "pack-cliques from both ends, each pruned by what the other proved",
    .problems = 1 << TB_PACK,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .limits = "the tables of a sweep would be too large",
    .resume = run_pincer,
};

static bool dive_and_sweep(pack_board *board, pack_part *whole) {
  uint64_t dive_nodes = board->capped ? CAPPED_DIVE_NODES : DIVE_NODES;
  bool small = whole->count <= SMALL_BOARD;
  tb_seek_full_packing(board);
  if (small)
    tb_pack_dive(board, whole, dive_nodes);
  if (tb_pack_is_solved(board, whole))
    return true;
  return tb_pack_solve(board, whole, PACK_EVERY_TACTIC, small ? 0 : dive_nodes);
}

bool tb_pack_cover(const tb_cover *cover) {
  pack_board board;
  pack_part whole;
  tb_pack_open(&board, &whole, cover);
  bool solved = false;
  if (tb_pack_is_matching(&board))
    solved = match(&board, &whole);
  if (!solved)
    solved = dive_and_sweep(&board, &whole);
  tb_pack_report(&board);
  return solved;
}

void tb_pack_auto(tb_run *run, const tb_instance *instance, const tb_options *options) {
  bool solved = tb_pack_cover(tb_drop_needless_kinds(tb_grid_cover(run, instance, TB_UPRIGHT, true)));
  if (solved)
    return;
  tb_note_engine(run, "memo");
  tb_pack_memo(run, instance, options);
}
