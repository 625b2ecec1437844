/* A short cut for plain JSON, as programs write it. libyaml takes longer over a small instance than solving
 * does, and seconds over a million cells. */
#ifndef BENCH_FORMATS_YAML_QUICK_H
#define BENCH_FORMATS_YAML_QUICK_H

#include "formats/yaml.h"

/* Gives a tree that has only its source the nodes that libyaml would. At anything unusual, such as an escape
 * or a mistake, it returns false and leaves the tree as it was. */
bool yaml_read_quickly(yaml_tree *tree, size_t length);

#endif
