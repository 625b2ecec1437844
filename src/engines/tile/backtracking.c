/* Depth-first search on corners, with the best children first, and a table of the positions that failed. */
#include "engines/tile/branching.h"
#include "engines/tile/engines.h"
#include "engines/tile/symmetry_breaking.h"
#include "runtime/table.h"

#include <string.h>

enum {
  MOST_TABLE_BYTES = 256 << 20,
  LEAST_TABLED_NODES = 8, /* a smaller subtree is searched again as fast as it is looked up */
  MOST_REVERSED = 8,      /* children: with more, the wait for a good one would be long */
  WORK_A_STEP = 20,       /* to lay a piece and to lift it */
  WORK_A_LOOK_UP = 60,    /* besides one for each word of the key */
};

/* A node on the path from the root. */
typedef struct {
  size_t first_untried; /* its children that are still to be tried are those on the stack from here on */
  size_t end_untried;   /* as it was at first */
  uint64_t first_node;  /* the run's count when it was entered */
  tile_group group;     /* the symmetries that keep each step before it */
  int32_t earlier_bans;
} path_node;

typedef struct {
  tile_brancher brancher;
  tile_position position;
  tile_step *steps; /* steps[i] leads from nodes[i] to nodes[i + 1] */
  path_node *nodes;
  int32_t depth; /* of the last node */
  tile_step *untried;
  size_t untried_count, untried_capacity;
  tb_table failed;
  uint64_t *key;
  tile_bans bans;
} tile_backtracking;

static tb_task *task_of(const tile_backtracking *search) {
  return search->position.corners->shapes.task;
}

static const uint64_t *key_of_position(tile_backtracking *search) {
  tb_tile_write_key(&search->position, search->key);
  task_of(search)->work += WORK_A_LOOK_UP + (uint64_t)search->position.key_words;
  return search->key;
}

/* Makes sure that the stack has room for the children of one more node. */
static bool make_room(tile_backtracking *search) {
  size_t needed = search->untried_count + (size_t)search->brancher.most_children;
  if (search->untried && needed <= search->untried_capacity)
    return true;
  tb_run *run = task_of(search)->run;
  tile_step *larger = tb_try_alloc(run, 2 * needed + 1, sizeof *larger);
  if (!larger)
    return false;
  if (search->untried)
    memcpy(larger, search->untried, search->untried_count * sizeof *larger);
  tb_free(run, search->untried);
  search->untried = larger;
  search->untried_capacity = 2 * needed;
  return true;
}

static void sort_best_last(tile_child *children, int32_t count) {
  for (int32_t i = 1; i < count; i++) {
    tile_child child = children[i];
    int32_t place = i;
    for (; place > 0 && children[place - 1].gain >= child.gain; place--)
      children[place] = children[place - 1];
    children[place] = child;
  }
}

/* Makes the position at hand the last node of the path. */
static void enter(tile_backtracking *search, int32_t recent, tile_group group) {
  tb_run *run = task_of(search)->run;
  search->nodes[++search->depth] = (path_node){.first_untried = search->untried_count,
                                               .end_untried = search->untried_count,
                                               .first_node = run->nodes,
                                               .group = group,
                                               .earlier_bans = search->bans.count};
  int32_t count = tb_tile_branch(&search->brancher, &search->position, recent);
  if (count > 1 && tb_table_find(&search->failed, key_of_position(search))) {
    run->memo_hits++;
    return;
  }
  /* Each child that fails brings bans for those after it, and so the largest subtrees are best left to last.
   */
  bool is_worst_first = group != 0 && count <= MOST_REVERSED;
  sort_best_last(search->brancher.children, count);
  for (int32_t i = 0; i < count; i++)
    search->untried[search->untried_count++] =
        search->brancher.children[is_worst_first ? count - 1 - i : i].step;
  search->nodes[search->depth].end_untried = search->untried_count;
}

/* A ban removes no tiling, so a position that failed under bans has none, by whatever path it is reached. */
static void leave(tile_backtracking *search) {
  const path_node *node = &search->nodes[search->depth--];
  if (task_of(search)->run->nodes - node->first_node >= LEAST_TABLED_NODES)
    tb_table_put(&search->failed, key_of_position(search));
  tile_step step = search->steps[search->depth];
  tb_tile_lift(&search->position, step);
  tile_group group = search->nodes[search->depth].group;
  if (group != 0) {
    tb_tile_lift_bans(&search->bans, node->earlier_bans);
    tb_tile_ban_images(&search->bans, group, step);
  }
}

static void *start_backtracking(tb_task *task) {
  const tile_corners *corners = tb_tile_corners(task);
  if (!corners)
    return NULL;
  tb_run *run = task->run;
  tile_backtracking *search = TB_NEW(run, tile_backtracking, 1);
  search->brancher = tb_tile_brancher(corners, TILE_TO_REFUTE);
  search->position = tb_tile_position(corners);
  search->steps = TB_NEW(run, tile_step, tb_tile_most_moves(task));
  search->nodes = TB_NEW(run, path_node, tb_tile_most_moves(task) + 1);
  search->depth = -1;
  int32_t key_words = search->position.key_words;
  search->failed = tb_table_new(run, key_words, 0, TB_MIN(tb_task_bytes(task) / 2, MOST_TABLE_BYTES));
  search->key = TB_NEW(run, uint64_t, key_words);
  tile_group group;
  search->bans = tb_tile_bans(&corners->shapes, &group);
  if (!make_room(search))
    return NULL;
  if (!tb_tile_is_done(&search->position) && search->position.totals.owed <= search->position.totals.open)
    enter(search, 0, group);
  return search;
}

static tb_outcome backtrack(tb_task *task, void *state, uint64_t until) {
  tile_backtracking *search = state;
  const tile_shapes *shapes = &search->position.corners->shapes;
  if (tb_tile_is_done(&search->position))
    tb_tile_finish_steps(shapes, search->steps, 0);
  if (search->depth < 0)
    return TB_FINISHED;
  while (task->work < until) {
    while (search->untried_count == search->nodes[search->depth].first_untried) {
      if (search->depth == 0)
        return TB_FINISHED;
      leave(search);
    }
    if (!make_room(search))
      return TB_GAVE_UP;
    tile_step step = search->untried[--search->untried_count];
    if (tb_tile_is_banned(&search->bans, step))
      continue;
    search->steps[search->depth] = step;
    tb_tile_lay(&search->position, step);
    task->work += WORK_A_STEP;
    if (tb_tile_is_done(&search->position))
      tb_tile_finish_steps(shapes, search->steps, search->depth + 1);
    tile_group group = search->nodes[search->depth].group;
    enter(search, step.anchor, group != 0 ? tb_tile_stabiliser(&search->bans, group, step) : 0);
  }
  return TB_UNFINISHED;
}

/* As in Knuth's estimate, all the children of a node are taken to have subtrees of one size. */
static bool has_end_in_sight(const void *state) {
  enum { SIGHT_PARTS = 64 }; /* one part in so many is done */
  const tile_backtracking *search = state;
  float done = 0, share = 1;
  for (int32_t depth = 0; depth < search->depth && share * SIGHT_PARTS * SIGHT_PARTS > 1; depth++) {
    const path_node *node = &search->nodes[depth];
    size_t finished = node->end_untried - node[1].first_untried - 1;
    share /= (float)(node->end_untried - node->first_untried);
    done += share * (float)finished;
  }
  return done * SIGHT_PARTS >= 1;
}

const tb_engine tb_tile_backtracking_engine = {
    .name = "tile-backtracking",
    .summary = "depth-first search on the tightest corner, with a memo and symmetry breaking",
    .problems = 1 << TB_TILE,
    .needs = TB_NEEDS_GRID,
    .limits = "its tables would be too large",
    .start = start_backtracking,
    .resume = backtrack,
    .has_end_in_sight = has_end_in_sight,
};
