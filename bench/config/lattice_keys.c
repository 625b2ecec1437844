#include "config/lattice_keys.h"

#include "config/board_keys.h"
#include "config/keys.h"
#include "util/memory.h"

#include <internal/lattice.h>
#include <internal/text.h>
#include <stdlib.h>
#include <string.h>

static bool add_axis(const char *name, unsigned *wrap, fault *why) {
  for (int axis = 0; axis < TB_AXES; axis++)
    if (!strcmp(name, TB_AXIS_NAMES[axis])) {
      *wrap |= 1U << axis;
      return true;
    }
  tb_error error;
  tb_unknown_name(&error, "axis", name, TB_AXIS_NAMES, TB_AXES);
  return FAIL(why, "%s", error.message);
}

bool parse_wrap(const char *words, unsigned *wrap, fault *why) {
  char *copy = copy_string(words), *rest = copy;
  bool ok = true;
  while (ok && rest) {
    char *name = strsep(&rest, ",");
    ok = add_axis(name + strspn(name, " "), wrap, why);
  }
  free(copy);
  return ok;
}

static bool read_wrap(const yaml_node *value, unsigned *wrap, fault *why) {
  *wrap = 0;
  for (size_t i = 0; i < item_count(value); i++) {
    const yaml_node *axis = item_at(value, i);
    if (!expect_text(axis, "axes, such as [rows, columns]", why))
      return false;
    if (!parse_wrap(axis->text, wrap, why))
      return BLAME(why, axis);
  }
  return true;
}

static bool read_lattice(const yaml_node *value, tb_lattice_id *lattice, fault *why) {
  tb_error error;
  return expect_text(value, "the name of one lattice", why) &&
         (tb_lattice_find(value->text, lattice, &error) || FAIL_AT(why, value, "%s", error.message));
}

bool read_lattice_keys(const yaml_node *map, tb_instance *instance, fault *why) {
  const yaml_node *lattice = yaml_find(map, "lattice"), *wrap = yaml_find(map, "wrap");
  const yaml_node *board = yaml_find(map, "board");
  if (board && is_solid_size(board))
    instance->lattice = TB_CUBE;
  return (!lattice || read_lattice(lattice, &instance->lattice, why)) &&
         (!wrap || read_wrap(wrap, &instance->wrap, why));
}

bool check_wrap(const tb_instance *instance, fault *why) {
  if (instance->wrap && instance->has_origin)
    return FAIL(why,
                "wrap needs a board given by its size or a drawing; a list of cells has no edges to join");
  tb_error error;
  return tb_check_wrap(instance, &error) || FAIL(why, "%s", error.message);
}

bool check_placements(const tb_instance *instance, const tb_instance *holder, fault *why) {
  tb_instance view = *instance;
  view.pieces = holder->pieces;
  view.piece_count = holder->piece_count;
  tb_error error;
  return tb_check_placements(&view, &error) || FAIL(why, "%s", error.message);
}
