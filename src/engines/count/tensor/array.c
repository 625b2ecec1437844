#include "engines/count/tensor/array.h"

#include "runtime/heap.h"
#include "runtime/team.h"
#include "runtime/work.h"

#include <math.h>

enum {
  MOST_VALUES = 400,          /* of a program: more make fewer stages, but leave the first-level cache */
  ENTRIES_TO_SHARE = 1 << 16, /* fewer are done before other threads could start */
};

/* The vectors have 32-bit numbers. This is 120 GiB. */
static const double MOST_ENTRIES = 0x1.Ep34;

/* A pattern of some of a half's axes. */
typedef struct sized_pattern {
  uint32_t offset; /* into the half's places */
  int32_t size;
} sized_pattern;

typedef struct sized_patterns {
  sized_pattern *at;
  size_t count, capacity;
} sized_patterns;

/* Lists all patterns of these axes, each added to those that are listed already. */
static void add_axes(const tb_label_array *array, int32_t first, int32_t end, sized_patterns *patterns) {
  const tb_network *network = array->network;
  if (patterns->count == 0)
    TB_APPEND(network->run, *patterns, (sized_pattern){0});
  for (int32_t axis = first; axis < end; axis++) {
    size_t known = patterns->count, step = array->steps[axis] * (size_t)network->slot_count;
    for (int32_t label = 1; label < network->tensor.down_labels; label++)
      for (size_t i = 0; i < known; i++) {
        sized_pattern longer = patterns->at[i];
        longer.offset += (uint32_t)(step * (size_t)label);
        longer.size = (longer.size + network->tensor.down_sizes[label]) % network->modulus;
        TB_APPEND(network->run, *patterns, longer);
      }
    tb_checkpoint(network->run, TB_WORK_SCATTER * patterns->count);
  }
}

static tb_axis_stage new_stage(const tb_label_array *array, const tb_array_half *half, int32_t first,
                               int32_t end) {
  const tb_network *network = array->network;
  tb_axis_stage stage = {.first_axis = first, .axis_count = end - first};
  sized_patterns patterns = {0};
  add_axes(array, first, end, &patterns);
  for (size_t i = 0; i < patterns.count; i++)
    for (int32_t corner = 0; corner < network->tensor.corner_labels; corner++)
      TB_APPEND(network->run, stage.values, patterns.at[i].offset + (uint32_t)network->slots[corner]);
  patterns.count = 0;
  add_axes(array, half->first_axis, first, &patterns);
  add_axes(array, end, half->end_axis, &patterns);
  for (size_t i = 0; i < patterns.count; i++)
    TB_APPEND(network->run, stage.starts[patterns.at[i].size], patterns.at[i].offset);
  for (tb_numbers *starts = stage.starts; starts < stage.starts + network->modulus; starts++)
    while (starts->count % TB_BATCH != 0) {
      uint32_t last = starts->at[starts->count - 1];
      TB_APPEND(network->run, *starts, last);
    }
  tb_free(network->run, patterns.at);
  return stage;
}

static void list_stages(const tb_label_array *array, tb_array_half *half) {
  const tb_cell_tensor *tensor = &array->network->tensor;
  int32_t most_values = MOST_VALUES * array->network->modulus;
  int32_t longest = 1, values = tensor->corner_labels * tensor->down_labels;
  for (; longest < TB_MOST_GATES_A_PROGRAM && values * tensor->down_labels <= most_values; longest++)
    values *= tensor->down_labels;
  int32_t axes = half->end_axis - half->first_axis, count = (axes + longest - 1) / longest;
  for (int32_t i = 0; i < count; i++) {
    tb_axis_stage stage = new_stage(array, half, half->first_axis + axes * i / count,
                                    half->first_axis + axes * (i + 1) / count);
    TB_APPEND(array->network->run, half->stages, stage);
  }
}

/* The halves count from opposite ends. A fold pairs those ends, and so pairs tiles with tiles. Each size of
 * pattern starts a new tile. For now, `places` gets only the row of each pattern's first slot. */
static void lay_out_half(tb_label_array *array, int32_t number, int32_t first, int32_t end) {
  const tb_network *network = array->network;
  tb_array_half *half = &array->halves[number];
  *half = (tb_array_half){.first_axis = first, .end_axis = end};
  sized_patterns patterns = {0};
  for (int32_t i = 0; i < end - first; i++) {
    int32_t axis = number == 0 ? first + i : end - 1 - i;
    array->steps[axis] = TB_MAX(patterns.count, 1);
    add_axes(array, axis, axis + 1, &patterns);
  }
  half->places.count = patterns.count * (size_t)network->slot_count;
  TB_RESERVE(network->run, half->places, half->places.count);
  for (int32_t size = 0; size < network->modulus; size++) {
    size_t row = half->tile_sizes.count * TB_TILE_SIDE;
    for (size_t i = 0; i < patterns.count; i++) {
      if (patterns.at[i].size != size)
        continue;
      if (row % TB_TILE_SIDE == 0)
        TB_APPEND(network->run, half->tile_sizes, (uint32_t)size);
      half->places.at[patterns.at[i].offset] = (uint32_t)row++;
    }
  }
  half->tiles = half->tile_sizes.count;
  tb_free(network->run, patterns.at);
}

static void turn_rows_into_places(tb_array_half *half, size_t slots) {
  for (size_t first = 0; first < half->places.count; first += slots) {
    size_t row = half->places.at[first];
    size_t place = row / TB_TILE_SIDE * half->tile_step / TB_TILE_SIDE + row % TB_TILE_SIDE * slots;
    for (size_t slot = 0; slot < slots; slot++)
      half->places.at[first + slot] = (uint32_t)(place + slot);
  }
}

tb_label_array tb_label_array_new(const tb_network *network) {
  tb_run *run = network->run;
  if (network->entries > MOST_ENTRIES)
    tb_stop(run, TB_MEMORY_LIMIT);
  tb_checkpoint(run, 0);
  tb_label_array array = {.network = network,
                          .axis_count = network->width - 1,
                          .programs = {.network = network, .numbers.key_words = 1}};
  lay_out_half(&array, 0, 0, network->width / 2);
  lay_out_half(&array, 1, network->width / 2, array.axis_count);
  array.halves[1].tile_step = (size_t)network->slot_count * TB_TILE_ENTRIES;
  /* An odd number of tiles spreads a column of them over the sets of the cache. */
  array.halves[0].tile_step = array.halves[1].tile_step * (array.halves[1].tiles | 1);
  array.entry_count = array.halves[0].tile_step * array.halves[0].tiles;
  array.entries = TB_NEW(run, uint32_t, array.entry_count);
  tb_touch(run, array.entries, array.entry_count * sizeof *array.entries); /* a strip lies on every page */
  array.threads = array.entry_count < ENTRIES_TO_SHARE ? 1 : run->threads;
  for (tb_array_half *half = array.halves; half < array.halves + 2; half++) {
    turn_rows_into_places(half, (size_t)network->slot_count);
    list_stages(&array, half);
  }
  return array;
}

static void make_room_for_registers(tb_label_array *array, size_t needed) {
  if (needed <= array->register_entries)
    return;
  tb_free(array->network->run, array->registers);
  array->registers = TB_NEW(array->network->run, uint32_t, needed * (size_t)array->threads);
  array->register_entries = needed;
}

static void load_programs(tb_label_array *array, tb_axis_stage *stage, const uint8_t *gates) {
  int32_t modulus = array->network->modulus;
  for (int32_t others = 0; others < modulus; others++) {
    int32_t size = (array->free_cells + modulus - others) % modulus;
    stage->programs[others] = tb_program_for(&array->programs, gates, stage->axis_count, size);
    make_room_for_registers(array, stage->programs[others].lanes);
  }
  for (int32_t i = 0; i < stage->axis_count; i++)
    array->free_cells += tb_is_free_cell(gates[i]);
}

typedef struct {
  const tb_label_array *array;
  int32_t half;
} half_pass;

static void pass_one_strip(void *subject, size_t strip, int32_t thread) {
  const half_pass *pass = subject;
  if (tb_keep_going(pass->array->network->run))
    tb_pass_strip(pass->array, pass->half, strip, (size_t)thread);
}

void tb_array_pass(tb_label_array *array, int32_t half, const uint8_t *gates) {
  tb_run *run = array->network->run;
  tb_array_half *own = &array->halves[half];
  for (size_t i = 0; i < own->stages.count; i++)
    load_programs(array, &own->stages.at[i], gates + own->stages.at[i].first_axis);
  for (int32_t axis = own->first_axis; axis < own->end_axis; axis++)
    if (gates[axis] < TB_GATE_PAIR)
      tb_visit_many(run, (uint64_t)array->network->entries);
  tb_checkpoint(run, 0);
  tb_share(run, (tb_loop){.body = pass_one_strip,
                          .subject = &(half_pass){array, half},
                          .count = array->halves[1 - half].tiles,
                          .threads = array->threads});
  tb_checkpoint(run, 0);
  array->is_at_start = false;
}

void tb_label_array_free(tb_label_array *array) {
  tb_run *run = array->network->run;
  for (tb_array_half *half = array->halves; half < array->halves + 2; half++) {
    for (size_t i = 0; i < half->stages.count; i++) {
      tb_free(run, half->stages.at[i].values.at);
      for (int32_t size = 0; size < array->network->modulus; size++)
        tb_free(run, half->stages.at[i].starts[size].at);
    }
    TB_FREE_ALL(run, half->stages.at, half->places.at, half->tile_sizes.at);
  }
  tb_gate_programs_free(&array->programs);
  tb_free(run, array->entries);
  tb_free(run, array->registers);
}

/* Each side of the matrix is padded by a tile for each size, and has its tables. */
double tb_network_bytes(const tb_network *network) {
  const double for_programs =
      (1 << 20) * (double)network->modulus + (1 << 17) * (double)network->run->threads;
  int32_t longer_half = network->width / 2;
  double side = pow(network->tensor.down_labels, longer_half) + TB_TILE_SIDE * network->modulus;
  double margins = side * network->slot_count * TB_TILE_SIDE * (2 + 2 * network->modulus);
  return (network->entries + margins) * sizeof(uint32_t) + for_programs;
}
