/* Flat pieces in a lattice that has layers. */
#include "model/error.h"

#include <internal/lattice.h>
#include <stdlib.h>

const tb_plane *tb_lattice_plane(const tb_lattice *lattice, tb_lattice_id flat) {
  for (int32_t i = 0; i < lattice->plane_count; i++)
    if (lattice->planes[i].lattice == flat)
      return &lattice->planes[i];
  return NULL;
}

bool tb_shape_lay_flat(const tb_lattice *lattice, const tb_plane *plane, tb_grid *shape, tb_error *error) {
  int32_t count;
  tb_point corner, *points = tb_grid_points(shape, &count);
  tb_grid_free(shape);
  if (!points)
    return TB_FAIL(error, TB_OUT_OF_MEMORY);
  for (int32_t i = 0; i < count; i++)
    points[i] = tb_plane_point(plane, points[i]);
  bool ok = tb_check_sides(lattice, tb_points_box(lattice, points, count, &corner), true, error) &&
            (tb_grid_of_points(lattice, points, count, shape, &corner) || TB_FAIL(error, TB_OUT_OF_MEMORY));
  free(points);
  return ok;
}
