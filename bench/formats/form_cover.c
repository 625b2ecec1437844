/* An exact cover is its DLX text, and a step is an option. People count options from 1. */
#include "formats/form.h"
#include "util/memory.h"

#include <stdlib.h>
#include <string.h>
#include <tilebench/exact_cover.h>

enum { MOST_SMALL_USES = 20000, BYTES_A_USE = 4 };

static instance_size measure(const tb_instance *instance) {
  const tb_exact_cover *cover = instance->exact_cover;
  int32_t names = cover->item_count + cover->first_use[cover->option_count];
  return (instance_size){.height = cover->option_count,
                         .width = cover->item_count,
                         .free_cells = cover->primary_count,
                         .most_steps = cover->option_count,
                         .bytes = (size_t)names * BYTES_A_USE,
                         .is_small = names <= MOST_SMALL_USES};
}

/* For free(). */
static char *dlx_text(const tb_instance *instance) {
  size_t length;
  char *written = tb_dlx_write(instance->exact_cover, &length);
  must_allocate(written != NULL);
  return written;
}

static void add_wire(text *out, const tb_instance *instance) {
  char *written = dlx_text(instance);
  wire_add_string(out, written);
  free(written);
}

static void take_wire(wire_reader *in, unsigned features, tb_instance *instance) {
  (void)features;
  const char *written = wire_take_string(in);
  must_allocate(tb_dlx_read(instance->problem, written, strlen(written), instance, NULL, NULL));
}

static void add_file(const tb_instance *instance, text *out) {
  char *written = dlx_text(instance);
  text_add(out, written);
  free(written);
}

static void set_json(json_object *object, const tb_instance *instance, bool is_question) {
  (void)is_question;
  char *written = dlx_text(instance);
  json_set(object, DLX_WORD, json_new_string(written));
  free(written);
}

static void add_option(const tb_exact_cover *cover, int32_t option, text *out) {
  for (int32_t i = cover->first_use[option]; i < cover->first_use[option + 1]; i++) {
    tb_use use = cover->uses[i];
    text_add(out, i > cover->first_use[option] ? " " : "");
    text_add(out, cover->item_names[use.item]);
    if (use.colour)
      text_addf(out, ":%s", cover->colour_names[use.colour - 1]);
  }
}

static void add_step(const tb_instance *instance, tb_placement step, text *out) {
  bool is_blank = step.piece < 0;
  int32_t option = is_blank ? step.row : step.piece;
  text_addf(out, "%soption %d: ", is_blank ? "leave out " : "", option + 1);
  add_option(instance->exact_cover, option, out);
}

static json_object *step_to_json(const tb_instance *instance, tb_placement step, tb_point origin) {
  (void)instance, (void)origin;
  return json_new_integer(step.piece + 1);
}

static bool step_from_json(const tb_instance *instance, const json_object *item, tb_placement *step,
                           fault *why) {
  int32_t number = json_object_is_type(item, json_type_int) ? json_object_get_int(item) : 0;
  if (number < 1 || number > instance->exact_cover->option_count)
    return FAIL(why, "no option number from 1 to %d", instance->exact_cover->option_count);
  *step = (tb_placement){.piece = number - 1};
  return true;
}

static json_object *label_to_json(const tb_instance *instance, tb_placement step) {
  text line = {0};
  add_option(instance->exact_cover, step.piece, &line);
  json_object *label = json_new_string(line.bytes);
  text_free(&line);
  return label;
}

const instance_form COVER_FORM = {.name = "cover",
                                  .solution_word = "solution",
                                  .suffix = "." DLX_WORD,
                                  .comment_mark = '|',
                                  .fills_a_file = true,
                                  .measure = measure,
                                  .add_wire = add_wire,
                                  .take_wire = take_wire,
                                  .add_file = add_file,
                                  .set_json = set_json,
                                  .add_step = add_step,
                                  .step_to_json = step_to_json,
                                  .step_from_json = step_from_json,
                                  .label_to_json = label_to_json};
