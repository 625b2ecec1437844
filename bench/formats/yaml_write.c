#include "formats/yaml_write.h"

#include "util/memory.h"

#include <yaml.h>

enum { UNLIMITED_WIDTH = -1 };

static int add_scalar(yaml_document_t *document, const char *value, yaml_scalar_style_t style) {
  return yaml_document_add_scalar(document, NULL, (const yaml_char_t *)value, -1, style);
}

static int add_value(yaml_document_t *document, json_object *value);

static int add_list(yaml_document_t *document, json_object *array) {
  bool holds_maps = json_object_is_type(json_item(array, 0), json_type_object);
  int list = yaml_document_add_sequence(document, NULL,
                                        holds_maps ? YAML_BLOCK_SEQUENCE_STYLE : YAML_FLOW_SEQUENCE_STYLE);
  must_allocate(list);
  for (size_t i = 0; i < json_length(array); i++) {
    int item = add_value(document, json_item(array, i));
    must_allocate(item && yaml_document_append_sequence_item(document, list, item));
  }
  return list;
}

static int add_map(yaml_document_t *document, json_object *object) {
  int map = yaml_document_add_mapping(document, NULL, YAML_BLOCK_MAPPING_STYLE);
  must_allocate(map);
  json_object_iter member;
  json_object_object_foreachC(object, member) {
    int name = add_scalar(document, member.key, YAML_PLAIN_SCALAR_STYLE);
    int value = add_value(document, member.val);
    must_allocate(name && value && yaml_document_append_mapping_pair(document, map, name, value));
  }
  return map;
}

/* Returns the id of the new node, or 0 if memory ran out. */
static int add_value(yaml_document_t *document, json_object *value) {
  switch (json_object_get_type(value)) {
  case json_type_array:
    return add_list(document, value);
  case json_type_object:
    return add_map(document, value);
  case json_type_string:
    return add_scalar(document, json_object_get_string(value), YAML_DOUBLE_QUOTED_SCALAR_STYLE);
  default:
    return add_scalar(document, json_on_one_line(value), YAML_PLAIN_SCALAR_STYLE);
  }
}

static int take_output(void *out, unsigned char *bytes, size_t size) {
  text_add_bytes(out, bytes, size);
  return true;
}

void yaml_add_document(json_object *root, text *out) {
  yaml_document_t document;
  yaml_emitter_t emitter;
  must_allocate(yaml_document_initialize(&document, NULL, NULL, NULL, true, true));
  must_allocate(add_value(&document, root));
  must_allocate(yaml_emitter_initialize(&emitter));
  yaml_emitter_set_output(&emitter, take_output, out);
  yaml_emitter_set_unicode(&emitter, true);
  yaml_emitter_set_width(&emitter, UNLIMITED_WIDTH);
  must_allocate(yaml_emitter_dump(&emitter, &document)); /* which frees the document */
  yaml_emitter_delete(&emitter);
}
