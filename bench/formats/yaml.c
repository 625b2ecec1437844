/* Builds the tree from libyaml's events, since its own loader has no limits and keeps duplicate keys. */
#include "formats/yaml.h"

#include "formats/yaml_hints.h"
#include "formats/yaml_mask.h"
#include "formats/yaml_quick.h"
#include "util/memory.h"
#include "util/name_map.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>
#include <tilebench/text.h>
#include <yaml.h>

enum { NODE_WEIGHT = 64, MOST_ALIASED_WEIGHT = 64 << 20 };

typedef struct {
  yaml_tree *tree;
  char *masked; /* what the parser reads, if that is not the source */
  yaml_parser_t parser;
  yaml_event_t event;
  const char *start, *end; /* of the event */
  const char *lost_row;    /* between it and the one before */
  yaml_node *last_scalar;  /* if that one was a scalar */
  const char *cursor;      /* the character with the index below, since libyaml does not count bytes */
  size_t cursor_index;
  name_map anchors;
  size_t aliased_weight;
  fault *why;
} builder;

#define FAIL_AT_EVENT(in, ...) (yaml_fault((in)->why, (in)->tree, (in)->start, __VA_ARGS__), false)

static const char *place_of(builder *in, yaml_mark_t mark) {
  for (; in->cursor_index > mark.index; in->cursor_index--)
    do
      in->cursor--;
    while (continues_character(*in->cursor));
  for (; in->cursor_index < mark.index && *in->cursor; in->cursor_index++)
    do
      in->cursor++;
    while (continues_character(*in->cursor));
  return in->cursor;
}

static bool fail_to_parse(builder *in) {
  const yaml_parser_t *parser = &in->parser;
  must_allocate(parser->error != YAML_MEMORY_ERROR);
  if (parser->error == YAML_READER_ERROR) {
    in->start = in->tree->source + parser->problem_offset;
    return FAIL_AT_EVENT(in, "%s", parser->problem);
  }
  syntax_error found = {.problem = parser->problem,
                        .place = place_of(in, parser->problem_mark),
                        .last_start = in->start,
                        .last_end = in->end};
  found.opened = parser->context ? place_of(in, parser->context_mark) : found.place;
  fault_syntax(in->why, in->tree, found);
  return false;
}

static bool has_blank_line(const char *from, const char *to) {
  for (; from < to; from++)
    if (*from == '\n' && from[1 + strspn(from + 1, " \t")] == '\n')
      return true;
  return false;
}

static bool next_event(builder *in) {
  yaml_event_delete(&in->event);
  if (!yaml_parser_parse(&in->parser, &in->event))
    return fail_to_parse(in);
  const char *gap = in->end;
  in->start = place_of(in, in->event.start_mark);
  in->end = GREATER(place_of(in, in->event.end_mark), gap);
  in->lost_row = find_lost_row(gap, in->start);
  yaml_node *before = in->last_scalar;
  if (before && in->lost_row && !before->lost_row) {
    const char *text_end = before->end;
    while (text_end > before->start && strchr(" \t\n", text_end[-1]))
      text_end--;
    before->lost_row = has_blank_line(text_end, in->lost_row) ? NULL : in->lost_row;
  }
  in->last_scalar = NULL;
  return true;
}

static bool is_null(const char *word) {
  return !*word || !strcmp(word, "~") || !strcmp(word, "null") || !strcmp(word, "Null") ||
         !strcmp(word, "NULL");
}

static bool read_scalar(builder *in, yaml_node *node) {
  const char *value = (const char *)in->event.data.scalar.value;
  size_t length = in->event.data.scalar.length;
  if (strlen(value) != length)
    return FAIL_AT_EVENT(in, "this text holds a NUL character");
  yaml_scalar_style_t style = in->event.data.scalar.style;
  bool is_block = style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE;
  node->style = is_block ? STYLE_BLOCK : style == YAML_PLAIN_SCALAR_STYLE ? STYLE_PLAIN : STYLE_QUOTED;
  node->kind = node->style == STYLE_PLAIN && is_null(value) ? NODE_NULL : NODE_TEXT;
  node->text = copy_prefix(value, length);
  const char *content = is_block ? LESSER(strchrnul(node->start, '\n'), node->end) : node->start;
  if (in->masked)
    yaml_unmask(node->text, content, in->masked + (content - in->tree->source), (size_t)(node->end - content),
                style == YAML_DOUBLE_QUOTED_SCALAR_STYLE);
  node->weight += (uint32_t)LESSER(length, MOST_ALIASED_WEIGHT);
  node->lost_row = is_block ? find_lost_row(node->start, strchrnul(node->start, '\n')) : in->lost_row;
  in->last_scalar = node;
  return true;
}

static void adopt(yaml_node *parent, yaml_node *key, yaml_node *item) {
  if (key) {
    parent->keys = grow_by_one(parent->keys, parent->count, sizeof(yaml_node *));
    parent->keys[parent->count] = key;
  }
  *APPEND(parent->items, parent->count) = item;
  size_t weight = (size_t)parent->weight + item->weight + (key ? key->weight : 0);
  parent->weight = (uint32_t)LESSER(weight, 2 * MOST_ALIASED_WEIGHT);
  parent->height = GREATER(parent->height, item->height + 1);
}

/* Keys that the map has already win, and so do those of an earlier map in a list. */
static bool merge(yaml_node *map, name_map *seen, const yaml_node *source, fault *why) {
  for (size_t i = 0; i < (source->kind == NODE_LIST ? source->count : 1); i++) {
    const yaml_node *other = source->kind == NODE_LIST ? source->items[i] : source;
    if (other->kind != NODE_MAP)
      return FAIL_AT(why, other, "'<<' merges a map, or a list of maps");
    for (size_t k = 0; k < other->count; k++)
      if (!name_map_put(seen, other->keys[k]->text, other))
        adopt(map, other->keys[k], other->items[k]);
  }
  return true;
}

static bool read_node(builder *in, int depth, yaml_node **read);

static bool read_key(builder *in, int depth, name_map *seen, yaml_node **key) {
  if (!read_node(in, depth, key))
    return false;
  if (!(*key)->text)
    return FAIL_AT(in->why, *key, "a key must be a name, not a list or map");
  const yaml_node *first = name_map_put(seen, (*key)->text, *key);
  return !first || FAIL_AT_EVENT(in, "the key '%.60s' is given twice in one map", first->text);
}

static bool read_collection(builder *in, int depth, yaml_node *node) {
  name_map seen = {0};
  const yaml_node *merged = NULL;
  bool ok = next_event(in);
  for (; ok; ok = next_event(in)) {
    if (node->style == STYLE_FLOW && !node->lost_row)
      node->lost_row = in->lost_row;
    if (in->event.type == YAML_SEQUENCE_END_EVENT || in->event.type == YAML_MAPPING_END_EVENT)
      break;
    yaml_node *key = NULL, *item = NULL;
    ok = (node->kind == NODE_LIST || (read_key(in, depth, &seen, &key) && next_event(in))) &&
         read_node(in, depth, &item);
    if (!ok)
      break;
    if (key && key->style == STYLE_PLAIN && !strcmp(key->text, "<<"))
      merged = item;
    else
      adopt(node, key, item);
  }
  ok = ok && (!merged || merge(node, &seen, merged, in->why));
  name_map_free(&seen);
  node->end = in->end;
  return ok;
}

static bool read_alias(builder *in, int depth, yaml_node **read) {
  const char *name = (const char *)in->event.data.alias.anchor;
  yaml_node *node = *read = (yaml_node *)name_map_get(&in->anchors, name);
  if (!node)
    return FAIL_AT_EVENT(in, "no anchor '&%.60s' comes before this alias; quote text that starts with '*'",
                         name);
  if (!node->end)
    return FAIL_AT_EVENT(in, "the alias '*%.60s' is inside what it stands for", name);
  if (depth + node->height > YAML_MOST_DEPTH)
    return FAIL_AT_EVENT(in, "nesting is past the limit of %d levels", YAML_MOST_DEPTH);
  node->is_aliased = true;
  in->aliased_weight += node->weight;
  return in->aliased_weight <= MOST_ALIASED_WEIGHT ||
         FAIL_AT_EVENT(in, "aliases multiply past the limit of %d values or %d MiB",
                       MOST_ALIASED_WEIGHT / NODE_WEIGHT, MOST_ALIASED_WEIGHT >> 20);
}

/* An event starts at its anchor or tag, but a node at its content. */
static const char *skip_properties(const char *at, const char *end) {
  while (at < end && (*at == '&' || *at == '!')) {
    at += strcspn(at, " \t\n");
    at += strspn(at, " \t\n");
  }
  return LESSER(at, end);
}

static bool read_node(builder *in, int depth, yaml_node **read) {
  const yaml_event_t *event = &in->event;
  if (event->type == YAML_ALIAS_EVENT)
    return read_alias(in, depth, read);
  if (in->tree->node_count == YAML_MOST_NODES)
    return FAIL_AT_EVENT(in, "the file is past the limit of %d values", YAML_MOST_NODES);
  yaml_node *node = *read = *APPEND(in->tree->nodes, in->tree->node_count) = NEW(yaml_node, 1);
  *node = (yaml_node){.tree = in->tree, .start = skip_properties(in->start, in->end), .weight = NODE_WEIGHT};
  /* The three kinds of event begin alike, with their anchor and tag. */
  const char *anchor = (const char *)event->data.scalar.anchor, *tag = (const char *)event->data.scalar.tag;
  if (tag && strncmp(tag, "tag:yaml.org,2002:", strlen("tag:yaml.org,2002:")) != 0)
    return FAIL_AT_EVENT(in, "tags such as '%.60s' mean nothing here; quote text that starts with '!'", tag);
  if (anchor)
    name_map_put(&in->anchors, anchor, node);
  if (event->type == YAML_SCALAR_EVENT) {
    node->end = in->end;
    return read_scalar(in, node);
  }
  if (depth == YAML_MOST_DEPTH)
    return FAIL_AT_EVENT(in, "nesting is past the limit of %d levels", YAML_MOST_DEPTH);
  node->kind = event->type == YAML_SEQUENCE_START_EVENT ? NODE_LIST : NODE_MAP;
  bool is_flow = node->kind == NODE_LIST ? event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE
                                         : event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
  node->style = is_flow ? STYLE_FLOW : STYLE_BLOCK;
  return read_collection(in, depth + 1, node);
}

static bool read_stream(builder *in) {
  while (next_event(in)) {
    if (in->event.type == YAML_STREAM_END_EVENT) {
      in->start = in->tree->source;
      return in->tree->root || FAIL_AT_EVENT(in, "the file is empty");
    }
    if (in->event.type != YAML_DOCUMENT_START_EVENT)
      continue;
    const char *document = in->start;
    yaml_node *root;
    if (!next_event(in) || !read_node(in, 0, &root))
      return false;
    if (root->kind == NODE_NULL)
      continue;
    in->start = document;
    if (in->tree->root)
      return FAIL_AT_EVENT(in, "a second document starts here, but a file holds one");
    in->tree->root = root;
  }
  return false;
}

yaml_tree *yaml_parse(const char *name, const void *bytes, size_t size, fault *why) {
  tb_error error;
  size_t length;
  char *source = tb_text_decode(bytes, size, &length, &error);
  if (!source) {
    fault_set_in_file(why, name, &error);
    return NULL;
  }
  yaml_tree *tree = NEW(yaml_tree, 1);
  *tree = (yaml_tree){.name = copy_string(name), .source = source};
  if (yaml_read_quickly(tree, length))
    return tree;
  builder in = {.tree = tree,
                .masked = yaml_mask(source),
                .start = source,
                .end = source,
                .cursor = source,
                .why = why};
  must_allocate(yaml_parser_initialize(&in.parser));
  yaml_parser_set_encoding(&in.parser, YAML_UTF8_ENCODING);
  yaml_parser_set_input_string(&in.parser, (const unsigned char *)(in.masked ? in.masked : source), length);
  bool ok = read_stream(&in);
  yaml_event_delete(&in.event);
  yaml_parser_delete(&in.parser);
  name_map_free(&in.anchors);
  free(in.masked);
  if (!ok)
    yaml_tree_free(tree);
  return ok ? tree : NULL;
}
