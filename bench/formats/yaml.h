/* YAML as a tree in which every node knows its place. Aliases and merge keys are resolved. */
#ifndef BENCH_FORMATS_YAML_H
#define BENCH_FORMATS_YAML_H

#include "util/fault.h"

enum { YAML_MOST_DEPTH = 64, YAML_MOST_NODES = 10000000 };

typedef enum { NODE_NULL, NODE_TEXT, NODE_LIST, NODE_MAP } node_kind;
typedef enum { STYLE_PLAIN, STYLE_QUOTED, STYLE_BLOCK, STYLE_FLOW } node_style;

typedef struct yaml_tree yaml_tree;

typedef struct yaml_node {
  node_kind kind;
  node_style style;
  char *text;                       /* of a scalar, numbers included; NULL for a list or map */
  struct yaml_node **items, **keys; /* a list's items, or a map's values and their keys */
  size_t count;
  const yaml_tree *tree;
  const char *start, *end; /* in the tree's source */
  const char *lost_row;    /* a comment in or beside it that looks like a row of a grid, or NULL */
  uint32_t weight;         /* roughly its bytes, with aliases written out */
  uint8_t height;
  bool is_aliased;
} yaml_node;

struct yaml_tree {
  char *name, *source;
  const yaml_node *root;
  yaml_node **nodes; /* each a block of its own */
  size_t node_count;
  yaml_node *block; /* or one that holds them all */
};

/* Parses the one document in `bytes`, which faults call `name`. Returns NULL on failure. Thread-safe. */
yaml_tree *yaml_parse(const char *name, const void *bytes, size_t size, fault *why);
void yaml_tree_free(yaml_tree *tree);

/* The value of a key, or NULL if it is absent or `map` is no map. */
const yaml_node *yaml_find(const yaml_node *map, const char *key);

/* Gives "NAME:LINE:COLUMN: MESSAGE". The arguments may include the old message. */
void yaml_fault(fault *why, const yaml_tree *tree, const char *place, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* These give false. BLAME puts the place of a node before a fault that is already set. */
#define FAIL_AT(why, node, ...) (yaml_fault(why, (node)->tree, (node)->start, __VA_ARGS__), false)
#define BLAME(why, node) FAIL_AT(why, node, "%s", (why)->message)

#endif
