#include "show/drawing.h"

#include "formats/instance_write.h"
#include "show/panels.h"
#include "show/solid_view.h"
#include "util/memory.h"

#include <math.h>
#include <stdlib.h>

enum { FILE_PIXELS = 1200, MOST_KEY_LINES = 3 };
static const double WIDE_PAGE = 2.2, KEY_LINE = 0.6, LEAST_KEY_WIDTH = 10;

static picture_view view_of(sheet page) {
  return (picture_view){
      .page = page, .height = page.size.y, .width = page.size.x, .with_blocked = true, .with_captions = true};
}

static picture_view fitted(picture_view view, double page_pixels, double largest_cell_pixels) {
  view.cell_pixels = fmin(page_pixels / fmax(1, fmax(view.height, view.width)), largest_cell_pixels);
  return view;
}

/* Triangles are small, and the cells of a solid have marks, or are seen askew. */
static double room_for_a_cell(const picture *drawn) {
  return drawn->lattice->has_layers || drawn->lattice->part_count > 1 ? 1.4 : 1;
}

picture_view view_within(const picture *drawn, double page_pixels, double largest_cell_pixels) {
  return fitted(view_of(sheet_of(drawn, WITH_PANELS | WITH_SOLID, 1)), page_pixels, largest_cell_pixels);
}

picture_view view_of_shape(const picture *drawn, double page_pixels, double largest_cell_pixels) {
  picture_view view = view_of(sheet_of(drawn, WITH_SOLID, 1));
  view.with_blocked = view.with_captions = false;
  return fitted(view, page_pixels, largest_cell_pixels * room_for_a_cell(drawn));
}

picture_view view_of_layers(const picture *drawn) {
  return fitted(view_of(sheet_of(drawn, WITH_PANELS, 2 * WIDE_PAGE)), FILE_PIXELS, LARGEST_CELL_PIXELS);
}

/* Returns how many lines there are. */
static int write_key(const picture *drawn, const sheet *page, const char *lines[MOST_KEY_LINES]) {
  int count = 0;
  if (page->stack.layer_count > 1) {
    lines[count++] = drawn->wrap & TB_WRAP_LAYERS ? "Seen from above. The first layer lies on the last."
                                                  : "Seen from above, with the bottom layer first.";
    if (drawn->used)
      lines[count++] = "A piece goes on ▲ above, or ▼ below.";
  }
  if (seam_words(drawn))
    lines[count++] = seam_words(drawn);
  return count;
}

picture_view view_to_build_from(const picture *drawn, double page_pixels) {
  picture_view view = view_of(sheet_of(drawn, WITH_PANELS | WITH_SOLID, WIDE_PAGE));
  const char *lines[MOST_KEY_LINES];
  int line_count = write_key(drawn, &view.page, lines);
  view.with_key = line_count > 0;
  view.with_captions = drawn->layers == 1 || picture_size(drawn) <= MOST_SOLID_CELLS;
  if (view.with_key) {
    view.height += (line_count + 0.5) * KEY_LINE;
    view.width = fmax(view.width, LEAST_KEY_WIDTH);
  }
  return fitted(view, page_pixels, LARGEST_CELL_PIXELS * room_for_a_cell(drawn));
}

/* For free(). */
static int32_t *list_shown_cells(const picture *drawn, bool with_blocked, int32_t *count) {
  bool *is_hidden = find_padding(drawn);
  int32_t *cells = NEW(int32_t, picture_size(drawn));
  *count = 0;
  for (int32_t i = 0; i < picture_size(drawn); i++)
    if (!is_hidden[i] && (with_blocked || drawn->owners[i] != CELL_BLOCKED))
      cells[(*count)++] = i;
  free(is_hidden);
  return cells;
}

/* A piece that is split needs a name of its own. Where its label is none, its letter is added, or stands for
 * a name from the catalogue, which only says what shape it has. */
static void add_name(const picture *drawn, int32_t owner, text *out) {
  const char *label = drawn->labels[owner];
  bool needs_letter =
      drawn->colours[owner] == PLACED_COLOUR ||
      (picture_splits_pieces(drawn) && (!label || lettering_has_several(&drawn->legend, label)));
  if (!needs_letter) {
    text_add(out, label ? label : "");
    return;
  }
  if (is_own_label(label))
    text_addf(out, "%s·", label);
  text_add_char(out, drawn->letters[owner]);
}

static void add_captions(const panel_cells *some, svg *image) {
  size_t count;
  caption_place *places = find_caption_places(some, &count);
  text name = {0};
  for (size_t i = 0; i < count; i++) {
    text_clear(&name);
    add_name(some->drawn, places[i].owner, &name);
    if (*text_string(&name))
      svg_add_caption(image, places[i].centre, places[i].room, name.bytes);
  }
  text_free(&name);
  free(places);
  for (int32_t i = 0; i < some->count; i++)
    if (some->drawn->owners[some->cells[i]] == CELL_OPTIONAL)
      svg_add_caption(image, centre_in_panel(some->page, picture_point(some->drawn, some->cells[i])), 0.5,
                      "?");
}

static void add_headings(const picture *drawn, const sheet *page, svg *image) {
  tb_spot above = {(page->panel.low.x + page->panel.high.x) / 2, page->panel.low.y - page->heading / 2};
  text name = {0};
  for (int32_t layer = 0; layer < page->stack.layer_count; layer++) {
    text_clear(&name);
    add_layer_name(&page->stack, drawn->origin, layer, &name);
    svg_add_heading(image, spot_plus(above, panel_shift(page, layer)),
                    page->panel.high.x - page->panel.low.x + 0.6, name.bytes);
  }
  text_free(&name);
}

static void add_panels(const picture *drawn, const picture_view *view, svg *image) {
  panel_cells some = {.drawn = drawn, .page = &view->page};
  int32_t *cells = list_shown_cells(drawn, view->with_blocked, &some.count);
  some.cells = cells;
  add_cells(&some, image);
  if (view->with_captions)
    add_captions(&some, image);
  if (view->page.heading > 0)
    add_headings(drawn, &view->page, image);
  free(cells);
}

static void add_key(const picture *drawn, const picture_view *view, svg *image) {
  const char *lines[MOST_KEY_LINES];
  int count = write_key(drawn, &view->page, lines);
  for (int i = 0; i < count; i++)
    svg_add_note(image, (tb_spot){0, view->page.size.y + (i + 1) * KEY_LINE}, lines[i]);
}

char *describe_sides(const tb_lattice *lattice, const tb_grid *box) {
  tb_point sides = tb_grid_sides(box);
  if (lattice->has_layers)
    return format_string("%d × %d × %d", sides.layer, sides.row, sides.col);
  return format_string("%d × %d", sides.row, sides.col / lattice->part_count);
}

static char *title_of(const picture *drawn) {
  if (drawn->lattice == tb_lattice_at(TB_SQUARE))
    return format_string("%d by %d cells", drawn->height, drawn->width);
  tb_grid box = picture_box(drawn);
  char *sides = describe_sides(drawn->lattice, &box);
  char *title = format_string("%s on the %s lattice", sides, drawn->lattice->name);
  free(sides);
  return title;
}

void draw_svg(const picture *drawn, picture_view view, text *out) {
  svg image = {.has_paper = view.with_key};
  if (view.page.columns > 0)
    add_panels(drawn, &view, &image);
  if (view.page.solid_scale > 0)
    add_solid_view(drawn, &view.page, &image);
  if (view.with_key)
    add_key(drawn, &view, &image);
  char *title = title_of(drawn);
  svg_finish(&image, (tb_spot){view.width, view.height}, view.cell_pixels, title, out);
  free(title);
}

void draw_witness_svg(const tb_instance *instance, const tb_placement *placements, int32_t count, text *out) {
  picture drawn = picture_of(instance, placements, count);
  draw_svg(&drawn, view_to_build_from(&drawn, FILE_PIXELS), out);
  text_add_char(out, '\n');
  picture_free(&drawn);
}
