#include "show/step_outline.h"

#include "show/drawing.h"
#include "show/panels.h"
#include "util/memory.h"

#include <internal/puzzle.h>
#include <stdlib.h>

step_drawer step_drawer_new(const tb_instance *instance, text *out) {
  step_drawer drawer = {.instance = instance};
  if (tb_instance_form(instance) != TB_PUZZLE)
    return drawer;
  picture board = picture_of(instance, NULL, 0);
  picture_view view = view_of_layers(&board);
  draw_svg(&board, view, out);
  if (!tb_is_plain_grid(instance)) {
    drawer.page = view.page;
    drawer.blank = picture_of_shape(board.lattice, &instance->board, 0);
    drawer.blank.wrap = board.wrap;
    for (int32_t i = 0; i < picture_size(&board); i++)
      drawer.blank.owners[i] = CELL_BLOCKED;
  }
  picture_free(&board);
  return drawer;
}

void step_drawer_free(step_drawer *drawer) {
  picture_free(&drawer->blank);
}

tb_placement step_to_draw(const step_drawer *drawer, tb_placement step, tb_spot *shift) {
  *shift = drawer->blank.owners ? (tb_spot){0} : (tb_spot){step.col, step.row};
  return drawer->blank.owners ? step : (tb_placement){.piece = step.piece, .turn = step.turn};
}

json_object *spot_to_json(tb_spot at) {
  json_object *pair = json_new_array();
  json_append(pair, json_object_new_double(at.x));
  json_append(pair, json_object_new_double(at.y));
  return pair;
}

static void set_path(json_object *shape, const char *key, const text *path) {
  if (path->length > 0)
    json_set(shape, key, json_new_string(path->bytes));
}

static json_object *cells_to_json(const panel_cells *some) {
  svg image = {0};
  add_cells(some, &image);
  json_object *shape = json_new_object(), *captions = json_new_array();
  set_path(shape, "ghost", &image.ghosts[0]);
  set_path(shape, "outline", &image.outlines[0]);
  set_path(shape, "border", &image.borders);
  set_path(shape, "mesh", &image.mesh);
  set_path(shape, "marks", &image.marks);
  svg_free(&image);
  json_set(shape, "size", spot_to_json(some->page->size));
  size_t count;
  caption_place *places = find_caption_places(some, &count);
  for (size_t i = 0; i < count; i++) {
    json_object *caption = json_new_object();
    json_set(caption, "centre", spot_to_json(places[i].centre));
    json_set(caption, "room", json_object_new_double(places[i].room));
    json_append(captions, caption);
  }
  free(places);
  json_set(shape, "captions", captions);
  return shape;
}

static int compare_indices(const void *left, const void *right) {
  return *(const int32_t *)left - *(const int32_t *)right;
}

/* The picture is blocked all over, before and after. */
static json_object *draw_on(picture *blank, const sheet *page, const tb_cell *cells, int32_t count) {
  int32_t *indices = NEW(int32_t, count);
  for (int32_t i = 0; i < count; i++) {
    indices[i] = cells[i].row * blank->width + cells[i].col;
    blank->owners[indices[i]] = 0;
  }
  qsort(indices, (size_t)count, sizeof *indices, compare_indices);
  json_object *shape =
      cells_to_json(&(panel_cells){.drawn = blank, .page = page, .cells = indices, .count = count});
  for (int32_t i = 0; i < count; i++)
    blank->owners[indices[i]] = CELL_BLOCKED;
  free(indices);
  return shape;
}

static json_object *draw_alone(const tb_cell *cells, int32_t count) {
  int32_t height = 0, width = 0;
  for (int32_t i = 0; i < count; i++) {
    height = GREATER(height, cells[i].row + 1);
    width = GREATER(width, cells[i].col + 1);
  }
  picture blank = picture_new(height, width, 1);
  for (int32_t i = 0; i < picture_size(&blank); i++)
    blank.owners[i] = CELL_BLOCKED;
  sheet page = sheet_of(&blank, WITH_PANELS, 1);
  json_object *shape = draw_on(&blank, &page, cells, count);
  picture_free(&blank);
  return shape;
}

json_object *outline_to_json(step_drawer *drawer, tb_placement step) {
  int32_t count;
  tb_cell *cells = cells_of_step(drawer->instance, step, &count);
  json_object *shape =
      drawer->blank.owners ? draw_on(&drawer->blank, &drawer->page, cells, count) : draw_alone(cells, count);
  free(cells);
  return shape;
}
