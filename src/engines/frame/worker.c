#include "engines/frame/worker.h"

#include "engines/frame/clash.h"

/* Rough costs, in units of a few cycles. They choose between the methods, and between a stamp and a full
 * test: wrong ones cost time, never exactness. */
enum { CELL_WORK = 3, WINDOW_WORK = 5, STAMP_WORK = 8, TEST_WORK = 40 };

enum {
  POLL_WORK = 1 << 16, /* less stops sooner at a limit, and reads the clock more often */
  /* A sweep asks this often whether the patch is closed: more stamps on past that point. */
  CELLS_PER_LOOK = 32,
  /* The dearer method gets 1/N of the work; more notices a change later. */
  TRIAL_SHARE = 24,
  MEAN_MEMORY = 4, /* a running mean moves 1/N of the way: more is steadier, and slower to adapt */
  /* Idle stamps may cost this many tests' windows: more saves tests, and wastes stamps. */
  IDLE_STAMP_TESTS = 2,
  /* Times the cost of learning: more finishes more sweeps, and loses more on a bad one. */
  SWEEP_ALLOWANCE = 2,
  /* The stack holds these and a line of cells each way. More are seldom reached, and take memory. */
  LEAST_STACK = 128,
  /* In a fuller window the cells round a clash form no thin line, and stamping them all costs more than
     tests. */
  MOST_NEIGHBOURS = 2 * WINDOW_COLS,
};

bool tb_stamp_worker_reserve(tb_stamp_worker *worker) {
  const tb_figures *figures = worker->figures;
  int32_t capacity = LEAST_STACK + figures->fixed.height + figures->fixed.width;
  tb_stamp *stamps =
      tb_try_alloc(worker->run, (size_t)capacity * (1 + figures->orientation_count), sizeof *stamps);
  if (!stamps)
    return false;
  worker->used = (tb_used_stamps){.items = stamps, .capacity = capacity};
  for (int32_t orientation = 0; orientation < figures->orientation_count; orientation++)
    worker->history[orientation].stack.items = stamps + (size_t)capacity * (1 + orientation);
  return true;
}

TB_KERNEL bool in_time(tb_stamp_worker *worker) {
  if (worker->work < worker->next_poll)
    return true;
  worker->next_poll = worker->work + POLL_WORK;
  return tb_keep_going(worker->run);
}

TB_KERNEL bool visit(tb_stamp_worker *worker) {
  if (!in_time(worker))
    return false;
  if (worker->alone)
    return tb_visit(worker->run);
  worker->nodes++;
  return true;
}

TB_KERNEL void update_mean(int64_t *mean, int64_t value) {
  *mean = *mean ? *mean + (value - *mean) / MEAN_MEMORY : value;
}

TB_KERNEL void stamp_cells(tb_stamp_worker *worker, patch_offsets *patch, int32_t first, int32_t end) {
  apply_cells(patch, worker->figures->fixed_cells + first, end - first);
  worker->stamps += (uint64_t)(end - first);
  worker->work += (int64_t)(end - first) * CELL_WORK;
}

/* Stamps the fixed cells that the moving box can reach, until no offset is open or `work` gets to `give_up`.
 * Returns false if the run was stopped. */
TB_KERNEL bool sweep(tb_stamp_worker *worker, patch_offsets *patch, int64_t give_up) {
  const tb_figures *figures = worker->figures;
  cell_box reach = overlap(&figures->fixed, patch->corner, patch->moving->height + WINDOW_ROWS - 1,
                           patch->moving->width + WINDOW_COLS - 1);
  for (int32_t strip = reach.first.col / WINDOW_COLS; strip <= reach.last.col / WINDOW_COLS; strip++) {
    int32_t first = figures->window_start[window_number(figures, strip, reach.first.row)];
    int32_t end = figures->window_start[window_number(figures, strip, reach.last.row) + 1];
    for (int32_t at = first; at < end; at += CELLS_PER_LOOK) {
      if (!any_open(patch) || worker->work >= give_up)
        return true;
      stamp_cells(worker, patch, at, TB_MIN(end, at + CELLS_PER_LOOK));
    }
    if (!in_time(worker))
      return false;
  }
  return true;
}

/* Tries stamps from the stack until the idle ones have cost about as much as a full test would. */
TB_KERNEL void reuse_stamps(tb_stamp_worker *worker, patch_offsets *patch, tb_stamp_history *history) {
  int32_t helped = worker->used.helped;
  int32_t patience = 1 + (int32_t)((TEST_WORK + IDLE_STAMP_TESTS * history->test_cost) / STAMP_WORK);
  int32_t applied = pop_stamps(patch, &history->stack, &worker->used, patience);
  worker->reused += (uint64_t)(worker->used.helped - helped);
  worker->stamps += (uint64_t)applied;
  worker->work += (int64_t)applied * STAMP_WORK;
}

/* A full test of whether the figures fit. If they clash, the two cells to blame become stamps, and either
 * closes this offset. */
TB_KERNEL bool test_offset(tb_stamp_worker *worker, patch_offsets *patch, tb_stamp_history *history,
                           tb_cell offset) {
  clash_search search = {
      .figures = worker->figures, .moving = patch->moving, .offset = offset, .clash = history->last_clash};
  bool clashes = find_clash(&search);
  worker->work += TEST_WORK + (int64_t)search.windows * WINDOW_WORK;
  update_mean(&history->test_cost, (int64_t)search.windows * WINDOW_WORK);
  if (!clashes)
    return true;
  tb_cell cell = search.clash;
  history->last_clash = cell;
  tb_stamp stamps[2] = {stamp_of_moving(cell.row - offset.row, cell.col - offset.col),
                        stamp_of_fixed(patch->moving, cell.row, cell.col)};
  worker->stamps += (uint64_t)use_stamps(patch, &worker->used, &stamps[1], 2).applied;
  return false;
}

/* Where thin lines cross, a cell closes few offsets, and its neighbours along the line close the next. */
TB_KERNEL void stamp_neighbours(tb_stamp_worker *worker, patch_offsets *patch, tb_cell cell) {
  const int32_t *start =
      &worker->figures->window_start[window_number(worker->figures, cell.col / WINDOW_COLS, cell.row)];
  if (worker->figures->fixed_cells && start[1] - start[0] <= MOST_NEIGHBOURS && any_open(patch))
    stamp_cells(worker, patch, start[0], start[1]);
}

static void keep_best(tb_stamp_worker *worker, tb_arrangement found) {
  worker->best = found;
  int32_t area = atomic_load(worker->best_area);
  while (found.area < area && !atomic_compare_exchange_weak(worker->best_area, &area, found.area))
    ;
}

/* Closes every open offset, by stamps where it can and by full tests where it must. */
TB_KERNEL bool learn(tb_stamp_worker *worker, patch_offsets *patch, int32_t orientation) {
  tb_stamp_history *history = &worker->history[orientation];
  bool improved = false;
  for (int32_t tests = 0;; tests++) {
    reuse_stamps(worker, patch, history);
    if (!any_open(patch))
      break;
    if (!visit(worker))
      return false;
    /* Where one offset fits, many may. Taking the least from then on saves a full test of each. */
    tb_cell offset = improved ? least_open(patch) : first_open(patch);
    bool fits = test_offset(worker, patch, history, offset);
    if (fits) {
      keep_best(worker, (tb_arrangement){area_at(patch, offset),
                                         worker->figures->orientations[orientation].turn, offset});
      close_from_area(patch, worker->best.area);
      improved = true;
    } else if (tests > 0) {
      stamp_neighbours(worker, patch, history->last_clash);
    }
  }
  restack(&worker->used, &history->stack);
  return true;
}

/* Learning goes first, as its cost is what a sweep is allowed. The dearer method gets a trial now and then.
 */
static tb_stamp_method choose_method(const tb_stamp_worker *worker, tb_stamp_history *history) {
  if (worker->method != TB_STAMP_EITHER)
    return worker->method;
  const int64_t *cost = history->patch_cost;
  if (!worker->figures->fixed_cells || cost[TB_STAMP_LEARN] < CELLS_PER_LOOK * CELL_WORK)
    return TB_STAMP_LEARN;
  bool sweep_is_cheaper = cost[TB_STAMP_SWEEP] < cost[TB_STAMP_LEARN];
  bool trial = history->since_trial > TRIAL_SHARE * TB_MAX(cost[TB_STAMP_SWEEP], cost[TB_STAMP_LEARN]);
  if (!trial)
    return sweep_is_cheaper ? TB_STAMP_SWEEP : TB_STAMP_LEARN;
  tb_stamp_method dearer = sweep_is_cheaper ? TB_STAMP_LEARN : TB_STAMP_SWEEP;
  history->since_trial = 0;
  history->patch_cost[dearer] = 0; /* it is stale */
  return dearer;
}

TB_KERNEL bool settle_kernel(tb_stamp_worker *worker, const tb_patch *listed) {
  const tb_figure_orientation *orientation = &worker->figures->orientations[listed->orientation];
  patch_offsets patch;
  memset(patch.open, 0xff, sizeof patch.open);
  patch.corner = (tb_cell){listed->top, listed->left};
  patch.fixed = &worker->figures->fixed;
  patch.moving = &orientation->figure;
  patch.half_turned = &orientation->half_turned;
  close_from_area(&patch, atomic_load(worker->best_area));

  tb_stamp_history *history = &worker->history[listed->orientation];
  tb_stamp_method method = choose_method(worker, history);
  int64_t start = worker->work;
  int64_t give_up = worker->method == TB_STAMP_SWEEP
                        ? INT64_MAX
                        : start + SWEEP_ALLOWANCE * history->patch_cost[TB_STAMP_LEARN];
  if (method == TB_STAMP_SWEEP && !sweep(worker, &patch, give_up))
    return false;
  if (!learn(worker, &patch, listed->orientation))
    return false;
  update_mean(&history->patch_cost[method], worker->work - start);
  history->since_trial += worker->work - start;
  return true;
}
TB_DISPATCH(bool, settle, (tb_stamp_worker * worker, const tb_patch *listed), (worker, listed))

bool tb_settle_patch(tb_stamp_worker *worker, const tb_patch *patch) {
  if (patch->least_area >= atomic_load(worker->best_area))
    return true;
  if (!visit(worker))
    return false;
  return settle(worker, patch);
}
