#include "config/instance_file.h"
#include "formats/form.h"
#include "formats/instance_write.h"
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void report_finding(const char *file, int line, const char *broken, const char *detail) {
  fprintf(stderr, "%s:%d: this does not hold: %s\n%s\n", file, line, broken, detail);
  abort();
}

bool is_decimal(const char *digits) {
  return *digits && !digits[strspn(digits, "0123456789")] && (*digits != '0' || !digits[1]);
}

bool digits_exceed(const char *one, const char *other) {
  if (!one || !other || !*one || !*other)
    return false;
  return strlen(one) == strlen(other) ? strcmp(one, other) > 0 : strlen(one) > strlen(other);
}

bool same_string(const char *one, const char *other) {
  return one && other ? !strcmp(one, other) : one == other;
}

bool same_text(const text *one, const text *other) {
  return one->length == other->length && !memcmp(text_string(one), text_string(other), one->length);
}

static bool same_grid(const tb_grid *one, const tb_grid *other) {
  size_t cells = (size_t)one->height * one->width;
  return one->height == other->height && one->width == other->width &&
         tb_grid_layers(one) == tb_grid_layers(other) &&
         (cells == 0 || !memcmp(one->cells, other->cells, cells));
}

bool same_instance(const tb_instance *one, const tb_instance *other) {
  bool same = one->problem == other->problem && one->lattice == other->lattice && one->wrap == other->wrap &&
              same_grid(&one->optional, &other->optional) && one->reflect == other->reflect &&
              one->no_rotate == other->no_rotate && one->maximize_cells == other->maximize_cells &&
              tb_instance_features(one) == tb_instance_features(other) &&
              one->piece_count == other->piece_count && same_grid(&one->board, &other->board) &&
              same_grid(&one->figures[0], &other->figures[0]) &&
              same_grid(&one->figures[1], &other->figures[1]);
  for (int32_t i = 0; same && i < one->piece_count; i++)
    same = one->pieces[i].copies == other->pieces[i].copies &&
           tb_piece_least(one, i) == tb_piece_least(other, i) &&
           tb_piece_worth(one, i) == tb_piece_worth(other, i) &&
           same_grid(&one->pieces[i].shape, &other->pieces[i].shape);
  return same;
}

static void require_reads_as(text *written, const tb_instance *instance) {
  tb_cases read;
  fault why;
  REQUIRE_OK(instance_bytes_read("written", written, instance->problem, NULL, &read, &why), why);
  REQUIRE(read.count == 1 && same_instance(read.instances, instance));
  tb_cases_free(&read);
  text_free(written);
}

void require_sound_instance(const tb_instance *instance) {
  tb_error error;
  REQUIRE_OK(tb_instance_check(instance, NULL, &error), error);
  text yaml = {0}, json = {0};
  form_of(instance)->add_file(instance, &yaml);
  require_reads_as(&yaml, instance);
  if (instance->problem != TB_FRAME && instance->board.height * instance->board.width == 0)
    return; /* the reader takes an empty row, or none, for a slip */
  json_object *object = instance_to_json(instance);
  text_add(&json, json_on_one_line(object));
  json_object_put(object);
  require_reads_as(&json, instance);
}
