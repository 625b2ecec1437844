#include "show/result_json.h"

#include "formats/form.h"
#include "show/packed_witness.h"
#include "util/memory.h"
#include "util/units.h"

#include <internal/lattice.h>
#include <stdlib.h>
#include <tilebench/puzzle.h>

static bool packs_witnesses;

typedef struct {
  const tb_instance *instance;
  const tb_placement *placements;
  tb_point origin;
} witness_view;

static json_object *step_to_json(const void *context, size_t index) {
  const witness_view *witness = context;
  return form_of(witness->instance)
      ->step_to_json(witness->instance, witness->placements[index], witness->origin);
}

static json_object *label_to_json(const void *context, size_t index) {
  const witness_view *witness = context;
  return form_of(witness->instance)->label_to_json(witness->instance, witness->placements[index]);
}

/* An item for each placement. */
static json_object *witness_to_json(witness_view view, int32_t count, json_item_maker *make) {
  witness_view *witness = NEW(witness_view, 1);
  *witness = view;
  return json_new_streamed_array((size_t)count, make, witness);
}

static bool has_labels(const tb_instance *instance) {
  for (int32_t i = 0; i < instance->piece_count; i++)
    if (tb_piece_label(instance, i))
      return true;
  return !form_of(instance)->has_grid; /* a number alone says little */
}

static json_object *placed_to_json(const tb_instance *instance, tb_point origin) {
  json_object *all = json_new_array();
  for (size_t i = 0; tb_placed_at(instance, i); i++) {
    const tb_placed *placed = tb_placed_at(instance, i);
    witness_view alone = {instance, &placed->placement, origin};
    json_object *one = json_new_object();
    json_set(one, "letter", json_new_string((char[]){placed->letter, '\0'}));
    json_set(one, "label", label_to_json(&alone, 0));
    json_set(one, "cells", step_to_json(&alone, 0));
    json_append(all, one);
  }
  return all;
}

static json_object *rules_to_json(const tb_result *result) {
  json_object *rules = json_new_object();
  for (int32_t i = 0; i < result->rule_count; i++) {
    json_object *rule = json_new_object();
    json_set(rule, "tried", json_new_whole(result->rules[i].tried));
    json_set(rule, "cuts", json_new_whole(result->rules[i].cuts));
    json_set(rules, result->rules[i].name, rule);
  }
  return rules;
}

static json_object *counters_to_json(const tb_result *result) {
  json_object *owners = json_new_object();
  for (int64_t i = 0; i < result->counter_count; i++) {
    const tb_counter_stats *counter = &result->counters[i];
    if (!json_member(owners, counter->owner))
      json_set(owners, counter->owner, json_new_object());
    json_set(json_member(owners, counter->owner), counter->name, json_new_whole(counter->value));
  }
  return owners;
}

static json_object *depths_to_json(const tb_result *result) {
  json_object *depths = json_new_array();
  for (int32_t depth = 0; depth < result->depth_count; depth++)
    json_append(depths, json_new_whole(result->depth_nodes[depth]));
  return depths;
}

/* Answers are strings, since many readers of JSON round a number past 2^53. */
void result_set_json(json_object *object, const tb_instance *instance, tb_point origin,
                     const tb_result *result) {
  json_set(object, "status", json_new_string(tb_status_name(result->status)));
  json_set(object, "answer", json_new_string(result->status == TB_SOLVED ? result->lower : NULL));
  json_set(object, "lower", json_new_string(result->lower));
  json_set(object, "upper", json_new_string(result->upper));
  json_set(object, "nodes", json_new_whole(result->nodes));
  json_set(object, "prunes", json_new_whole(result->prunes));
  json_set(object, "memo_hits", json_new_whole(result->memo_hits));
  json_set(object, "peak_bytes", json_new_whole(result->peak_bytes));
  json_set(object, "cpu_s", json_new_seconds(result->cpu_ns));
  json_set(object, "wall_s", json_new_seconds(result->wall_ns));
  if (result->rule_count > 0)
    json_set(object, "rules", rules_to_json(result));
  if (result->counter_count > 0)
    json_set(object, "counters", counters_to_json(result));
  if (result->depth_count > 0)
    json_set(object, "depth_nodes", depths_to_json(result));
  if (result->estimate_log10 >= 0)
    json_set(object, "estimated_nodes", json_new_string(show_estimate(result->estimate_log10).string));
  if (result->engines[0])
    json_set(object, "engines", json_new_string(result->engines));
  if (result->note[0])
    json_set(object, "note", json_new_string(result->note));
  if (tb_placed_at(instance, 0))
    json_set(object, "placed", placed_to_json(instance, origin));
  if (result->witness_state == TB_WITNESS_VALID) {
    witness_set_json(object, instance, origin, (placement_list){result->witness, result->witness_count});
    return;
  }
  if (has_labels(instance))
    json_set(object, "labels", NULL);
  json_set(object, "witness", NULL);
}

void pack_all_witnesses(void) {
  packs_witnesses = true;
}

void witness_set_json(json_object *object, const tb_instance *instance, tb_point origin,
                      placement_list witness) {
  if (packs_witnesses && form_of(instance)->has_grid) {
    packed_witness_set_json(object, instance, origin, witness);
    return;
  }
  witness_view view = {instance, witness.items, origin};
  if (has_labels(instance))
    json_set(object, "labels", witness_to_json(view, witness.count, label_to_json));
  json_set(object, "witness", witness_to_json(view, witness.count, step_to_json));
}

typedef struct {
  witness_view board;
  const placement_list *tilings;
  json_item_maker *make;
} tilings_view;

static json_object *tiling_to_json(const void *context, size_t index) {
  const tilings_view *all = context;
  witness_view view = all->board;
  view.placements = all->tilings[index].items;
  return witness_to_json(view, all->tilings[index].count, all->make);
}

static json_object *tilings_to_json(tilings_view view, size_t count, json_item_maker *make) {
  tilings_view *all = NEW(tilings_view, 1);
  *all = view;
  all->make = make;
  return json_new_streamed_array(count, tiling_to_json, all);
}

void tilings_set_json(json_object *object, const tb_instance *instance, tb_point origin,
                      const placement_list *tilings, size_t count) {
  tilings_view view = {.board = {.instance = instance, .origin = origin}, .tilings = tilings};
  json_set(object, "tilings", tilings_to_json(view, count, step_to_json));
  if (has_labels(instance))
    json_set(object, "tiling_labels", tilings_to_json(view, count, label_to_json));
}

tb_point own_origin(const tb_instance *instance) {
  return tb_board_origin(instance);
}
