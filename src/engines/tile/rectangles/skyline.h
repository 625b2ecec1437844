/* The outline of what is laid so far. All that lies below it is taken, by pieces or by gaps. */
#ifndef TB_ENGINES_TILE_RECTANGLES_SKYLINE_H
#define TB_ENGINES_TILE_RECTANGLES_SKYLINE_H

#include <stdint.h>

typedef struct {
  int32_t width, level;
} rect_ledge;

typedef struct {
  rect_ledge *ledges; /* from left to right; neighbours differ in level */
  int32_t count;
  int32_t gaps; /* the cells that may still stay empty */
} rect_skyline;

/* A ledge that is lower than both of its neighbours. The sides of the box are walls up to its ceiling. */
typedef struct {
  int32_t ledge, x, width, floor;
  int32_t left_wall, lower_wall; /* their heights above the floor */
} rect_valley;

/* For both, some ledge must be below the ceiling. */
rect_valley tb_rect_narrowest_valley(const rect_skyline *skyline, int32_t ceiling);
rect_valley tb_rect_last_valley(const rect_skyline *skyline, int32_t ceiling);

/* Each of these writes the next skyline into the ledges that follow those of the given one. */

/* Fills the valley with gaps, up to its lower wall. */
rect_skyline tb_rect_flood(const rect_skyline *from, const rect_valley *valley);
/* Lays a piece on the valley's floor, and floods the `offset` columns to its left. */
rect_skyline tb_rect_lay(const rect_skyline *from, const rect_valley *valley, int32_t offset, int32_t width,
                         int32_t height);
/* Lays a piece on the last ledge of a falling skyline, and sorts the columns so that it falls again. */
rect_skyline tb_rect_lay_and_sort(const rect_skyline *from, int32_t width, int32_t height);

#endif
