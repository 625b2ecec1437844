/* The keys that describe an instance, which mean the same in a suite's entry and in an instance file. */
#ifndef BENCH_CONFIG_INSTANCE_KEYS_H
#define BENCH_CONFIG_INSTANCE_KEYS_H

#include "config/board_keys.h"
#include "config/case_changes.h"
#include "config/keys.h"

/* clang-format off */
#define INSTANCE_KEYS {"board"}, {"free"}, {"pieces"}, {"figures"}, {"reflect"}, {"rotate"}, {"maximize"}, {"gaps"}, {"distinct"}, \
  {"lattice"}, {"wrap"}
/* clang-format on */

/* What pack can maximize. */
enum { GOAL_PIECES, GOAL_CELLS, GOAL_WORTH, GOALS };
extern const char *const GOAL_NAMES[GOALS];

/* These refuse a goal that is given, and would ignore the worths of the instance's pieces. */
bool check_goal(const char *goal, const tb_instance *instance, fault *why);
bool check_goal_key(const yaml_node *map, const tb_instance *instance, fault *why);
/* Each takes an instance that has its problem, and leaves it for the caller to free whatever happens. */

/* Refuses keys that belong to another problem, and changes what is given of the moves, the goal, `lattice`,
 * `wrap`, `gaps` and `distinct`. */
bool read_moves(const yaml_node *map, tb_instance *instance, fault *why);
/* Reads `free`, which may be absent. The characters live in the map. */
bool read_free_characters(const yaml_node *map, const char **characters, fault *why);
void set_distinct(tb_instance *instance, bool is_on, bool by_rotations);
/* Reads `pieces`, or takes the piece that the problem's judge has fixed. Figures have none. */
bool read_given_pieces(const yaml_node *map, tb_instance *instance, fault *why);
/* Reads all of the keys. A board given by its size gets no cells yet, so that it takes no room. `changes` may
 * be NULL; if they have pieces, the map needs none. */
bool read_instance(const yaml_node *map, case_changes *changes, tb_instance *instance, fault *why);

#endif
