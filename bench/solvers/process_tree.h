/* What /proc says of a process and its descendants. One that has just gone counts as nothing. */
#ifndef BENCH_SOLVERS_PROCESS_TREE_H
#define BENCH_SOLVERS_PROCESS_TREE_H

#include "solvers/process.h"

typedef struct {
  pid_t *ids; /* an APPEND array */
  size_t count;
} pid_list;

void add_children(pid_t parent, pid_list *list);

/* As process_memory, of all below `root`. */
uint64_t measure_descendants(pid_t root, uint64_t known_bytes);

#endif
