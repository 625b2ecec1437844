/* What the program's readers ask of the library about lattices. */
#ifndef TB_INTERNAL_LATTICE_H
#define TB_INTERNAL_LATTICE_H

#include <tilebench/model.h>

enum { TB_MAX_COORDINATE = 1000000000, TB_AXES = 3 };

/* By their bits in `wrap`. */
extern const char *const TB_AXIS_NAMES[TB_AXES];

/* Parts of tb_instance_check, which also take a board that has its size but no cells yet. */
bool tb_check_wrap(const tb_instance *instance, tb_error *error);
bool tb_check_placements(const tb_instance *instance, tb_error *error);
/* Whether a board's or a piece's box of these sides is within the limits. */
bool tb_check_sides(const tb_lattice *lattice, tb_point sides, bool is_piece, tb_error *error);

/* NULL if pieces of the lattice `flat` have no place in this one. */
const tb_plane *tb_lattice_plane(const tb_lattice *lattice, tb_lattice_id flat);
/* Replaces a flat shape with the same in the plane. On failure it is freed. */
bool tb_shape_lay_flat(const tb_lattice *lattice, const tb_plane *plane, tb_grid *shape, tb_error *error);

static inline tb_point tb_plane_point(const tb_plane *plane, tb_point flat) {
  return (tb_point){flat.row * plane->row.layer + flat.col * plane->col.layer,
                    flat.row * plane->row.row + flat.col * plane->col.row,
                    flat.row * plane->row.col + flat.col * plane->col.col};
}

/* Whether the shape's cells are all on the lattice, or would be after one shift. */
bool tb_grid_fits_lattice(const tb_lattice *lattice, const tb_grid *grid);
/* The point of the first cell of the board's grid, in the board's own coordinates. Without a set origin it is
 * 0, or one column on if that alone puts the cells on the lattice. */
tb_point tb_board_origin(const tb_instance *instance);

#endif
