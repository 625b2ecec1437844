#include "engines/frame/search.h"

#include "runtime/context.h"
#include "runtime/team.h"

#include <stdatomic.h>

enum {
  PATCHES_PER_CLAIM = 8, /* more keeps neighbours on one stack, and shares the work less evenly */
  /* For each worker, under a node limit. More overshoots the limit further, and waits less. */
  PATCHES_PER_ROUND = 512,
  SOLO_WORK = 1 << 18, /* less than this is done before other threads could start */
  SPARSE = 10,         /* sweeping pays only if at most one cell in this many is set */
};

typedef struct stamp_search {
  tb_run *run;
  tb_stamp_method method;
  tb_figures figures;
  tb_patches patches;
  tb_stamp_worker *workers;
  int32_t worker_count;
  _Atomic int32_t best_area;
} stamp_search;

static void report(tb_run *run, int32_t fixed_figure, tb_arrangement found) {
  tb_placement placed[2] = {{.piece = 0}, {.piece = 1}};
  int32_t moving = 1 - fixed_figure;
  placed[moving] =
      (tb_placement){.piece = moving, .turn = found.turn, .row = found.offset.row, .col = found.offset.col};
  tb_report_frame(run, found.area, placed[0], placed[1]);
}

/* The best way to put the second box against an edge of the first. */
static tb_arrangement side_by_side(const tb_instance *instance, const tb_box boxes[2]) {
  tb_arrangement best = {.area = INT32_MAX};
  int32_t height = boxes[0].height, width = boxes[0].width;
  for (int32_t turn = 0; turn < (instance->no_rotate ? 1 : 2); turn++) {
    int32_t other_height = turn ? boxes[1].width : boxes[1].height;
    int32_t other_width = turn ? boxes[1].height : boxes[1].width;
    tb_arrangement below = {(height + other_height) * TB_MAX(width, other_width), turn, {height, 0}};
    tb_arrangement beside = {TB_MAX(height, other_height) * (width + other_width), turn, {0, width}};
    best = below.area < best.area ? below : best;
    best = beside.area < best.area ? beside : best;
  }
  return best;
}

/* Sweeping needs the fixed cells as a list. The other methods can do without it. */
static void list_cells(stamp_search *self) {
  const tb_bitmap *fixed = &self->figures.fixed;
  bool sparse = fixed_cell_count(&self->figures) <= fixed->height * fixed->width / SPARSE;
  bool needed = self->method == TB_STAMP_SWEEP;
  if (!sparse && !needed)
    return;
  bool listed = tb_figures_list_cells(self->run, &self->figures);
  if (needed && !listed)
    tb_stop(self->run, TB_MEMORY_LIMIT);
}

/* Makes as many of `wanted` workers as memory allows. */
static void add_workers(stamp_search *self, int32_t wanted) {
  for (; self->worker_count < wanted; self->worker_count++) {
    tb_stamp_worker *worker = &self->workers[self->worker_count];
    *worker = (tb_stamp_worker){.run = self->run,
                                .figures = &self->figures,
                                .method = self->method,
                                .best_area = &self->best_area,
                                .best.area = INT32_MAX};
    bool has_memory = tb_stamp_worker_reserve(worker);
    if (!has_memory)
      return;
  }
}

/* Each of these settles patches in order, and returns how many from the first on are settled. */

static int32_t settle_alone(stamp_search *self) {
  tb_stamp_worker *worker = &self->workers[0];
  int64_t enough = self->run->threads > 1 ? SOLO_WORK : INT64_MAX;
  int32_t settled = 0;
  worker->alone = true;
  for (; settled < self->patches.count && worker->work < enough; settled++) {
    bool is_settled = tb_settle_patch(worker, &self->patches.items[settled]);
    if (!is_settled)
      break;
  }
  worker->alone = false;
  return settled;
}

typedef struct {
  stamp_search *search;
  int32_t first;
  _Atomic int32_t settled;
} stamp_round;

static void settle_one(void *subject, size_t index, int32_t thread) {
  stamp_round *round = subject;
  stamp_search *self = round->search;
  int32_t at = round->first + (int32_t)index;
  if (!tb_stopped(self->run) && tb_settle_patch(&self->workers[thread], &self->patches.items[at]))
    return;
  int32_t settled = round->settled;
  while (at < settled && !atomic_compare_exchange_weak(&round->settled, &settled, at))
    continue;
}

/* One round on all threads. Nodes are counted when it ends, so only a node limit is worth more than one. */
static int32_t settle_together(stamp_search *self, int32_t first) {
  int32_t end = self->patches.count;
  if (tb_context_of(self->run)->request->limits.nodes)
    end = TB_MIN(end, first + self->worker_count * PATCHES_PER_ROUND);
  stamp_round round = {.search = self, .first = first, .settled = end};
  tb_share(self->run, (tb_loop){.body = settle_one,
                                .subject = &round,
                                .count = (size_t)(end - first),
                                .threads = self->worker_count,
                                .grain = PATCHES_PER_CLAIM});
  for (int32_t index = 0; index < self->worker_count; index++) {
    tb_visit_many(self->run, self->workers[index].nodes);
    self->workers[index].nodes = 0;
  }
  return round.settled;
}

static int32_t settle_all(stamp_search *self) {
  if (tb_stopped(self->run))
    return 0;
  int32_t settled = settle_alone(self);
  while (settled < self->patches.count && !tb_stopped(self->run)) {
    add_workers(self, self->run->threads);
    settled = settle_together(self, settled);
  }
  return settled;
}

/* A better frame could only lie in a patch that is not settled. */
static void report_outcome(stamp_search *self, int32_t settled) {
  for (int32_t index = 0; index < self->worker_count; index++) {
    const tb_stamp_worker *worker = &self->workers[index];
    self->run->prunes += worker->stamps;
    self->run->memo_hits += worker->reused;
    if (worker->best.area == self->best_area)
      report(self->run, self->figures.fixed_figure, worker->best);
  }
  int32_t bound = self->best_area;
  for (int32_t at = settled; at < self->patches.count; at++)
    bound = TB_MIN(bound, self->patches.items[at].least_area);
  tb_report_bound(self->run, TB_MAX(bound, self->figures.cells));
}

void tb_stamp_search(tb_run *run, const tb_instance *instance, tb_stamp_method method) {
  tb_box boxes[2] = {tb_grid_box(&instance->figures[0]), tb_grid_box(&instance->figures[1])};
  tb_arrangement apart = side_by_side(instance, boxes);
  report(run, 0, apart);
  tb_report_bound(run, TB_MAX(boxes[0].height * boxes[0].width, boxes[1].height * boxes[1].width));

  stamp_search self = {.run = run,
                       .method = method,
                       .best_area = apart.area,
                       .workers = TB_NEW(run, tb_stamp_worker, run->threads)};
  tb_figures_init(run, instance, boxes, &self.figures);
  tb_patches_init(run, &self.figures, apart.area, &self.patches);
  add_workers(&self, 1);
  if (!self.worker_count)
    tb_stop(run, TB_MEMORY_LIMIT);
  list_cells(&self);
  report_outcome(&self, settle_all(&self));
}
