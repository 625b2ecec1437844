/* What can be asked of a tree once it is built. */
#include "formats/yaml.h"

#include <internal/text.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void yaml_tree_free(yaml_tree *tree) {
  if (!tree)
    return;
  for (size_t i = 0; i < tree->node_count; i++) {
    free(tree->nodes[i]->text);
    free(tree->nodes[i]->items);
    free(tree->nodes[i]->keys);
    free(tree->nodes[i]);
  }
  free(tree->nodes);
  free(tree->block);
  free(tree->name);
  free(tree->source);
  free(tree);
}

const yaml_node *yaml_find(const yaml_node *map, const char *key) {
  for (size_t i = 0; map->kind == NODE_MAP && i < map->count; i++)
    if (!strcmp(map->keys[i]->text, key))
      return map->items[i];
  return NULL;
}

void yaml_fault(fault *why, const yaml_tree *tree, const char *place, const char *format, ...) {
  fault cause;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause.message, sizeof cause.message, format, arguments);
  va_end(arguments);
  tb_error where;
  tb_text_locate(tree->source, place, &where);
  fault_set(why, "%s:%lld:%lld: %s", tree->name, (long long)where.line, (long long)where.column,
            cause.message);
}
