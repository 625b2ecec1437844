#include "formats/yaml_quick.h"

#include "util/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
  MOST_KEYS = 64,    /* each is compared with those before it */
  LONGEST_KEY = 256, /* YAML has a limit too */
  HUGE_PAGE = 2 << 20,
};

typedef struct {
  const yaml_tree *tree;
  const char *at;
  /* These lie in one block. */
  yaml_node *unused_nodes;
  yaml_node **unused_links; /* for `items` and `keys` */
  yaml_node **waiting;      /* the top of a stack, with the members of the lists and maps that are open */
  char *texts;              /* a copy of the source, with a NUL after each scalar */
} json_scanner;

static void skip_blanks(json_scanner *in) {
  while (*in->at == ' ' || *in->at == '\n')
    in->at++;
}

static bool take(json_scanner *in, char mark) {
  skip_blanks(in);
  if (*in->at != mark)
    return false;
  in->at++;
  return true;
}

static char *text_between(const json_scanner *in, const char *start, const char *end) {
  in->texts[end - in->tree->source] = '\0';
  return in->texts + (start - in->tree->source);
}

static bool read_string(json_scanner *in, yaml_node *node) {
  const char *start = in->at;
  while (*in->at >= ' ' && *in->at <= '~' && *in->at != '"' && *in->at != '\\')
    in->at++;
  if (*in->at != '"')
    return false;
  node->kind = NODE_TEXT;
  node->style = STYLE_QUOTED;
  node->text = text_between(in, start, in->at);
  in->at++;
  return true;
}

static bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

/* A whole number, true, false or null. */
static bool read_word(json_scanner *in, yaml_node *node) {
  in->at += *in->at == '-';
  const char *first = in->at;
  while (is_digit(*in->at) || (*in->at >= 'a' && *in->at <= 'z'))
    in->at++;
  if (in->at == first)
    return false;
  node->style = STYLE_PLAIN;
  node->text = text_between(in, node->start, in->at);
  node->kind = !is_digit(*first) && !strcmp(node->text, "null") ? NODE_NULL : NODE_TEXT;
  return true;
}

static bool read_value(json_scanner *in, int depth);

/* `members` has the map's keys and values so far, by turns. */
static bool read_key(json_scanner *in, int depth, yaml_node *const *members, size_t count) {
  if (count == MOST_KEYS || !read_value(in, depth))
    return false;
  const yaml_node *key = members[2 * count];
  if (key->style != STYLE_QUOTED || key->end - key->start > LONGEST_KEY || *in->at != ':')
    return false;
  in->at++;
  for (size_t i = 0; i < count; i++)
    if (!strcmp(members[2 * i]->text, key->text))
      return false;
  return true;
}

/* Copies every `step`th member. */
static yaml_node **link_members(json_scanner *in, yaml_node *const *members, size_t count, size_t step) {
  yaml_node **links = in->unused_links;
  for (size_t i = 0; i < count; i++)
    links[i] = members[i * step];
  in->unused_links += count;
  return links;
}

static bool read_collection(json_scanner *in, int depth, node_kind kind, yaml_node *node) {
  if (depth > YAML_MOST_DEPTH)
    return false;
  yaml_node **members = in->waiting;
  node->kind = kind;
  node->style = STYLE_FLOW;
  while (!take(in, kind == NODE_MAP ? '}' : ']')) {
    if (node->count > 0 && !take(in, ','))
      return false;
    if (kind == NODE_MAP && !read_key(in, depth, members, node->count))
      return false;
    if (!read_value(in, depth))
      return false;
    node->count++;
  }
  if (kind == NODE_MAP) {
    node->keys = link_members(in, members, node->count, 2);
    node->items = link_members(in, members + 1, node->count, 2);
  } else {
    node->items = link_members(in, members, node->count, 1);
  }
  in->waiting = members;
  return true;
}

/* Leaves it on the stack. */
static bool read_value(json_scanner *in, int depth) {
  skip_blanks(in);
  yaml_node *node = *in->waiting++ = in->unused_nodes++;
  *node = (yaml_node){.tree = in->tree, .start = in->at};
  bool ok = take(in, '"')   ? read_string(in, node)
            : take(in, '[') ? read_collection(in, depth + 1, NODE_LIST, node)
            : take(in, '{') ? read_collection(in, depth + 1, NODE_MAP, node)
                            : read_word(in, node);
  node->end = in->at;
  return ok;
}

/* Every value but the root follows a mark of its own. */
static size_t most_values(const char *source, size_t length) {
  size_t count = 1;
  for (size_t i = 0; i < length; i++)
    count += source[i] == ',' || source[i] == ':' || source[i] == '[' || source[i] == '{';
  return count;
}

/* Small pages would cost more in faults than the reading does. */
static void *allocate_block(size_t bytes) {
  char *block = reallocate(NULL, bytes, 1);
  if (bytes > 2 * HUGE_PAGE)
    madvise(block + -(uintptr_t)block % HUGE_PAGE, bytes - HUGE_PAGE, MADV_HUGEPAGE);
  return block;
}

bool yaml_read_quickly(yaml_tree *tree, size_t length) {
  if (tree->source[0] != '{')
    return false;
  size_t most = most_values(tree->source, length);
  if (most > YAML_MOST_NODES)
    return false;
  yaml_node *block = allocate_block(most * (sizeof(yaml_node) + 2 * sizeof(yaml_node *)) + length + 1);
  json_scanner in = {.tree = tree, .at = tree->source, .unused_nodes = block};
  in.unused_links = (yaml_node **)(block + most);
  in.waiting = in.unused_links + most;
  in.texts = memcpy(in.waiting + most, tree->source, length + 1);
  if (!read_value(&in, 0) || !take(&in, '\0')) {
    free(block);
    return false;
  }
  tree->root = tree->block = block;
  return true;
}
