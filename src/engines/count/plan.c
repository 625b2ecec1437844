/* Regrouping the entries of one half line's blocks into those of the next.
 *
 * Each row splits into the cells that the next moves touch and those that they do not. The first part names
 * its slice, and the second becomes a column. Columns that share a slice go into one block. That keeps apart
 * whatever can never meet, such as patterns that leave different areas modulo the size of the pieces. */
#include "engines/count/plan.h"

#include "cover/regions.h"
#include "runtime/heap.h"
#include "runtime/team.h"
#include "runtime/work.h"

#include <string.h>

enum { NONE = -1 };

/* Larger plans would take wider boards, but the cache of plans would hold as much memory as the counts. */
enum { MOST_ROWS = 1 << 19, MOST_PICKS = 1 << 22 };

typedef struct row_grouping {
  uint32_t *row_slice, *row_column; /* by earlier row */
  uint32_t *column_slice;           /* by column: any slice that it occurs in */
  uint32_t *column_place;           /* within its block */
  uint32_t *slice_parent;           /* a union-find forest */
  uint32_t *slice_block, *slice_place;
} row_grouping;

static row_grouping new_grouping(tb_planner *planner, size_t rows) {
  TB_RESERVE(planner->run, planner->grouping, sizeof(row_grouping) / sizeof(uint32_t *) * rows);
  uint32_t *at = planner->grouping.at;
  return (row_grouping){.row_slice = at,
                        .row_column = at + rows,
                        .column_slice = at + 2 * rows,
                        .column_place = at + 3 * rows,
                        .slice_parent = at + 4 * rows,
                        .slice_block = at + 5 * rows,
                        .slice_place = at + 6 * rows};
}

static uint32_t root_of(const row_grouping *groups, uint32_t slice) {
  return (uint32_t)tb_find_root((int32_t *)groups->slice_parent, (int32_t)slice);
}

/* Leaves the columns in the planner's index, and the slices in its list. */
static void split_rows(tb_planner *planner, const tb_plan *before, uint64_t active,
                       const row_grouping *groups) {
  tb_index *columns = &planner->index, *patterns = &planner->other_index;
  tb_index_reset(planner->run, columns, before->rows.count);
  planner->slices.count = 0;
  for (uint32_t source = 0; source < before->blocks.count; source++) {
    const tb_block *block = &before->blocks.at[source];
    uint32_t first_slice = (uint32_t)planner->slices.count;
    tb_index_reset(planner->run, patterns, block->row_count);
    for (size_t row = block->first_row; row < block->first_row + block->row_count; row++) {
      uint64_t key = before->rows.at[row];
      size_t known_columns = columns->count;
      uint32_t slice = first_slice + tb_index_number(patterns, key & active);
      uint32_t column = tb_index_number(columns, key & ~active);
      groups->row_slice[row] = slice;
      groups->row_column[row] = column;
      if (slice == planner->slices.count) {
        TB_APPEND(planner->run, planner->slices, ((tb_slice){source, key & active}));
        groups->slice_parent[slice] = slice;
        groups->slice_block[slice] = (uint32_t)NONE;
      }
      if (column == known_columns)
        groups->column_slice[column] = slice;
      uint32_t root = root_of(groups, groups->column_slice[column]);
      groups->slice_parent[root_of(groups, slice)] = root;
    }
    tb_checkpoint(planner->run, TB_WORK_CALL * block->row_count);
  }
}

/* Makes a block for each tree of the forest, and gives each column and slice its place in one. */
static void form_blocks(tb_planner *planner, const row_grouping *groups, tb_plan *plan) {
  const uint32_t *order = tb_index_sort(planner->run, &planner->index);
  for (size_t i = 0; i < planner->index.count; i++) {
    uint32_t *block = &groups->slice_block[root_of(groups, groups->column_slice[order[i]])];
    if (*block == (uint32_t)NONE) {
      *block = (uint32_t)plan->blocks.count;
      TB_APPEND(planner->run, plan->blocks, (tb_block){0});
    }
    groups->column_place[order[i]] = (uint32_t)plan->blocks.at[*block].column_count++;
  }
  for (uint32_t slice = 0; slice < planner->slices.count; slice++) {
    groups->slice_block[slice] = groups->slice_block[root_of(groups, slice)];
    groups->slice_place[slice] = (uint32_t)plan->blocks.at[groups->slice_block[slice]].slice_count++;
  }
  for (size_t i = 0; i < plan->blocks.count; i++) {
    tb_block *block = &plan->blocks.at[i];
    block->first_column = plan->columns.count;
    block->first_slice = plan->slices.count;
    block->picks = plan->code.count;
    plan->columns.count += block->column_count;
    plan->slices.count += block->slice_count;
    plan->code.count += tb_strips(block) * block->slice_count * TB_LANES;
  }
}

static void list_columns_and_slices(tb_planner *planner, const tb_half_line *half, const row_grouping *groups,
                                    tb_plan *plan) {
  TB_RESERVE(planner->run, plan->columns, plan->columns.count);
  TB_RESERVE(planner->run, plan->slices, plan->slices.count);
  for (size_t column = 0; column < planner->index.count; column++) {
    const tb_block *block = &plan->blocks.at[groups->slice_block[groups->column_slice[column]]];
    plan->columns.at[block->first_column + groups->column_place[column]] =
        planner->index.records[column] >> half->length;
  }
  for (size_t slice = 0; slice < planner->slices.count; slice++) {
    const tb_block *block = &plan->blocks.at[groups->slice_block[slice]];
    plan->slices.at[block->first_slice + groups->slice_place[slice]] = planner->slices.at[slice];
  }
}

/* A lane whose column does not occur in a slice reads the source's row of zeros. */
static void list_picks(tb_planner *planner, const tb_plan *before, const row_grouping *groups,
                       tb_plan *plan) {
  TB_RESERVE(planner->run, plan->code, plan->code.count);
  uint32_t *pick = plan->code.at;
  for (const tb_block *block = plan->blocks.at; block < plan->blocks.at + plan->blocks.count; block++)
    for (size_t strip = 0; strip < tb_strips(block); strip++)
      for (size_t slice = block->first_slice; slice < block->first_slice + block->slice_count; slice++)
        for (size_t lane = 0; lane < TB_LANES; lane++)
          *pick++ = (uint32_t)before->blocks.at[plan->slices.at[slice].source].row_count;
  for (size_t row = 0; row < before->rows.count; row++) {
    uint32_t slice = groups->row_slice[row], place = groups->column_place[groups->row_column[row]];
    const tb_block *block = &plan->blocks.at[groups->slice_block[slice]];
    size_t group = place / TB_LANES * block->slice_count + groups->slice_place[slice];
    plan->code.at[block->picks + group * TB_LANES + place % TB_LANES] =
        (uint32_t)(row - before->blocks.at[planner->slices.at[slice].source].first_row);
  }
  tb_checkpoint(planner->run, TB_WORK_COPY * plan->code.count);
}

static void empty(tb_plan *plan) {
  plan->blocks.count = plan->slices.count = plan->rows.count = plan->columns.count = plan->code.count = 0;
  plan->entries = plan->strips = plan->register_lanes = 0;
  plan->gain = plan->frontiers = plan->additions = 0;
}

bool tb_plan_make(tb_planner *planner, const tb_plan *before, const tb_half_line *half, tb_plan *plan) {
  /* Earlier columns always become part of the rows, so that regrouping is a transposition. */
  uint64_t active = half->touched | tb_union_of(before->columns.at, before->columns.count);
  row_grouping groups = new_grouping(planner, before->rows.count);
  empty(plan);
  split_rows(planner, before, active, &groups);
  form_blocks(planner, &groups, plan);
  if (plan->code.count > MOST_PICKS)
    return false;
  list_columns_and_slices(planner, half, &groups, plan);
  list_picks(planner, before, &groups, plan);
  for (size_t i = 0; i < plan->blocks.count; i++) {
    tb_block *block = &plan->blocks.at[i];
    bool has_circuit = tb_plan_circuit(planner, before, half, plan, block);
    if (!has_circuit || plan->rows.count > MOST_ROWS)
      return false;
    block->first_entry = plan->entries;
    plan->entries += tb_strips(block) * tb_strip_entries(block);
    block->first_strip = plan->strips;
    plan->strips += tb_strips(block);
  }
  return true;
}

typedef struct {
  const tb_plan *plan;
  tb_strip_visitor *visit;
  void *subject;
} strip_loop;

static void visit_strip(void *subject, size_t strip, int32_t thread) {
  const strip_loop *loop = subject;
  const tb_block *block = loop->plan->blocks.at;
  for (size_t left = loop->plan->blocks.count; left > 1; left -= left / 2)
    if (block[left / 2].first_strip <= strip)
      block += left / 2;
  loop->visit(loop->subject, block, strip - block->first_strip, thread);
}

void tb_share_strips(tb_run *run, const tb_plan *plan, int32_t threads, tb_strip_visitor *visit,
                     void *subject) {
  strip_loop loop = {plan, visit, subject};
  tb_share(run, (tb_loop){.body = visit_strip, .subject = &loop, .count = plan->strips, .threads = threads});
}

void tb_plan_free(tb_run *run, tb_plan *plan) {
  TB_FREE_ALL(run, plan->blocks.at, plan->slices.at, plan->rows.at, plan->columns.at, plan->code.at);
}

void tb_planner_free(tb_planner *planner) {
  tb_run *run = planner->run;
  tb_index_free(run, &planner->index);
  tb_index_free(run, &planner->other_index);
  TB_FREE_ALL(run, planner->values.at, planner->other_values.at, planner->terms.at, planner->gains.at,
              planner->registers.at, planner->spare_registers.at, planner->grouping.at, planner->slices.at);
}
