/* What a puzzle can ask beyond the judges' problems. Functions that set something return false only when
 * memory runs out, unless they take an error; tb_instance_check says whether the whole makes sense. */
#ifndef TILEBENCH_PUZZLE_H
#define TILEBENCH_PUZZLE_H

#include "model.h"

enum { TB_MAX_WORTH = 1000000000 };

/* What changes the question. A strategy or rule is given only instances whose features it lists. */
typedef enum tb_feature {
  TB_RANGES = 1,     /* count and tile: a piece's copies lie in a range */
  TB_GAPS = 2,       /* count and tile: cells may stay empty */
  TB_DISTINCT = 4,   /* count: tilings that a symmetry of the instance maps onto each other count once */
  TB_WORTHS = 8,     /* pack: some piece is worth other than 1 */
  TB_ROTATIONS = 16, /* with TB_DISTINCT: only rotations are symmetries, so mirror images count apart */
  TB_ANY_COVER = 32, /* no plain square grid: its cover has no layout, and may have side items */
} tb_feature;

/* The features that are only on or off, and no property of a piece. */
enum { TB_SWITCHES = TB_GAPS | TB_DISTINCT | TB_ROTATIONS };

TB_API unsigned tb_instance_features(const tb_instance *instance);

TB_API bool tb_instance_set_gaps(tb_instance *instance, bool gaps);
TB_API bool tb_instance_set_distinct(tb_instance *instance, bool distinct);
/* Turns those of TB_SWITCHES on that are among the features, and the others off. */
TB_API bool tb_instance_set_switches(tb_instance *instance, unsigned features);

/* For a board that was given by coordinates: the point of its grid's first cell. Placements and
 * tb_placement_cells still count from the grid's corner. */
TB_API bool tb_instance_set_origin(tb_instance *instance, tb_point origin);
/* NULL unless it was set. */
TB_API const tb_point *tb_instance_origin(const tb_instance *instance);

/* `most` becomes the piece's `copies`, and may be TB_UNLIMITED. */
TB_API bool tb_piece_set_range(tb_instance *instance, int32_t piece, int32_t least, int32_t most);
/* The fewest copies that a tiling uses: the low end of a range, or else `copies`, or 0 if that is unlimited.
 */
TB_API int32_t tb_piece_least(const tb_instance *instance, int32_t piece);

TB_API bool tb_piece_set_worth(tb_instance *instance, int32_t piece, int32_t worth);
/* 1 unless it was set. */
TB_API int32_t tb_piece_worth(const tb_instance *instance, int32_t piece);

/* A label only names a piece in drawings and JSON. NULL for none. */
TB_API bool tb_piece_set_label(tb_instance *instance, int32_t piece, const char *label);
TB_API const char *tb_piece_label(const tb_instance *instance, int32_t piece);

/* Pieces that are the same under the moves allowed, and worth the same, are one kind whose copies add up.
 * Every call here takes them so, and deals the placements of a solution among them. This gives the question
 * with each kind listed once: the instance itself if it is so already, or else `room`, without labels or
 * placed pieces. NULL when memory runs out. In any case `room` is for tb_instance_free. */
TB_API const tb_instance *tb_instance_merged(const tb_instance *instance, tb_instance *room);

/* Lays the piece that has the shape of these free cells, for good: they become blocked, and it has one copy
 * fewer. So solvers see the rest of the puzzle, and neither a witness nor a worth includes it. */
TB_API bool tb_instance_place(tb_instance *instance, char letter, const tb_cell *cells, int32_t count,
                              tb_error *error);
/* NULL past the last. */
TB_API const tb_placed *tb_placed_at(const tb_instance *instance, size_t index);

#endif
