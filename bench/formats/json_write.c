#include "formats/json.h"

#include "util/memory.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

static json_object *made(json_object *value) {
  must_allocate(value != NULL);
  return value;
}

json_object *json_new_object(void) {
  return made(json_object_new_object());
}

json_object *json_new_array(void) {
  return made(json_object_new_array());
}

json_object *json_new_string(const char *string) {
  if (!string)
    return NULL;
  if (!first_not_utf8(string))
    return made(json_object_new_string(string));
  text valid = {0};
  text_add_utf8(&valid, string);
  json_object *value = made(json_object_new_string(text_string(&valid)));
  text_free(&valid);
  return value;
}

json_object *json_new_strings(char *const *strings, size_t count) {
  json_object *array = json_new_array();
  for (size_t i = 0; i < count; i++)
    json_append(array, json_new_string(strings[i]));
  return array;
}

json_object *json_new_boolean(bool flag) {
  return made(json_object_new_boolean(flag));
}

json_object *json_new_integer(int64_t number) {
  return made(json_object_new_int64(number));
}

json_object *json_new_whole(uint64_t number) {
  return made(json_object_new_uint64(number));
}

json_object *json_new_decimal(const char *digits) {
  return made(json_object_new_double_s(strtod(digits, NULL), digits));
}

json_object *json_new_verbatim(char *json) {
  json_object *value = json_new_boolean(true); /* any value will do to hang the text on */
  json_object_set_serializer(value, json_object_userdata_to_json_string, json, json_object_free_userdata);
  return value;
}

json_object *json_new_seconds(uint64_t ns) {
  text digits = {0};
  text_add_seconds(&digits, ns);
  json_object *value = json_new_decimal(digits.bytes);
  text_free(&digits);
  return value;
}

json_object *json_new_problems(problem_set problems) {
  json_object *names = json_new_array();
  for (size_t i = 0; tb_problem_at(i); i++)
    if (problem_is_in((tb_problem)i, problems))
      json_append(names, json_new_string(tb_problem_at(i)->name));
  return names;
}

void json_set(json_object *object, const char *key, json_object *value) {
  must_allocate(json_object_object_add(object, key, value) == 0);
}

void json_append(json_object *array, json_object *value) {
  must_allocate(json_object_array_add(array, value) == 0);
}

static const char *written(json_object *value, int flags) {
  const char *string = json_object_to_json_string_ext(value, flags | JSON_C_TO_STRING_NOSLASHESCAPE);
  must_allocate(string != NULL);
  return string;
}

const char *json_on_one_line(json_object *value) {
  return written(value, JSON_C_TO_STRING_PLAIN);
}

const char *json_indented(json_object *value) {
  return written(value, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED);
}

typedef struct {
  size_t count;
  json_item_maker *make;
  void *context;
  bool has_triples;
} item_stream;

static void print(struct printbuf *out, const char *string) {
  must_allocate(printbuf_memappend(out, string, (int)strlen(string)) >= 0);
}

static int print_stream(json_object *array, struct printbuf *out, int level, int flags) {
  (void)level, (void)flags;
  const item_stream *items = json_object_get_userdata(array);
  print(out, "[");
  for (size_t i = 0; i < items->count; i++) {
    json_object *item = items->make(items->context, i);
    print(out, i ? "," : "");
    print(out, json_on_one_line(item));
    json_object_put(item);
  }
  print(out, "]");
  return 0;
}

static void free_stream(json_object *array, void *stream) {
  (void)array;
  item_stream *items = stream;
  free(items->context);
  free(items);
}

static json_object *new_stream(item_stream stream, json_object_to_json_string_fn *printer) {
  item_stream *items = NEW(item_stream, 1);
  *items = stream;
  json_object *array = json_new_array();
  json_object_set_serializer(array, printer, items, free_stream);
  return array;
}

json_object *json_new_streamed_array(size_t count, json_item_maker *make, void *context) {
  return new_stream((item_stream){.count = count, .make = make, .context = context}, print_stream);
}

static int print_cells(json_object *array, struct printbuf *out, int level, int flags) {
  (void)level, (void)flags;
  const item_stream *items = json_object_get_userdata(array);
  const cell_coordinates *cells = items->context;
  text list = {0}; /* printf would take most of a large answer's time */
  text_add_char(&list, '[');
  for (size_t i = 0; i < items->count; i++) {
    if (i > 0)
      text_add_char(&list, ',');
    for (int axis = 0; axis < 2 + items->has_triples; axis++) {
      text_add_char(&list, axis ? ',' : '[');
      if (cells[i][axis] < 0)
        text_add_char(&list, '-');
      text_add_number(&list, (uint64_t)llabs(cells[i][axis]));
    }
    text_add_char(&list, ']');
  }
  text_add_char(&list, ']');
  print(out, list.bytes);
  text_free(&list);
  return 0;
}

json_object *json_new_cells(cell_coordinates *cells, size_t count, bool has_triples) {
  return new_stream((item_stream){.count = count, .context = cells, .has_triples = has_triples}, print_cells);
}
