/* json-c parses. It has no setting against its two silent losses, which are seen to here: it clamps an
 * integer to 64 bits, and of two members with one key it keeps the last. */
#include "formats/json.h"

#include "util/memory.h"
#include "util/name_map.h"
#include "util/text.h"

#include <errno.h>
#include <internal/text.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DEPTH = 64, ADDED_QUOTES = 2 };

static const char BLANKS[] = " \t\n\r\f\v";

typedef struct {
  const char *name, *source;
  fault *why;
} json_source;

static bool fail_at(const json_source *in, const char *place, const char *cause) {
  tb_error where;
  tb_text_locate(in->source, place, &where);
  return FAIL(in->why, "%s:%lld:%lld: %s", in->name, (long long)where.line, (long long)where.column, cause);
}

/* The end of the string or number that starts at `at`, or else of that one character. */
static const char *token_end(const char *at) {
  if (*at != '"' && *at != '\'')
    return at + GREATER(strspn(at, "0123456789+-.eE"), 1);
  const char *end = at + 1;
  while (*end && *end != *at)
    end += *end == '\\' && end[1] ? 2 : 1;
  return *end ? end + 1 : end;
}

static bool is_big_integer(const char *token) {
  const char *digits = token + (*token == '-');
  if (digits + strspn(digits, "0123456789") != token_end(token))
    return false;
  errno = 0;
  if (*token == '-')
    (void)strtoll(token, NULL, 10);
  else
    (void)strtoull(token, NULL, 10);
  return errno == ERANGE;
}

static text quote_big_integers(const char *source) {
  text quoted = {0};
  for (const char *at = source; *at; at = token_end(at)) {
    const char *quote = is_big_integer(at) ? "\"" : "";
    text_add(&quoted, quote);
    text_add_bytes(&quoted, at, (size_t)(token_end(at) - at));
    text_add(&quoted, quote);
  }
  return quoted;
}

/* The token of the source that an offset into its quoted form lies in. */
static const char *place_in_source(const char *at, size_t offset) {
  for (; *at; at = token_end(at)) {
    size_t length = (size_t)(token_end(at) - at) + (is_big_integer(at) ? ADDED_QUOTES : 0);
    if (offset < length)
      break;
    offset -= length;
  }
  return at;
}

static json_object *parse(const json_source *in) {
  text quoted = quote_big_integers(in->source);
  json_tokener *tokener = json_tokener_new_ex(MOST_DEPTH);
  must_allocate(tokener != NULL && quoted.length < INT_MAX);
  json_object *value = json_tokener_parse_ex(tokener, text_string(&quoted), (int)quoted.length + 1);
  enum json_tokener_error error = json_tokener_get_error(tokener);
  const char *end = place_in_source(in->source, json_tokener_get_parse_end(tokener));
  json_tokener_free(tokener);
  text_free(&quoted);

  fault cause;
  if (error != json_tokener_success)
    fault_set(&cause, "not valid JSON: %s", json_tokener_error_desc(error));
  else if (!json_object_is_type(value, json_type_object))
    fault_set(&cause, "not a JSON object");
  else if (end[strspn(end, BLANKS)])
    fault_set(&cause, "more follows the JSON object");
  else
    return value;
  json_object_put(value);
  fail_at(in, end, cause.message);
  return NULL;
}

static bool note_key(const json_source *in, const char *token, name_map *seen) {
  char *spelling = copy_prefix(token, (size_t)(token_end(token) - token));
  json_object *name = json_tokener_parse(spelling);
  must_allocate(name != NULL);
  bool is_new = name_map_put(seen, json_object_get_string(name), token) == NULL;
  fault cause;
  fault_set(&cause, "the key %.60s is given twice in one object", spelling);
  json_object_put(name);
  free(spelling);
  return is_new || fail_at(in, token, cause.message);
}

/* For a source that has parsed. Comments are refused, since a quote in one would hide the tokens after it. */
static bool check_keys(const json_source *in) {
  name_map seen[MOST_DEPTH + 1] = {0};
  int depth = 0;
  const char *last_string = in->source;
  bool ok = true;
  for (const char *at = in->source; ok && *at; at = token_end(at)) {
    if (*at == '"' || *at == '\'')
      last_string = at;
    else if (*at == ':')
      ok = note_key(in, last_string, &seen[depth]);
    else if (*at == '{')
      depth++;
    else if (*at == '}')
      name_map_free(&seen[depth--]);
    else if (*at == '/')
      ok = fail_at(in, at, "not valid JSON: a comment");
  }
  for (; depth > 0; depth--)
    name_map_free(&seen[depth]);
  return ok;
}

json_object *json_read(const char *name, const void *bytes, size_t size, fault *why) {
  tb_error error;
  size_t length;
  char *source = tb_text_decode(bytes, size, &length, &error);
  if (!source) {
    fault_set_in_file(why, name, &error);
    return NULL;
  }
  json_source in = {.name = name, .source = source, .why = why};
  json_object *object = parse(&in);
  if (object && !check_keys(&in)) {
    json_object_put(object);
    object = NULL;
  }
  free(source);
  return object;
}

json_object *json_member(const json_object *object, const char *key) {
  json_object *value = NULL;
  json_object_object_get_ex(object, key, &value);
  return value;
}

size_t json_length(const json_object *array) {
  return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

json_object *json_item(const json_object *array, size_t index) {
  return index < json_length(array) ? json_object_array_get_idx(array, index) : NULL;
}

const char *json_text(json_object *value) {
  return value ? json_object_get_string(value) : "";
}
