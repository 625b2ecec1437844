/* A scale gives each length a new one, such that lengths which fit end to end in the side of the box still
 * do. (It is also called a dual feasible function.) Fekete and Schepers showed that pieces which fit in a box
 * still fit when each axis is rescaled so. So their new areas cannot exceed that of the box. */
#include "engines/tile/rectangles/scales.h"

#include "runtime/numbers.h"

enum {
  MOST_KINDS = 24, /* the largest; to leave out the others is sound */
  MOST_UNITS = 12,
  MOST_PARTS = 4,
  MOST_SCALES = 1 + 2 * MOST_UNITS + MOST_PARTS,
  WORK_A_LENGTH = 8,
};

typedef int32_t scale_rule(int32_t length, int32_t side, int32_t parameter);

/* What is shorter than `unit` vanishes, and what leaves room for nothing else takes the whole side. */
static int32_t drop_short(int32_t length, int32_t side, int32_t unit) {
  if (length > side - unit)
    return side;
  return length < unit ? 0 : length;
}

/* In halves of whole units. What is over half the side takes all the units that do not fit beside it. */
static int32_t count_units(int32_t length, int32_t side, int32_t unit) {
  if (2 * length == side)
    return side / unit;
  return 2 * (2 * length < side ? length / unit : side / unit - (side - length) / unit);
}

/* How many of `parts` marks, evenly spaced inside the side, a piece must cover. */
static int32_t count_marks(int32_t length, int32_t side, int32_t parts) {
  return (int32_t)(((int64_t)length * (parts + 1) - 1) / side);
}

typedef struct {
  int32_t side;
  int32_t lengths[2][MOST_KINDS]; /* by whether it is turned, and by kind */
} scale;

typedef struct {
  const rect_bag *bag;
  rect_axis axis;
  int32_t kind_count, count;
  scale scales[MOST_SCALES];
} scale_list;

static void add_scale(scale_list *list, scale_rule *rule, int32_t parameter) {
  scale *added = &list->scales[list->count++];
  int32_t side = list->bag->sides[list->axis];
  added->side = rule(side, side, parameter);
  for (int32_t k = 0; k < list->kind_count; k++) {
    const rect_kind *kind = &list->bag->kinds[k];
    added->lengths[0][k] = rule(kind->sides[list->axis], side, parameter);
    added->lengths[1][k] = rule(tb_rect_turned_side(kind, list->axis), side, parameter);
  }
}

static bool contains(const int32_t *numbers, int32_t count, int32_t number) {
  for (int32_t i = 0; i < count; i++)
    if (numbers[i] == number)
      return true;
  return false;
}

/* The units worth trying are the sides of the pieces. */
static void list_scales(scale_list *list, const rect_bag *bag, rect_axis axis) {
  list->bag = bag;
  list->axis = axis;
  list->kind_count = TB_MIN(bag->kind_count, MOST_KINDS);
  list->count = 0;
  add_scale(list, drop_short, 0);
  for (int32_t parts = 1; parts <= MOST_PARTS; parts++)
    add_scale(list, count_marks, parts);
  int32_t units[MOST_UNITS], unit_count = 0;
  for (const rect_kind *kind = bag->kinds; kind < bag->kinds + list->kind_count; kind++)
    for (int turned = 0; turned <= kind->turns && unit_count < MOST_UNITS; turned++) {
      int32_t unit = kind->sides[turned ? !axis : axis];
      if (unit == 1 || 2 * unit > bag->sides[axis] || contains(units, unit_count, unit))
        continue;
      units[unit_count++] = unit;
      add_scale(list, drop_short, unit);
      add_scale(list, count_units, unit);
    }
}

static bool overflows(const scale_list *list, const scale *across, const scale *up) {
  int64_t room = (int64_t)across->side * up->side;
  for (int32_t k = 0; k < list->kind_count; k++) {
    int64_t upright = (int64_t)across->lengths[0][k] * up->lengths[0][k];
    int64_t turned = (int64_t)across->lengths[1][k] * up->lengths[1][k];
    room -= list->bag->kinds[k].least * TB_MIN(upright, turned);
  }
  return room < 0;
}

bool tb_rect_overflows(const rect_bag *bag, uint64_t *work) {
  if (bag->gaps < 0)
    return true;
  if (bag->kind_count == 0)
    return false;
  scale_list across, up;
  list_scales(&across, bag, RECT_ACROSS);
  list_scales(&up, bag, RECT_UP);
  *work +=
      (uint64_t)across.kind_count * (WORK_A_LENGTH * (across.count + up.count) + across.count * up.count);
  for (int32_t i = 0; i < across.count; i++)
    for (int32_t j = 0; j < up.count; j++)
      if (overflows(&across, &across.scales[i], &up.scales[j]))
        return true;
  return false;
}
