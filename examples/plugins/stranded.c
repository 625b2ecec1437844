/* The rule of lonely.c on any lattice, with boards that wrap too.
 *
 *   cc -O2 -shared -fPIC $(pkg-config --cflags tilebench) stranded.c -o stranded.so
 *   tilebench solve pack --board 3x3x3 --piece T4 --strategy bound:rules=area+./stranded.so
 *
 * Sound because a placement in which every cell has a neighbour cannot cover an open cell that has none. */
#include <tilebench/geometry.h>
#include <tilebench/rule.h>

typedef struct {
  int32_t cells[TB_MOST_TOUCHING], count;
} neighbours;

static bool touches(const neighbours *around, tb_ids cells) {
  TB_FOR_EACH_ID (cell, cells)
    for (int32_t k = 0; k < around->count; k++)
      if (around->cells[k] == cell)
        return true;
  return false;
}

/* Once a run: each cell's neighbours, or NULL if the argument does not hold. */
static void *prepare(tb_run *run, const tb_space *space) {
  const tb_cover *cover = space->cover;
  if (!cover->points) /* a plain square grid, or an exact cover */
    return NULL;
  const tb_lattice *lattice = tb_instance_lattice(cover->puzzle);
  neighbours *around = TB_NEW(run, neighbours, space->cell_count);
  for (int32_t cell = 0; cell < space->cell_count; cell++)
    for (int32_t k = 0; k < lattice->neighbour_count; k++) {
      int32_t other = tb_cell_at_point(cover, tb_neighbour(lattice, cover->points[cell], k));
      if (other >= 0)
        around[cell].cells[around[cell].count++] = other;
    }
  const tb_placements *placements = tb_placements_of(space);
  for (int32_t i = 0; i < space->placement_count; i++)
    TB_FOR_EACH_ID (cell, placements->cells[i])
      if (!touches(&around[cell], placements->cells[i]))
        return NULL;
  return around;
}

static int64_t bound(tb_state *state, void *data) {
  const neighbours *around = data;
  if (!around)
    return TB_NO_BOUND;
  int32_t stranded = 0;
  for (int32_t cell = state->first_open; cell < state->space->cell_count; cell++) {
    bool is_stranded = tb_has_cell(state->open, cell);
    for (int32_t k = 0; is_stranded && k < around[cell].count; k++)
      is_stranded = !tb_has_cell(state->open, around[cell].cells[k]);
    stranded += is_stranded;
  }
  return tb_capacity(state, state->open_count - stranded);
}

TB_RULE_PLUGIN(.name = "stranded", .summary = "on any lattice, open cells without an open neighbour are lost",
               .prepare = prepare, .bound = bound, .features = TB_ANY_COVER);
