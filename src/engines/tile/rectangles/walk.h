/* A depth-first search over skylines, which remembers those that failed. Its rules say what it branches on.
 */
#ifndef TB_ENGINES_TILE_RECTANGLES_WALK_H
#define TB_ENGINES_TILE_RECTANGLES_WALK_H

#include "engines/engine.h"
#include "engines/tile/rectangles/bag.h"
#include "engines/tile/rectangles/skyline.h"
#include "runtime/table.h"

/* One way in which a kind can lie. */
typedef struct {
  int32_t kind, width, height;
  int32_t x; /* for rules that fix it */
} rect_shape;

/* A position, and the move that is being tried there. */
typedef struct {
  rect_skyline skyline;
  rect_valley valley;
  int32_t shape;  /* -1 before the first move, and `shape_count` to flood the valley */
  int32_t offset; /* of the piece from the left wall */
  uint64_t choices[2 * RECT_MOST_KINDS / 64 + 1]; /* the shapes to try, for rules that list them at once */
  int32_t least_width;                            /* of those */
  uint64_t first_node;
  bool is_partial; /* it has fewer moves than its skyline and stock allow, so its failure says nothing */
} rect_step;

/* A kind, as the rows or else the columns see it. */
typedef struct {
  int32_t kind, area;
  int32_t shorter, longer; /* the lengths that its slices can have */
  int32_t remnant; /* the most cells that are left over when its slices are cut into the bag's units */
} rect_slices;

/* So many rows or columns of open cells, all of one length. */
typedef struct {
  int32_t length, count;
} rect_strips;

typedef struct rect_walk rect_walk;

typedef struct {
  /* Picks the valley of a new position. False if the position is dead. */
  bool (*open)(rect_walk *walk, rect_step *step);
  /* Goes on to the next piece to try, or returns false. Flooding comes after the last. */
  bool (*next_piece)(const rect_walk *walk, rect_step *step);
  /* Optional. Whether flooding the valley is needless. */
  bool (*skips_flood)(const rect_walk *walk, const rect_step *step);
  bool sorts_columns;
} rect_rules;

struct rect_walk {
  tb_task *task;
  const rect_bag *bag;
  const rect_rules *rules;
  rect_shape shapes[2 * RECT_MOST_KINDS]; /* by kind */
  int32_t shape_count;
  rect_slices slices[RECT_AXES][RECT_MOST_KINDS]; /* the shortest first */
  bool is_short;                                  /* as in sums.h */

  int32_t kind_count;            /* it packs only so many of the bag's kinds */
  int32_t left[RECT_MOST_KINDS]; /* copies */
  int32_t owed;                  /* the cells of those that must still be laid */
  int32_t piece_room;            /* the cells that pieces must still cover */

  rect_step *steps;
  int32_t depth; /* of the current position; -1 at the end */
  rect_ledge *ledges;
  rect_strips *strips; /* scratch space */

  tb_table failures; /* without slots if the stock has no number */
  uint64_t stock, place_values[RECT_MOST_KINDS];
  uint64_t nodes, last_packed_node;
};

typedef enum { RECT_PAUSED, RECT_PACKED, RECT_EXHAUSTED, RECT_TOO_LARGE } rect_outcome;

/* NULL if it would not fit in memory. The bag may change between walks, but not gain pieces or width. */
rect_walk *tb_rect_walk_new(tb_task *task, const rect_bag *bag, const rect_rules *rules);
void tb_rect_remember_failures(rect_walk *walk);
void tb_rect_walk_free(rect_walk *walk);

/* Starts from the empty box, with the first so many kinds. The cells of the others count as gaps. */
void tb_rect_walk_start(rect_walk *walk, int32_t kind_count);
/* Goes on to the next packing, unless the task's work reaches `until` first. */
rect_outcome tb_rect_walk_on(rect_walk *walk, uint64_t until);
/* Lists the pieces of the packing that it has just found, and returns how many they are. */
int32_t tb_rect_walk_pieces(const rect_walk *walk, rect_piece *pieces);

/* Whether a copy is left, and fits between the valley's walls and below the ceiling. */
static inline bool tb_rect_may_lay(const rect_walk *walk, const rect_step *step, const rect_shape *shape) {
  return walk->left[shape->kind] > 0 && step->offset + shape->width <= step->valley.width &&
         step->valley.floor + shape->height <= walk->bag->sides[RECT_UP];
}

/* Whether a piece that is left fits in a hole. */
static inline bool tb_rect_holds_a_piece(const rect_walk *walk, int32_t width, int32_t height) {
  for (const rect_shape *shape = walk->shapes; shape < walk->shapes + walk->shape_count; shape++)
    if (walk->left[shape->kind] > 0 && shape->width <= width && shape->height <= height)
      return true;
  return false;
}

#endif
