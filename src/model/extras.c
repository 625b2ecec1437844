#include "model/extras.h"

#include "runtime/numbers.h"

#include <stdlib.h>
#include <string.h>

static tb_extras *extras_to_write(tb_instance *instance) {
  if (!instance->extras)
    instance->extras = calloc(1, sizeof *instance->extras);
  return instance->extras;
}

static tb_piece_extras piece_extras(const tb_instance *instance, int32_t piece) {
  const tb_extras *extras = instance->extras;
  return extras && piece < extras->piece_room ? extras->pieces[piece] : (tb_piece_extras){0};
}

static tb_piece_extras *piece_to_write(tb_instance *instance, int32_t piece) {
  tb_extras *extras = extras_to_write(instance);
  if (!extras)
    return NULL;
  if (piece >= extras->piece_room) {
    int32_t room = 2 * piece + 1;
    tb_piece_extras *pieces = realloc(extras->pieces, (size_t)room * sizeof *pieces);
    if (!pieces)
      return NULL;
    memset(pieces + extras->piece_room, 0, (size_t)(room - extras->piece_room) * sizeof *pieces);
    extras->pieces = pieces;
    extras->piece_room = room;
  }
  return &extras->pieces[piece];
}

static bool change_switches(tb_instance *instance, unsigned off, unsigned on) {
  if (!instance->extras && !on)
    return true;
  tb_extras *extras = extras_to_write(instance);
  if (extras)
    extras->switches = (extras->switches & ~off) | on;
  return extras != NULL;
}

bool tb_instance_set_gaps(tb_instance *instance, bool gaps) {
  return change_switches(instance, TB_GAPS, gaps ? TB_GAPS : 0);
}

bool tb_instance_set_distinct(tb_instance *instance, bool distinct) {
  return change_switches(instance, TB_DISTINCT | TB_ROTATIONS, distinct ? TB_DISTINCT : 0);
}

bool tb_instance_set_switches(tb_instance *instance, unsigned features) {
  return change_switches(instance, TB_SWITCHES, features & TB_SWITCHES);
}

bool tb_instance_set_origin(tb_instance *instance, tb_cell origin) {
  tb_extras *extras = extras_to_write(instance);
  if (!extras)
    return false;
  extras->has_origin = true;
  extras->origin = origin;
  return true;
}

const tb_cell *tb_instance_origin(const tb_instance *instance) {
  return instance->extras && instance->extras->has_origin ? &instance->extras->origin : NULL;
}

bool tb_piece_set_range(tb_instance *instance, int32_t piece, int32_t least, int32_t most) {
  tb_piece_extras *extras = piece_to_write(instance, piece);
  if (!extras)
    return false;
  instance->pieces[piece].copies = most;
  extras->has_range = least != (most == TB_UNLIMITED ? 0 : most);
  extras->least = least;
  return true;
}

int32_t tb_piece_least(const tb_instance *instance, int32_t piece) {
  tb_piece_extras extras = piece_extras(instance, piece);
  return extras.has_range ? extras.least : TB_MAX(instance->pieces[piece].copies, 0);
}

bool tb_piece_set_worth(tb_instance *instance, int32_t piece, int32_t worth) {
  tb_piece_extras *extras = piece_to_write(instance, piece);
  if (!extras)
    return false;
  extras->has_worth = worth != 1;
  extras->worth = worth;
  return true;
}

int32_t tb_piece_worth(const tb_instance *instance, int32_t piece) {
  tb_piece_extras extras = piece_extras(instance, piece);
  return extras.has_worth ? extras.worth : 1;
}

bool tb_piece_set_label(tb_instance *instance, int32_t piece, const char *label) {
  tb_piece_extras *extras = piece_to_write(instance, piece);
  char *copy = extras && label ? strdup(label) : NULL;
  if (!extras || (label && !copy))
    return false;
  free(extras->label);
  extras->label = copy;
  return true;
}

const char *tb_piece_label(const tb_instance *instance, int32_t piece) {
  return piece_extras(instance, piece).label;
}

bool tb_instance_add_placed(tb_instance *instance, tb_placed placed) {
  tb_extras *extras = extras_to_write(instance);
  if (!extras)
    return false;
  size_t count = extras->placed_count;
  if ((count & (count - 1)) == 0) {
    tb_placed *grown = realloc(extras->placed, TB_MAX(1, 2 * count) * sizeof *grown);
    if (!grown)
      return false;
    extras->placed = grown;
  }
  extras->placed[extras->placed_count++] = placed;
  return true;
}

const tb_placed *tb_placed_at(const tb_instance *instance, size_t index) {
  return instance->extras && index < instance->extras->placed_count ? &instance->extras->placed[index] : NULL;
}

unsigned tb_instance_features(const tb_instance *instance) {
  const tb_extras *extras = instance->extras;
  if (!extras)
    return 0;
  unsigned features = extras->switches;
  for (int32_t i = 0; i < TB_MIN(instance->piece_count, extras->piece_room); i++)
    features |= (extras->pieces[i].has_range ? TB_RANGES : 0) | (extras->pieces[i].has_worth ? TB_WORTHS : 0);
  return features;
}

const char *tb_feature_name(unsigned features) {
  static const char *const NAMES[] = {"ranges of copies", "gaps", "distinct counts", "worths",
                                      "classes under rotations"};
  for (size_t bit = 0; bit < TB_COUNT_OF(NAMES); bit++)
    if (features >> bit & 1)
      return NAMES[bit];
  return NULL;
}

bool tb_extras_copy(const tb_instance *instance, tb_instance *copy) {
  const tb_extras *extras = instance->extras;
  if (!extras)
    return true;
  bool ok = tb_instance_set_switches(copy, extras->switches) &&
            (!extras->has_origin || tb_instance_set_origin(copy, extras->origin));
  for (int32_t i = TB_MIN(instance->piece_count, extras->piece_room) - 1; ok && i >= 0; i--) {
    tb_piece_extras *piece = piece_to_write(copy, i);
    if (!piece)
      return false;
    *piece = extras->pieces[i];
    piece->label = NULL;
    ok = tb_piece_set_label(copy, i, extras->pieces[i].label);
  }
  for (size_t i = 0; ok && i < extras->placed_count; i++)
    ok = tb_instance_add_placed(copy, extras->placed[i]);
  return ok;
}

void tb_extras_free(tb_extras *extras) {
  if (!extras)
    return;
  for (int32_t i = 0; i < extras->piece_room; i++)
    free(extras->pieces[i].label);
  free(extras->pieces);
  free(extras->placed);
  free(extras);
}
