#include "config/axis.h"

#include "config/keys.h"
#include "config/piece_list.h"
#include "config/range.h"
#include "formats/yaml_hints.h"
#include "util/memory.h"
#include "util/name_map.h"

#include <stdlib.h>

void axis_add_number(sweep_axis *line, const parameter *taken, uint64_t number) {
  text shown = {0};
  if (taken)
    parameter_add_value(taken, (int32_t)number, &shown);
  else
    text_add_number(&shown, number);
  *APPEND(line->values, line->count) = (axis_value){number, text_take(&shown)};
}

static bool read_number(const yaml_node *node, const parameter *taken, uint64_t *number, fault *why) {
  if (!taken)
    return read_whole(node, 0, UINT64_MAX, number, why);
  int32_t value = 0;
  const char *wanted = taken->choices ? "a word" : "a number";
  bool ok = expect_text(node, wanted, why) && (parameter_parse(taken, node->text, &value, why) ||
                                               FAIL_AT(why, node, "%s: %s", taken->name, why->message));
  *number = (uint64_t)value;
  return ok;
}

static bool is_fraction(const parameter *taken) {
  return taken && taken->most == CERTAIN;
}

/* A whole step need not lie in the parameter's range. */
static bool read_range_number(const yaml_node *node, bool is_step, void *context, range_number *number,
                              fault *why) {
  const parameter *taken = context;
  uint64_t value = 0;
  bool ok = read_number(node, is_step && !is_fraction(taken) ? NULL : taken, &value, why);
  *number = value;
  return ok;
}

static bool read_range_axis(const yaml_node *map, const parameter *taken, sweep_axis *line, fault *why) {
  range_notation notation = {.read = read_range_number, .context = (void *)taken, .one = !is_fraction(taken)};
  number_range range;
  if (!read_range(map, notation, &range, why))
    return false;
  for (size_t i = 0; i < range.count; i++)
    axis_add_number(line, taken, (uint64_t)range_at(&range, i));
  return true;
}

/* Two equal values would give two instances of one name. */
static bool check_values(const yaml_node *node, const sweep_axis *line, fault *why) {
  name_map seen = {0};
  bool ok = line->count > 0 || FAIL_AT(why, node, "the list for '%s' is empty", line->name);
  for (size_t i = 0; ok && i < line->count; i++)
    if (name_map_put(&seen, line->values[i].shown, line))
      ok = FAIL_AT(why, item_at(node, i), "%s: %.60s is listed twice", line->name, line->values[i].shown);
  name_map_free(&seen);
  return ok;
}

bool read_number_axis(const yaml_node *node, const parameter *taken, sweep_axis *line, fault *why) {
  line->is_swept = node->kind == NODE_LIST || node->kind == NODE_MAP;
  if (node->kind == NODE_MAP && !(taken && taken->choices))
    return read_range_axis(node, taken, line, why);
  for (size_t i = 0; i < item_count(node); i++) {
    uint64_t number;
    if (!read_number(item_at(node, i), taken, &number, why))
      return false;
    axis_add_number(line, taken, number);
  }
  return check_values(node, line, why);
}

bool read_piece_axis(const yaml_node *node, const tb_instance *moves, sweep_axis *line, fault *why) {
  line->is_swept = node->kind == NODE_LIST;
  if (!loses_no_row(node, why))
    return false;
  for (size_t i = 0; i < item_count(node); i++) {
    axis_value *value = APPEND(line->values, line->count);
    value->prototype = NEW(tb_instance, 1);
    must_allocate(tb_instance_copy(moves, value->prototype));
    text shown = {0};
    bool ok = read_pieces(item_at(node, i), value->prototype, &shown, why);
    value->shown = text_take(&shown);
    if (!ok)
      return false;
  }
  return check_values(node, line, why);
}

void axis_free(sweep_axis *line) {
  for (size_t i = 0; i < line->count; i++) {
    if (line->values[i].prototype)
      tb_instance_free(line->values[i].prototype);
    free(line->values[i].prototype);
    free(line->values[i].shown);
  }
  free(line->values);
}
