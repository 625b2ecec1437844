#include "solvers/wire.h"

#include "util/memory.h"

#include <string.h>
#include <tilebench/puzzle.h>
#include <tilebench/rule.h>

enum { FEATURE_SHIFT = 3 }; /* past the flags of the moves and the goal */

static const char *take_span(wire_reader *in, size_t length) {
  in->ran_out |= length > (size_t)(in->end - in->at);
  if (in->ran_out)
    return NULL;
  in->at += length;
  return in->at - length;
}

void wire_take(wire_reader *in, void *bytes, size_t length) {
  const char *span = take_span(in, length);
  if (span)
    memcpy(bytes, span, length);
  else
    memset(bytes, 0, length);
}

static void add_int(text *out, int32_t number) {
  uint32_t bits = (uint32_t)number;
  text_add_bytes(out, (uint8_t[]){bits & 255, bits >> 8 & 255, bits >> 16 & 255, bits >> 24}, 4);
}

static int32_t take_int(wire_reader *in) {
  uint8_t bytes[4];
  wire_take(in, bytes, sizeof bytes);
  return (int32_t)(bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24);
}

void wire_add_string(text *out, const char *string) {
  size_t size = string ? strlen(string) + 1 : 0;
  add_int(out, (int32_t)size);
  text_add_bytes(out, string, size);
}

const char *wire_take_string(wire_reader *in) {
  size_t size = (uint32_t)take_int(in);
  const char *string = take_span(in, size);
  in->ran_out |= string && size > 0 && string[size - 1] != '\0';
  return in->ran_out ? "" : size ? string : NULL;
}

static void add_grid(text *out, const tb_grid *grid) {
  add_int(out, grid->height);
  add_int(out, grid->width);
  text_add_bytes(out, grid->cells, (size_t)grid->height * grid->width);
}

static tb_grid take_grid(wire_reader *in) {
  tb_grid grid;
  int32_t height = take_int(in), width = take_int(in);
  must_allocate(tb_grid_init(&grid, height, width, 0));
  wire_take(in, grid.cells, (size_t)height * width);
  return grid;
}

/* A feature adds bytes only where it is used, so an instance without any keeps the hash that 1.0 gave it. */
void wire_add_instance(text *out, const tb_instance *instance) {
  int32_t features = (int32_t)tb_instance_features(instance);
  add_int(out, (int32_t)instance->problem);
  add_int(out, instance->reflect | instance->no_rotate << 1 | instance->maximize_cells << 2 |
                   features << FEATURE_SHIFT);
  if (tb_problem_at(instance->problem)->has_figures) {
    add_grid(out, &instance->figures[0]);
    add_grid(out, &instance->figures[1]);
    return;
  }
  add_grid(out, &instance->board);
  add_int(out, instance->piece_count);
  for (int32_t i = 0; i < instance->piece_count; i++) {
    add_int(out, instance->pieces[i].copies);
    add_grid(out, &instance->pieces[i].shape);
    if (features & TB_RANGES)
      add_int(out, tb_piece_least(instance, i));
    if (features & TB_WORTHS)
      add_int(out, tb_piece_worth(instance, i));
  }
}

tb_instance wire_take_instance(wire_reader *in) {
  tb_instance instance = {.problem = (tb_problem)take_int(in)};
  int32_t flags = take_int(in), features = flags >> FEATURE_SHIFT;
  instance.reflect = flags & 1;
  instance.no_rotate = flags & 2;
  instance.maximize_cells = flags & 4;
  if (tb_problem_at(instance.problem)->has_figures) {
    instance.figures[0] = take_grid(in);
    instance.figures[1] = take_grid(in);
    return instance;
  }
  instance.board = take_grid(in);
  instance.piece_count = take_int(in);
  instance.pieces = NEW(tb_piece, instance.piece_count);
  for (int32_t i = 0; i < instance.piece_count; i++) {
    instance.pieces[i].copies = take_int(in);
    instance.pieces[i].shape = take_grid(in);
    if (features & TB_RANGES)
      must_allocate(tb_piece_set_range(&instance, i, take_int(in), instance.pieces[i].copies));
    if (features & TB_WORTHS)
      must_allocate(tb_piece_set_worth(&instance, i, take_int(in)));
  }
  must_allocate(tb_instance_set_switches(&instance, (unsigned)features));
  return instance;
}

void wire_add_result(text *out, const tb_result *result) {
  text_add_bytes(out, result, sizeof *result);
  wire_add_string(out, result->lower);
  wire_add_string(out, result->upper);
  for (int32_t i = 0; i < result->rule_count; i++)
    wire_add_string(out, result->rules[i].name);
  text_add_bytes(out, result->witness, result->witness_count * sizeof *result->witness);
  text_add_bytes(out, result->depth_nodes, result->depth_count * sizeof *result->depth_nodes);
  text_add_bytes(out, result->counters, result->counter_count * sizeof *result->counters);
}

static const char *take_digits(wire_reader *in) {
  const char *digits = wire_take_string(in);
  in->ran_out |= digits && (!*digits || digits[strspn(digits, "0123456789")]);
  return digits;
}

static char *take_bound(wire_reader *in) {
  const char *digits = take_digits(in);
  return digits ? copy_string(digits) : NULL;
}

void wire_add_progress(text *out, const tb_progress *progress) {
  text_add_bytes(out, &progress->wall_ns, sizeof progress->wall_ns);
  text_add_bytes(out, &progress->nodes, sizeof progress->nodes);
  wire_add_string(out, progress->lower);
  wire_add_string(out, progress->upper);
}

bool wire_take_progress(wire_reader *in, tb_progress *progress) {
  *progress = (tb_progress){.has_improved = true};
  wire_take(in, &progress->wall_ns, sizeof progress->wall_ns);
  wire_take(in, &progress->nodes, sizeof progress->nodes);
  progress->lower = take_digits(in);
  progress->upper = take_digits(in);
  return !in->ran_out;
}

static void *take_array(wire_reader *in, int32_t count, size_t size) {
  const char *span = take_span(in, (uint32_t)count * size);
  return span && count ? memcpy(allocate(count, size), span, count * size) : NULL;
}

static const char *take_rule_name(wire_reader *in, const tb_options *options) {
  const char *name = wire_take_string(in);
  for (int32_t i = 0; name && i < options->rule_count; i++)
    if (!strcmp(options->rules[i]->name, name))
      return options->rules[i]->name;
  in->ran_out = true;
  return NULL;
}

bool wire_take_result(wire_reader *in, const tb_options *options, bool is_replay, tb_result *result) {
  wire_take(in, result, sizeof *result);
  result->note[sizeof result->note - 1] = '\0';
  result->lower = take_bound(in);
  result->upper = take_bound(in);
  in->ran_out |= (uint32_t)result->rule_count > TB_MAX_RULES || (uint32_t)result->status > TB_UNSUPPORTED ||
                 (uint32_t)result->witness_state > TB_WITNESS_INVALID ||
                 (result->status == TB_SOLVED && !result->lower && !is_replay) ||
                 (uint64_t)result->counter_count > TB_MAX_COUNTERS;
  for (int32_t i = 0; !in->ran_out && i < result->rule_count; i++)
    result->rules[i].name = take_rule_name(in, options);
  result->witness = take_array(in, result->witness_count, sizeof *result->witness);
  result->depth_nodes = take_array(in, result->depth_count, sizeof *result->depth_nodes);
  result->counters = take_array(in, (int32_t)result->counter_count, sizeof *result->counters);
  for (int64_t i = 0; !in->ran_out && i < result->counter_count; i++) {
    tb_counter_stats *counter = &result->counters[i];
    counter->owner[sizeof counter->owner - 1] = counter->name[sizeof counter->name - 1] = '\0';
  }
  if (in->ran_out)
    tb_result_free(result);
  return !in->ran_out;
}
