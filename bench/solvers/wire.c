#include "solvers/wire.h"

#include "formats/form.h"
#include "util/memory.h"

#include <string.h>
#include <tilebench/puzzle.h>
#include <tilebench/rule.h>

enum { FEATURE_SHIFT = 3 };      /* past the flags of the moves and the goal */
enum { HAS_GEOMETRY = 1 << 30 }; /* tells a puzzle with TB_ANY_COVER from an exact cover */

void wire_add_instance(text *out, const tb_instance *instance) {
  int32_t features = (int32_t)tb_instance_features(instance);
  bool has_geometry = features & TB_ANY_COVER && !instance->exact_cover;
  wire_add_int(out, (int32_t)instance->problem);
  wire_add_int(out, instance->reflect | instance->no_rotate << 1 | instance->maximize_cells << 2 |
                        features << FEATURE_SHIFT | (has_geometry ? HAS_GEOMETRY : 0));
  form_of(instance)->add_wire(out, instance);
}

tb_instance wire_take_instance(wire_reader *in) {
  tb_instance instance = {.problem = (tb_problem)wire_take_int(in)};
  unsigned flags = (unsigned)wire_take_int(in), features = (flags & ~HAS_GEOMETRY) >> FEATURE_SHIFT;
  instance.reflect = flags & 1;
  instance.no_rotate = flags & 2;
  instance.maximize_cells = flags & 4;
  must_allocate(tb_instance_set_switches(&instance, features));
  const instance_form *form =
      features & TB_ANY_COVER && !(flags & HAS_GEOMETRY) ? &COVER_FORM : form_of(&instance);
  form->take_wire(in, features, &instance);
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
  const char *span = wire_take_span(in, (uint32_t)count * size);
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
  result->engines[sizeof result->engines - 1] = '\0';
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
