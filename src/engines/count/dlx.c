/* Knuth's Algorithm X. Some option must cover the item that has the fewest, so try each in turn, and hide all
 * that clash with it. An item that needs several options is branched on only once it needs just one more, so
 * that no tiling comes twice in another order. */
#include "engines/count/dlx.h"

#include "cover/report.h"
#include "engines/count/dancing_cells.h"
#include "runtime/heap.h"
#include "runtime/work.h"

enum {
  NO_ITEM = -1,
  MOST_ENTRIES = 1 << 23, /* of a grid's matrix, where it is not alone */
  BYTES_AN_ENTRY = 40,
  WORK_AN_ENTRY = 10,
  WORK_A_STEP = 4, /* an item scanned, or an entry hidden */
};

/* A node on the path from the root. */
typedef struct {
  int32_t item;
  int32_t slot, end; /* of the option being tried, and past the last */
  int32_t active_count, trail_length;
} dlx_level;

struct tb_dlx {
  const tb_cover *cover;
  tb_dancing_cells dance;
  dlx_level *path;
  int32_t depth;
  uint64_t tilings, node_cost;
  tb_moves_receiver *receiver; /* of a lister, with the two below */
  void *context;
  tb_move *moves;
};

static int32_t option_at(const tb_dlx *search, int32_t depth) {
  return search->dance.option_of[search->dance.slots[search->path[depth].slot]];
}

static tb_move move_at(const void *search, int32_t depth) {
  return ((const tb_dlx *)search)->dance.matrix.moves[option_at(search, depth)];
}

/* The first in a tie. NO_ITEM if only items with other needs are left, which no cell is there for. */
static int32_t item_with_fewest_options(const tb_dancing_cells *dance) {
  int64_t least = INT64_MAX;
  for (int32_t i = 0; i < dance->active_count; i++) {
    const tb_item_set *item = &dance->items[dance->active[i]];
    int64_t size_then_item = (int64_t)(item->end - item->first) << 32 | dance->active[i];
    least = TB_MIN(least,
                   item->needed == 1 && dance->optional[dance->active[i]] == 0 ? size_then_item : INT64_MAX);
  }
  return least == INT64_MAX ? NO_ITEM : (int32_t)least;
}

static bool needs_nothing(const tb_dancing_cells *dance) {
  for (int32_t i = 0; i < dance->active_count; i++)
    if (dance->items[dance->active[i]].needed > 0)
      return false;
  return true;
}

/* The item's options are hidden once for all its children: each of them clashes with every other. */
static void branch_on(tb_dlx *search, int32_t item) {
  tb_dancing_cells *dance = &search->dance;
  dlx_level level = {.item = item, .slot = dance->items[item].first - 1, .end = dance->items[item].end};
  tb_deactivate(dance, item);
  tb_hide_options_of(dance, item, false);
  tb_save_sizes(dance);
  level.active_count = dance->active_count;
  level.trail_length = dance->trail_length;
  search->path[search->depth++] = level;
}

static void change_needs(tb_dancing_cells *dance, int32_t option, int32_t change) {
  for (int32_t entry = dance->matrix.options.starts[option]; entry < dance->matrix.options.starts[option + 1];
       entry++)
    dance->items[dance->entries[entry].item].needed += change;
}

/* Covers the other items that the option fills. False if that leaves some item short of options. */
static bool choose(tb_dancing_cells *dance, int32_t option, int32_t branch_item) {
  change_needs(dance, option, -1);
  for (int32_t entry = dance->matrix.options.starts[option]; entry < dance->matrix.options.starts[option + 1];
       entry++) {
    int32_t item = dance->entries[entry].item;
    int32_t colour = dance->matrix.colours ? dance->matrix.colours[entry] : 0;
    if (colour) { /* the item stays active, for the options that agree */
      bool is_first = dance->items[item].needed == -1;
      if (is_first && !tb_hide_other_colours(dance, item, colour))
        return false;
      continue;
    }
    if (item == branch_item || dance->items[item].needed + dance->optional[item] > 0)
      continue;
    tb_deactivate(dance, item);
    if (!tb_hide_options_of(dance, item, true))
      return false;
  }
  return true;
}

/* Takes back options until a level has another to try. False once the tree is done. */
static bool next_option(tb_dlx *search) {
  tb_dancing_cells *dance = &search->dance;
  for (; search->depth > 0; search->depth--) {
    dlx_level *level = &search->path[search->depth - 1];
    bool has_chosen = level->slot >= dance->items[level->item].first;
    if (has_chosen)
      change_needs(dance, option_at(search, search->depth - 1), +1);
    level->slot++;
    if (level->slot == level->end)
      continue;
    if (has_chosen)
      tb_restore_sizes(dance, level->active_count, level->trail_length);
    return true;
  }
  return false;
}

/* At worst a node scans every item, and hides every option of the fullest ones. */
static uint64_t node_cost(const tb_dancing_cells *dance, const tb_cover *cover) {
  uint64_t fullest = 0, row_length = (uint64_t)cover->largest_size + 1 + cover->side_item_count;
  for (const tb_item_set *item = dance->items; item < dance->items + dance->active_count; item++)
    fullest = TB_MAX(fullest, (uint64_t)(item->end - item->first));
  uint64_t entries = (uint64_t)dance->matrix.options.starts[dance->matrix.options.count];
  return TB_WORK_LOOK_UP * (dance->active_count + TB_MIN(entries, fullest * row_length * row_length));
}

tb_dlx *tb_dlx_new(const tb_cover *cover, tb_moves_receiver *receiver, void *context) {
  tb_dlx *search = TB_NEW(cover->run, tb_dlx, 1);
  *search = (tb_dlx){.cover = cover,
                     .dance = tb_dancing_cells_new(cover),
                     .path = TB_NEW(cover->run, dlx_level, cover->cell_count + 1),
                     .receiver = receiver,
                     .context = context,
                     .moves = receiver ? TB_NEW(cover->run, tb_move, tb_most_moves(cover)) : NULL};
  search->node_cost = node_cost(&search->dance, cover);
  return search;
}

void tb_dlx_free(tb_dlx *search) {
  tb_dancing_cells_free(search->cover->run, &search->dance);
  TB_FREE_ALL(search->cover->run, search->path, search->moves, search);
}

/* Returns whether the search is to go on. */
static bool take_tiling(tb_dlx *search) {
  if (search->receiver) {
    for (int32_t depth = 0; depth < search->depth; depth++)
      search->moves[depth] = move_at(search, depth);
    return search->receiver(search->cover, search->moves, search->depth, search->context);
  }
  if (search->tilings == 0)
    tb_report_path(search->cover, move_at, search, search->depth);
  search->tilings = tb_one_more_tiling(search->cover->run, search->tilings);
  return true;
}

static void visit(tb_dlx *search) {
  tb_dancing_cells *dance = &search->dance;
  tb_run *run = search->cover->run;
  int32_t top = search->depth - 1;
  if (top >= 0 && !choose(dance, option_at(search, top), search->path[top].item)) {
    run->prunes++;
    return;
  }
  if (needs_nothing(dance) && !take_tiling(search)) {
    search->depth = 0; /* so no level has an option left */
    return;
  }
  int32_t item = item_with_fewest_options(dance);
  if (item != NO_ITEM)
    branch_on(search, item);
}

tb_outcome tb_dlx_resume(tb_task *task, void *state, uint64_t until) {
  tb_dlx *search = state;
  tb_run *run = task->run;
  tb_dancing_cells *dance = &search->dance;
  tb_set_node_cost(run, search->node_cost);
  bool more;
  do {
    more = tb_visit(run);
    if (!more)
      break;
    dance->hidden = 0;
    visit(search);
    uint64_t steps =
        (uint64_t)dance->active_count + dance->hidden * (uint64_t)search->cover->largest_size + 1;
    task->work += WORK_A_STEP * steps;
    more = next_option(search);
  } while (more && task->work < until);
  if (!more && !search->receiver)
    tb_raise_count(run, &search->tilings, 1);
  tb_checkpoint(run, 0);
  tb_set_node_cost(run, 0); /* the other engines account for their own work */
  return more ? TB_UNFINISHED : TB_FINISHED;
}

/* It lists every placement, and stops the run if it cannot. So on a grid, where other engines do
 * without it, it joins them only where it surely can. */
static bool may_join(tb_task *task, uint64_t entries) {
  return entries <= MOST_ENTRIES && tb_task_has_room(task, entries * BYTES_AN_ENTRY);
}

static void *start_dlx(tb_task *task) {
  uint64_t entries = tb_most_entries(task->cover);
  if (!task->is_alone && task->cover->layout && !may_join(task, entries))
    return NULL;
  task->work += WORK_AN_ENTRY * entries;
  return tb_dlx_new(task->cover, NULL, NULL);
}

const tb_engine tb_dlx_engine = {
    .name = "dlx",
    .summary = "Knuth's Algorithm X on dancing cells, fewest options first",
    .problems = 1 << TB_COUNT | 1 << TB_TILE,
    .needs = TB_NEEDS_NO_CLASSES,
    .start = start_dlx,
    .resume = tb_dlx_resume,
};
