/* Turning the moves of half a line into additions.
 *
 * This is a frontier count on the rows alone, with names in place of numbers. Values are numbered: first the
 * inputs, then the sums. A frontier that is reached in one way only keeps the name it had, and costs nothing.
 */
#include "engines/count/plan.h"
#include "engines/count/registers.h"
#include "runtime/work.h"

#include <string.h>

enum {
  /* Larger circuits would take wider boards, but their registers would leave the cache. */
  MOST_FRONTIERS = 1 << 19,
  MOST_TERMS = 1 << 23,
  BATCH = 256,             /* frontiers that are selected without a branch, and then hashed together */
  BATCH_SHARE = BATCH / 4, /* those that one move is tried on; more would send batches off half empty */
  /* In the next cell's index, for each frontier at this one. More collides less, and takes longer to clear.
   */
  ROOM_A_KEY = 4,
};

/* Every lane of every slice is an input. Those that pad a source's last strip lead to no frontier. */
static uint32_t list_inputs(tb_planner *planner, const tb_plan *before, const tb_slice *slices, size_t count,
                            size_t frontiers) {
  tb_index_reset(planner->run, &planner->index, frontiers);
  TB_RESERVE(planner->run, planner->values, frontiers);
  size_t inputs = 0;
  for (const tb_slice *slice = slices; slice < slices + count; slice++) {
    const tb_block *source = &before->blocks.at[slice->source];
    for (size_t column = 0; column < source->column_count; column++) {
      uint64_t key = slice->shared | before->columns.at[source->first_column + column];
      planner->values.at[planner->index.count] = (uint32_t)(inputs + column);
      planner->index.records[planner->index.count++] = key;
    }
    inputs += tb_strips(source) * TB_LANES;
  }
  return (uint32_t)inputs;
}

/* Values on their way to frontiers of the next cell. */
typedef struct frontier_batch {
  size_t count;
  uint64_t keys[BATCH];
  uint32_t values[BATCH];
} frontier_batch;

/* Adds the frontiers from `first` up to `end` whose bits under `mask` are `wanted`, each changed by `add`. */
static inline void select_frontiers(const tb_planner *planner, size_t first, size_t end, uint64_t mask,
                                    uint64_t wanted, uint64_t add, frontier_batch *sent) {
  const uint64_t *keys = planner->index.records;
  const uint32_t *values = planner->values.at;
  size_t count = sent->count;
  for (size_t i = first; i < end; i++) {
    uint64_t key = keys[i];
    sent->keys[count] = key + add;
    sent->values[count] = values[i];
    count += (key & mask) == wanted;
  }
  sent->count = count;
}

/* Empties the batch. An addition is written down each time, but counts only if the frontier was known. */
static void deliver(tb_planner *planner, frontier_batch *sent, uint32_t inputs, uint64_t window_mask) {
  tb_run *run = planner->run;
  tb_index_reserve(run, &planner->other_index, sent->count);
  TB_RESERVE(run, planner->other_values, planner->other_index.count + sent->count);
  TB_RESERVE(run, planner->terms, planner->terms.count + 2 * sent->count);
  tb_index index = planner->other_index;
  uint32_t *held = planner->other_values.at, *terms = planner->terms.at;
  size_t sums = planner->terms.count / 2;
  for (size_t i = 0; i < sent->count; i++) {
    size_t known = index.count;
    uint32_t number = tb_index_number(&index, tb_key_advance(sent->keys[i], window_mask, 1));
    uint32_t value = sent->values[i], is_sum = number < known;
    terms[2 * sums] = held[number];
    terms[2 * sums + 1] = value;
    held[number] = value ^ ((value ^ (inputs + (uint32_t)sums)) & -is_sum);
    sums += is_sum;
  }
  planner->other_index = index;
  planner->terms.count = 2 * sums;
  tb_checkpoint(run, TB_WORK_SCATTER * sent->count);
  sent->count = 0;
}

/* Takes the frontiers in the planner's index past one cell. Returns false if they grow too many. */
static bool cross_cell(tb_planner *planner, uint32_t inputs, const uint64_t *moves, size_t move_count,
                       uint64_t window_mask) {
  size_t count = planner->index.count;
  frontier_batch sent;
  sent.count = 0;
  size_t largest_batch = TB_MIN(count * (move_count + 1), BATCH);
  tb_index_reset(planner->run, &planner->other_index, ROOM_A_KEY * count + largest_batch);
  for (size_t first = 0; first < count; first += BATCH_SHARE) {
    size_t end = TB_MIN(first + BATCH_SHARE, count);
    select_frontiers(planner, first, end, 1, 1, 0, &sent); /* the cell is covered already */
    for (const uint64_t *move = moves; move < moves + 2 * move_count; move += 2) {
      if (sent.count + BATCH_SHARE > BATCH)
        deliver(planner, &sent, inputs, window_mask);
      select_frontiers(planner, first, end, move[0], 0, move[1], &sent);
    }
    deliver(planner, &sent, inputs, window_mask);
    tb_checkpoint(planner->run, move_count * BATCH);
    if (planner->other_index.count > MOST_FRONTIERS || planner->terms.count > MOST_TERMS)
      return false;
  }
  tb_index index = planner->index;
  tb_numbers values = planner->values;
  planner->index = planner->other_index;
  planner->values = planner->other_values;
  planner->other_index = index;
  planner->other_values = values;
  return true;
}

/* Drops the frontiers with a pocket. A cell that belongs to the columns only seems open, and so is in none.
 */
static void drop_pockets(tb_planner *planner, const tb_words *pockets, uint64_t column_cells) {
  uint64_t *keys = planner->index.records;
  for (size_t p = 0; p < pockets->count; p += 2) {
    uint64_t rim = pockets->at[p + 1], mask = pockets->at[p] | rim;
    if (mask & column_cells)
      continue;
    size_t kept = 0, count = planner->index.count;
    for (size_t i = 0; i < count; i++) {
      uint64_t key = keys[i];
      keys[kept] = key;
      planner->values.at[kept] = planner->values.at[i];
      kept += (key & mask) != rim;
    }
    planner->index.count = kept;
    tb_checkpoint(planner->run, TB_WORK_COPY * count);
  }
}

/* Drops the frontiers whose bits under the mask are those of none of the patterns. */
static void keep_listed(tb_planner *planner, const tb_words *patterns, uint64_t mask) {
  tb_index *listed = &planner->other_index;
  uint64_t *keys = planner->index.records;
  size_t count = planner->index.count, kept = 0;
  tb_index_reset(planner->run, listed, 2 * (patterns->count + count));
  for (size_t i = 0; i < patterns->count; i++)
    tb_index_number(listed, patterns->at[i] & mask);
  size_t known = listed->count;
  for (size_t i = 0; i < count; i++) {
    uint64_t key = keys[i];
    keys[kept] = key;
    planner->values.at[kept] = planner->values.at[i];
    kept += tb_index_number(listed, key & mask) < known;
  }
  planner->index.count = kept;
  tb_checkpoint(planner->run, TB_WORK_SCATTER * (patterns->count + count));
}

/* The largest output if every input were 1, or something past 2^30. */
static uint64_t measure_gain(tb_planner *planner, uint32_t inputs) {
  const uint32_t ceiling = UINT32_C(1) << 30, *terms = planner->terms.at;
  size_t sums = planner->terms.count / 2;
  TB_RESERVE(planner->run, planner->gains, inputs + sums);
  uint32_t *gains = planner->gains.at, largest = 0;
  for (size_t i = 0; i < inputs; i++)
    gains[i] = 1;
  for (size_t i = 0; i < sums; i++) {
    uint32_t gain = gains[terms[2 * i]] + gains[terms[2 * i + 1]];
    gains[inputs + i] = TB_MIN(gain, ceiling);
  }
  for (size_t i = 0; i < planner->index.count; i++)
    largest = TB_MAX(largest, gains[planner->values.at[i]]);
  return largest;
}

static void write_code(tb_planner *planner, uint32_t inputs, tb_plan *plan, tb_block *block) {
  tb_run *run = planner->run;
  size_t sums = planner->terms.count / 2, values = inputs + sums;
  block->inputs = plan->code.count;
  block->adds = block->outputs = block->inputs + inputs + 3 * sums;
  plan->code.count = block->outputs + block->row_count + 1;
  TB_RESERVE(run, plan->code, plan->code.count);
  TB_RESERVE(run, plan->rows, plan->rows.count + block->row_count);
  TB_RESERVE(run, planner->registers, values);
  TB_RESERVE(run, planner->spare_registers, values + 1);
  memset(planner->registers.at, TB_NO_REGISTER, values * sizeof(uint32_t));
  tb_register_file file = {.of_value = planner->registers.at,
                           .spare = planner->spare_registers.at,
                           .lanes = TB_WASTE_REGISTER + TB_LANES};
  uint32_t *code = plan->code.at;

  const uint32_t *order = tb_index_sort(run, &planner->index);
  for (size_t row = 0; row < block->row_count; row++) {
    plan->rows.at[plan->rows.count++] = planner->index.records[order[row]];
    code[block->outputs + row] = tb_register_for(&file, planner->values.at[order[row]], TB_LANES);
  }
  code[block->outputs + block->row_count] = TB_ZERO_REGISTER;
  for (size_t i = sums; i-- > 0;) {
    if (file.of_value[inputs + i] == TB_NO_REGISTER)
      continue;
    block->adds -= 3;
    code[block->adds] = file.of_value[inputs + i];
    file.spare[file.spare_count++] = file.of_value[inputs + i];
    code[block->adds + 1] = tb_register_for(&file, planner->terms.at[2 * i], TB_LANES);
    code[block->adds + 2] = tb_register_for(&file, planner->terms.at[2 * i + 1], TB_LANES);
  }
  for (size_t i = 0; i < inputs; i++)
    code[block->inputs + i] = file.of_value[i] == TB_NO_REGISTER ? TB_WASTE_REGISTER : file.of_value[i];
  plan->register_lanes = TB_MAX(plan->register_lanes, file.lanes);
  tb_checkpoint(run, TB_WORK_SCATTER * values);
}

bool tb_plan_circuit(tb_planner *planner, const tb_plan *before, const tb_half_line *half, tb_plan *plan,
                     tb_block *block) {
  const tb_slice *slices = plan->slices.at + block->first_slice;
  size_t frontiers = 0;
  for (size_t i = 0; i < block->slice_count; i++)
    frontiers += before->blocks.at[slices[i].source].column_count;
  if (frontiers > MOST_FRONTIERS)
    return false;
  uint32_t inputs = list_inputs(planner, before, slices, block->slice_count, frontiers);
  planner->terms.count = 0;
  const uint64_t *cell = half->moves.at;
  for (int32_t i = 0; i < half->length; i++, cell += 1 + 2 * cell[0]) {
    plan->frontiers += planner->index.count * block->column_count;
    bool crossed = cross_cell(planner, inputs, cell + 1, cell[0], half->window_mask);
    if (!crossed)
      return false;
  }
  uint64_t column_cells = tb_union_of(plan->columns.at + block->first_column, block->column_count);
  drop_pockets(planner, &half->pockets, column_cells);
  for (const tb_words *records = half->records; half->recorded && records < half->records + 2; records++)
    keep_listed(planner, records, tb_union_of(records->at, records->count) & ~column_cells);
  uint64_t gain = measure_gain(planner, inputs);
  plan->gain = TB_MAX(plan->gain, gain);
  block->first_row = plan->rows.count;
  block->row_count = planner->index.count;
  write_code(planner, inputs, plan, block);
  plan->additions += (block->outputs - block->adds) / 3 * tb_strips(block);
  return true;
}
