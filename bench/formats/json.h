/* JSON, by json-c. NULL is its null. Running out of memory ends the program, as anywhere in the harness. */
#ifndef BENCH_FORMATS_JSON_H
#define BENCH_FORMATS_JSON_H

#include "util/problems.h"

#include <json-c/json.h>
#include <tilebench/model.h>

/* Parses the one object in `bytes`, which faults call `name`; NULL on failure. An integer past 64 bits, which
 * json-c would clamp, becomes a string of its digits. Thread-safe. */
json_object *json_read(const char *name, const void *bytes, size_t size, fault *why);
/* NULL if it is absent or null, or `object` is no object. */
json_object *json_member(const json_object *object, const char *key);
/* Likewise for stored values, which may have been edited: 0 or NULL if `array` is none, or is too short. */
size_t json_length(const json_object *array);
json_object *json_item(const json_object *array, size_t index);
/* Any value as text; "" for null. */
const char *json_text(json_object *value);

/* Each makes a value, for json_object_put or to hand over to json_set or json_append. */
json_object *json_new_object(void);
json_object *json_new_array(void);
json_object *json_new_string(const char *string); /* null for NULL */
json_object *json_new_strings(char *const *strings, size_t count);
json_object *json_new_boolean(bool flag);
json_object *json_new_integer(int64_t number);
json_object *json_new_whole(uint64_t number);
json_object *json_new_decimal(const char *digits); /* written just as given */
json_object *json_new_verbatim(char *json); /* only to be written; it takes over this block for free() */
json_object *json_new_seconds(uint64_t ns);
json_object *json_new_problems(problem_set problems); /* their names */

/* An array whose items are made one at a time while it is written, for one too long to hold as objects. It
 * takes over `context`, a block for free(). */
typedef json_object *json_item_maker(const void *context, size_t index);
json_object *json_new_streamed_array(size_t count, json_item_maker *make, void *context);

typedef int32_t cell_coordinates[3];
/* A list of pairs or triples, which takes over `cells`, a block for free(). It makes no object for each, as a
 * witness has up to millions, and tidying up after those would fall into the next case's time. */
json_object *json_new_cells(cell_coordinates *cells, size_t count, bool has_triples);

void json_set(json_object *object, const char *key, json_object *value);
void json_append(json_object *array, json_object *value);

/* The text, without a final line end, lives in the value. */
const char *json_on_one_line(json_object *value);
const char *json_indented(json_object *value);

#endif
