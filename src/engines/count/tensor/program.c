/* The gates are applied to names in place of numbers. Name 0 is zero, the next are the values as they come
 * in, and each addition makes one more. */
#include "engines/count/tensor/program.h"

#include "engines/count/registers.h"
#include "runtime/heap.h"
#include "runtime/work.h"

#include <stdlib.h>

enum { ZERO = 0 };

typedef struct program_draft {
  tb_run *run;
  const tb_cell_tensor *tensor;
  uint32_t value_count;
  uint32_t *names; /* by value */
  TB_LIST(tb_addition) additions;
} program_draft;

static uint32_t add_names(program_draft *draft, uint32_t first, uint32_t second, bool subtracts) {
  if (second == ZERO)
    return first;
  if (first == ZERO && !subtracts)
    return second;
  uint32_t sum = 1 + draft->value_count + (uint32_t)draft->additions.count;
  tb_addition addition = {.sum = sum, .first = first, .second = second, .subtracts = subtracts};
  TB_APPEND(draft->run, draft->additions, addition);
  return sum;
}

static uint32_t add_multiple(program_draft *draft, uint32_t sum, uint32_t term, int32_t factor) {
  for (int32_t i = 0; i < abs(factor); i++)
    sum = add_names(draft, sum, term, factor < 0);
  return sum;
}

/* The values that one gate mixes, by its label and the corner label. */
typedef uint32_t gate_names[TB_MOST_LABELS][TB_MOST_LABELS];

/* The cell's corner splits. The label after it fuses with the one above the next cell, whose place the label
 * below takes. */
static void apply_cell(program_draft *draft, tb_gate gate, gate_names in, gate_names out) {
  const tb_cell_tensor *tensor = draft->tensor;
  int32_t afters = gate == TB_GATE_INNER ? tensor->right_labels : 1;
  for (int32_t below = 0; below < tensor->down_labels; below++)
    for (int32_t after = 0; after < afters; after++)
      for (int32_t above = 0; above < tensor->down_labels; above++) {
        uint32_t sum = gate == TB_GATE_BLOCKED && below == 0 ? in[above][0] : ZERO;
        for (int32_t corner = 0; gate != TB_GATE_BLOCKED && corner < tensor->corner_labels; corner++)
          sum = add_multiple(draft, sum, in[above][corner], tensor->split[corner][below][after]);
        for (int32_t corner = 0; corner < tensor->corner_labels; corner++)
          out[below][corner] =
              add_multiple(draft, out[below][corner], sum, tensor->fuse[corner][above][after]);
      }
}

static void apply_pairs(program_draft *draft, gate_names in, gate_names out) {
  const tb_cell_tensor *tensor = draft->tensor;
  for (int32_t to = 0; to < tensor->down_labels; to++)
    for (int32_t from = 0; from < tensor->down_labels; from++)
      for (int32_t corner = 0; corner < tensor->corner_labels; corner++)
        out[to][corner] =
            add_multiple(draft, out[to][corner], in[from][corner], tensor->down_pairs[from][to]);
}

/* `step` is the distance between values that differ by 1 in the gate's label. */
static void apply_gate(program_draft *draft, tb_gate gate, uint32_t step) {
  uint32_t labels = (uint32_t)draft->tensor->down_labels, corners = (uint32_t)draft->tensor->corner_labels;
  for (uint32_t first = 0; first < draft->value_count; first += corners) {
    if (first / step % labels != 0)
      continue;
    gate_names in = {{0}}, out = {{0}};
    for (uint32_t i = 0; i < labels * corners; i++)
      in[i / corners][i % corners] = draft->names[first + i / corners * step + i % corners];
    if (gate == TB_GATE_PAIR)
      apply_pairs(draft, in, out);
    else
      apply_cell(draft, gate, in, out);
    for (uint32_t i = 0; i < labels * corners; i++)
      draft->names[first + i / corners * step + i % corners] = out[i / corners][i % corners];
    tb_checkpoint(draft->run, (uint64_t)TB_WORK_LOOK_UP * TB_MOST_LABELS * labels * labels * corners);
  }
}

static uint32_t register_of(tb_register_file *pool, uint32_t name) {
  return name == ZERO ? 0 : tb_register_for(pool, name, TB_REGISTER_LANES);
}

static bool has_size(const tb_network *network, uint32_t value, int32_t size) {
  const tb_cell_tensor *tensor = &network->tensor;
  int32_t sum = tensor->corner_sizes[value % (uint32_t)tensor->corner_labels];
  for (uint32_t rest = value / (uint32_t)tensor->corner_labels; rest > 0;
       rest /= (uint32_t)tensor->down_labels)
    sum += tensor->down_sizes[rest % (uint32_t)tensor->down_labels];
  return (sum - size) % network->modulus == 0;
}

static tb_gate_program assign_registers(program_draft *draft, const tb_network *network, int32_t size) {
  tb_run *run = draft->run;
  size_t names = 1 + draft->value_count + draft->additions.count;
  tb_register_file pool = {.of_value = TB_NEW(run, uint32_t, names),
                           .spare = TB_NEW(run, uint32_t, names),
                           .lanes = TB_REGISTER_LANES};
  tb_gate_program program = {0};
  for (uint32_t value = 0; value < draft->value_count; value++)
    if (has_size(network, value, size) && draft->names[value] != 1 + value)
      TB_APPEND(run, program.stores, ((tb_transfer){value, register_of(&pool, draft->names[value])}));
  for (size_t i = draft->additions.count; i-- > 0;) {
    tb_addition *addition = &draft->additions.at[i];
    addition->sum = pool.of_value[addition->sum];
    if (addition->sum == TB_NO_REGISTER)
      continue;
    pool.spare[pool.spare_count++] = addition->sum;
    addition->first = register_of(&pool, addition->first);
    addition->second = register_of(&pool, addition->second);
  }
  for (size_t i = 0; i < draft->additions.count; i++)
    if (draft->additions.at[i].sum != TB_NO_REGISTER)
      TB_APPEND(run, program.additions, draft->additions.at[i]);
  for (uint32_t value = 0; value < draft->value_count; value++)
    if (pool.of_value[1 + value] != TB_NO_REGISTER)
      TB_APPEND(run, program.loads, ((tb_transfer){value, pool.of_value[1 + value]}));
  program.lanes = pool.lanes;
  tb_free(run, pool.of_value);
  tb_free(run, pool.spare);
  return program;
}

static tb_gate_program write_program(const tb_network *network, const uint8_t *gates, int32_t count,
                                     int32_t size) {
  uint32_t labels = (uint32_t)network->tensor.down_labels, step = (uint32_t)network->tensor.corner_labels;
  program_draft draft = {.run = network->run, .tensor = &network->tensor, .value_count = step};
  for (int32_t i = 0; i < count; i++)
    draft.value_count *= labels;
  draft.names = TB_NEW(draft.run, uint32_t, draft.value_count);
  for (uint32_t value = 0; value < draft.value_count; value++)
    draft.names[value] = has_size(network, value, size) ? 1 + value : ZERO;
  for (int32_t i = 0; i < count; i++, step *= labels) {
    if (gates[i] != TB_GATE_IDLE)
      apply_gate(&draft, gates[i], step);
    size += tb_is_free_cell(gates[i]);
  }
  tb_gate_program program = assign_registers(&draft, network, size);
  tb_free(draft.run, draft.names);
  tb_free(draft.run, draft.additions.at);
  return program;
}

tb_gate_program tb_program_for(tb_gate_programs *programs, const uint8_t *gates, int32_t count,
                               int32_t size) {
  tb_run *run = programs->network->run;
  uint64_t key = (uint64_t)size;
  for (int32_t i = 0; i < count; i++)
    key = key * TB_GATES + gates[i];
  key = key * (TB_MOST_GATES_A_PROGRAM + 1) + (uint64_t)count;
  tb_index_reserve(run, &programs->numbers, 1);
  size_t number = tb_index_number(&programs->numbers, key);
  if (number == programs->list.count) {
    tb_gate_program program = write_program(programs->network, gates, count, size);
    TB_APPEND(run, programs->list, program);
  }
  return programs->list.at[number];
}

void tb_gate_programs_free(tb_gate_programs *programs) {
  tb_run *run = programs->network->run;
  for (size_t i = 0; i < programs->list.count; i++) {
    TB_FREE_ALL(run, programs->list.at[i].loads.at, programs->list.at[i].stores.at,
                programs->list.at[i].additions.at);
  }
  tb_free(run, programs->list.at);
  tb_index_free(run, &programs->numbers);
}
