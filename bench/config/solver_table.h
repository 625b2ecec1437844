/* The lists under `strategies`. A label stands for one thing in the whole suite. */
#ifndef BENCH_CONFIG_SOLVER_TABLE_H
#define BENCH_CONFIG_SOLVER_TABLE_H

#include "config/suite.h"
#include "formats/yaml.h"
#include "util/name_map.h"

/* Indexes into suite.solvers, in an APPEND array. */
typedef struct {
  size_t *indexes, count;
} solver_list;

typedef struct definition definition;

/* Zeroed but for the suite, it is empty. */
typedef struct {
  suite *loaded;
  const char *wanted; /* see suite_load */
  name_map by_label;
  definition **definitions;
  size_t count, shared_count; /* the first are the suite's own, which an entry may name */
} solver_table;

/* Adds new solvers to the suite, and appends all of the list to `chosen`. */
bool read_solver_list(const yaml_node *list, solver_table *known, solver_list *chosen, fault *why);
/* The same for the four strategies of the ladder. A fault is put at `node`. */
bool default_solver_list(const yaml_node *node, solver_table *known, solver_list *chosen, fault *why);
void solver_table_free(solver_table *known);

#endif
