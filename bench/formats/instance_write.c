#include "formats/instance_write.h"

#include "formats/form.h"
#include "util/memory.h"

#include <internal/lattice.h>
#include <string.h>
#include <tilebench/pieces.h>

void piece_add_copies(const tb_instance *instance, int32_t piece, text *out) {
  int32_t least = tb_piece_least(instance, piece), most = instance->pieces[piece].copies;
  if (least != most)
    text_addf(out, "%d..", least);
  if (most != TB_UNLIMITED)
    text_addf(out, "%d", most);
}

void add_wrap_names(text *out, unsigned wrap, const char *between) {
  const char *before = "";
  for (int axis = 0; axis < TB_AXES; axis++)
    if (wrap >> axis & 1) {
      text_addf(out, "%s%s", before, TB_AXIS_NAMES[axis]);
      before = between;
    }
}

bool is_own_label(const char *label) {
  for (size_t i = 0; label && tb_piece_name_at(i); i++)
    if (!strcmp(label, tb_piece_name_at(i)))
      return false;
  return label != NULL;
}

static json_object *to_json(const tb_instance *instance, bool is_question) {
  json_object *object = json_new_object();
  json_set(object, "problem", json_new_string(tb_problem_name(instance->problem)));
  form_of(instance)->set_json(object, instance, is_question);
  return object;
}

json_object *instance_to_json(const tb_instance *instance) {
  return to_json(instance, false);
}

const tb_instance *merged_instance(const tb_instance *instance, tb_instance *room) {
  const tb_instance *merged = tb_instance_merged(instance, room);
  must_allocate(merged != NULL);
  return merged;
}

json_object *question_to_json(const tb_instance *instance) {
  tb_instance room;
  json_object *question = to_json(merged_instance(instance, &room), true);
  tb_instance_free(&room);
  return question;
}
