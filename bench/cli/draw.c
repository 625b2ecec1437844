#include "cli/draw.h"

#include "formats/grid_write.h"
#include "show/drawing.h"
#include "util/memory.h"

#include <ctype.h>
#include <internal/lattice.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  NOTEBOOK_PIXELS = 640,
  PREVIEW_PIXELS = 232,
  SMALLEST_CAPTIONED_PIXELS = 12,
  SOLID_ENLARGEMENT = 2, /* at least, in an opened row of the page */
  THINNEST_PIXELS = 10,  /* a preview that would be thinner shows only its first STRIP_CELLS */
  STRIP_CELLS = 20,
  SHAPE_PIXELS = 64,
  SHAPE_CELL_PIXELS = 9,
  FARTHEST_CELL = 2 * TB_MAX_SIDE, /* of a frame */
};

static const tb_point NOWHERE = {-1, -1, -1};

static const tb_lattice *lattice_of(const json_object *request, fault *why) {
  tb_lattice_id id = TB_SQUARE;
  json_object *name = json_member(request, "lattice");
  if (name && !tb_lattice_find(json_text(name), &id, NULL)) {
    fault_set(why, "there is no lattice '%s'", json_text(name));
    return NULL;
  }
  return tb_lattice_at(id);
}

static unsigned wrap_of(const json_object *names) {
  unsigned wrap = 0;
  for (size_t i = 0; i < json_length(names); i++)
    for (size_t axis = 0; axis < TB_AXES; axis++)
      if (!strcmp(json_text(json_item(names, i)), TB_AXIS_NAMES[axis]))
        wrap |= TB_WRAP_LAYERS << axis;
  return wrap;
}

/* False unless they are whole numbers. The corner of a grid need not be a cell, so an odd sum is no fault. */
static bool read_point(const tb_lattice *lattice, const json_object *numbers, int32_t farthest,
                       tb_point *point) {
  int32_t coordinates[3] = {0};
  for (int32_t i = 0; i < tb_coordinate_count(lattice); i++) {
    const json_object *number = json_item(numbers, i);
    if (!json_object_is_type(number, json_type_int))
      return false;
    coordinates[i] = GREATER(-farthest, LESSER(json_object_get_int(number), farthest));
  }
  tb_lattice any_sum = *lattice;
  any_sum.is_chequered = false;
  return tb_point_from_coordinates(&any_sum, coordinates, point, NULL);
}

static tb_point point_of(const tb_lattice *lattice, const json_object *numbers) {
  tb_point point;
  return read_point(lattice, numbers, FARTHEST_CELL, &point) ? point : NOWHERE;
}

static const char *marks_of(const json_object *rows, size_t row) {
  const char *marks = json_text(json_item(rows, row));
  return marks + strspn(marks, " ");
}

/* An empty row ends a layer. The grid gets no cells. */
static tb_grid box_of_rows(const tb_lattice *lattice, const json_object *rows) {
  int32_t layers = 1, in_layer = 0, most_rows = 0, width = 0;
  for (size_t row = 0; row < json_length(rows); row++) {
    int32_t length = (int32_t)strlen(marks_of(rows, row));
    bool ends_layer = lattice->has_layers && length == 0;
    layers += ends_layer;
    in_layer = ends_layer ? 0 : in_layer + 1;
    most_rows = GREATER(most_rows, in_layer);
    width = GREATER(width, length);
  }
  int64_t height = (int64_t)layers * most_rows;
  return (tb_grid){.height = (int32_t)LESSER(height, INT32_MAX), .width = width, .layers = layers};
}

/* Each cell is its character, and 0 past the end of a row. */
static void fill_with_marks(const tb_lattice *lattice, const json_object *rows, tb_grid *box) {
  box->cells = NEW(uint8_t, (size_t)box->height * box->width);
  tb_point start = {0};
  for (size_t row = 0; row < json_length(rows); row++) {
    const char *marks = marks_of(rows, row);
    for (int32_t col = 0; marks[col]; col++)
      box->cells[tb_grid_index(box, 0, start) + col] = (uint8_t)marks[col];
    start.row++;
    if (lattice->has_layers && !*marks)
      start = (tb_point){.layer = start.layer + 1};
  }
}

static tb_grid box_of_frame(const tb_lattice *lattice, const json_object *witness) {
  tb_grid box = {0};
  for (size_t i = 0; i < json_length(witness); i++)
    for (size_t k = 0; k < json_length(json_item(witness, i)); k++) {
      tb_point point = point_of(lattice, json_item(json_item(witness, i), k));
      box.height = GREATER(box.height, point.row + 1);
      box.width = GREATER(box.width, point.col + 1);
    }
  return box;
}

static bool is_too_large(const json_object *request, const tb_grid *box) {
  return (int64_t)box->height * box->width > json_object_get_int(json_member(request, "most_cells"));
}

/* The placed piece of a letter is the owner `first_placed` plus that letter. */
static picture picture_of_rows(const tb_lattice *lattice, const json_object *rows, tb_grid box,
                               int32_t first_placed) {
  fill_with_marks(lattice, rows, &box);
  picture drawn = picture_of_grid(lattice, &box, first_placed + UINT8_MAX + 1);
  for (int32_t i = 0; i < picture_size(&drawn); i++) {
    uint8_t mark = box.cells[i];
    if (mark == '#' || mark == ' ')
      drawn.owners[i] = CELL_BLOCKED;
    else if (mark == OPTIONAL_MARK)
      drawn.owners[i] = CELL_OPTIONAL;
    else if (isalpha(mark))
      picture_place(&drawn, first_placed + mark, (char)mark, &(tb_cell){i / box.width, i % box.width}, 1);
  }
  free(box.cells);
  return drawn;
}

static bool lay_piece(picture *drawn, int32_t owner, const json_object *listed, const char *label) {
  int32_t size = (int32_t)json_length(listed);
  tb_cell *cells = NEW(tb_cell, size);
  bool is_on_board = size > 0;
  for (int32_t k = 0; k < size; k++) {
    tb_point point = point_of(drawn->lattice, json_item(listed, k));
    int32_t index = picture_index(drawn, point);
    cells[k] = (tb_cell){index / drawn->width, index % drawn->width};
    is_on_board &= owner_within(drawn, point) != CELL_BLOCKED;
  }
  if (is_on_board)
    picture_lay(drawn, owner, *label ? label : NULL, cells, size);
  free(cells);
  return is_on_board;
}

static void set_note(json_object *reply, const char *words, const tb_lattice *lattice, const tb_grid *box) {
  char *sides = describe_sides(lattice, box), *note = format_string("%s %s", words, sides);
  json_set(reply, "note", json_new_string(note));
  free(sides);
  free(note);
}

static picture_view preview_of(const picture *drawn, json_object *reply) {
  picture_view view = view_within(drawn, PREVIEW_PIXELS, LARGEST_CELL_PIXELS);
  if (LESSER(view.height, view.width) * view.cell_pixels < THINNEST_PIXELS) {
    view.height = LESSER(view.height, STRIP_CELLS);
    view.width = LESSER(view.width, STRIP_CELLS);
    view.cell_pixels = THINNEST_PIXELS;
    tb_grid box = picture_box(drawn);
    set_note(reply, "one end of", drawn->lattice, &box);
  }
  int enlargement = drawn->layers > 1 ? SOLID_ENLARGEMENT : 1;
  view.with_captions = view.cell_pixels * enlargement >= SMALLEST_CAPTIONED_PIXELS;
  return view;
}

static json_object *svg_to_json(const picture *drawn, picture_view view) {
  text image = {0};
  draw_svg(drawn, view, &image);
  json_object *value = json_new_string(image.bytes);
  text_free(&image);
  return value;
}

static bool lay_witness(const json_object *request, picture *drawn, fault *why) {
  const json_object *witness = json_member(request, "witness"), *labels = json_member(request, "labels");
  for (int32_t i = 0; i < (int32_t)json_length(witness); i++)
    if (!lay_piece(drawn, i, json_item(witness, i), json_text(json_item(labels, i))))
      return FAIL(why, "piece %d of the witness is not on the board", i + 1);
  return true;
}

static bool set_board(const json_object *request, const tb_lattice *lattice, json_object *reply, fault *why) {
  const json_object *rows = json_member(request, "board"), *witness = json_member(request, "witness");
  tb_grid box = rows ? box_of_rows(lattice, rows) : box_of_frame(lattice, witness);
  if (is_too_large(request, &box))
    set_note(reply, "too large to draw:", lattice, &box);
  if (is_too_large(request, &box) || box.height == 0 || box.width == 0)
    return true;
  int32_t count = (int32_t)json_length(witness);
  picture drawn =
      rows ? picture_of_rows(lattice, rows, box, count) : picture_new(box.height, box.width, count);
  drawn.wrap = wrap_of(json_member(request, "wrap"));
  drawn.has_origin = read_point(lattice, json_member(request, "origin"), TB_MAX_COORDINATE, &drawn.origin);
  bool ok = lay_witness(request, &drawn, why);
  bool is_preview = json_object_get_boolean(json_member(request, "preview"));
  picture_view view = is_preview ? preview_of(&drawn, reply) : view_to_build_from(&drawn, NOTEBOOK_PIXELS);
  json_set(reply, "svg", svg_to_json(&drawn, view));
  picture_free(&drawn);
  return ok;
}

static json_object *shape_to_json(const json_object *request, const tb_lattice *lattice,
                                  const json_object *rows, int colour) {
  tb_grid shape = box_of_rows(lattice, rows);
  if (is_too_large(request, &shape))
    return json_new_string("");
  fill_with_marks(lattice, rows, &shape);
  for (int32_t i = 0; i < shape.height * shape.width; i++)
    shape.cells[i] = shape.cells[i] == '#' || shape.cells[i] == '1';
  picture drawn = picture_of_shape(lattice, &shape, colour);
  json_object *value = svg_to_json(&drawn, view_of_shape(&drawn, SHAPE_PIXELS, SHAPE_CELL_PIXELS));
  picture_free(&drawn);
  free(shape.cells);
  return value;
}

/* A frame's figures have the colours that they have in it. */
static void set_shapes(const json_object *request, const tb_lattice *lattice, json_object *reply) {
  const json_object *shapes = json_member(request, "shapes");
  json_object *images = json_new_array();
  for (size_t i = 0; i < json_length(shapes); i++) {
    int colour = json_member(request, "board") ? PLACED_COLOUR : (int)(i % FLAT_COLOURS);
    json_append(images, shape_to_json(request, lattice, json_item(shapes, i), colour));
  }
  json_set(reply, "shapes", images);
}

int draw_requests(void) {
  char *line = NULL;
  size_t room = 0;
  for (ssize_t length; (length = getline(&line, &room, stdin)) > 0;) {
    fault why;
    json_object *request = json_read("the request", line, (size_t)length, &why), *reply = json_new_object();
    const tb_lattice *lattice = request ? lattice_of(request, &why) : NULL;
    if (lattice && set_board(request, lattice, reply, &why))
      set_shapes(request, lattice, reply);
    else
      json_set(reply, "error", json_new_string(why.message));
    puts(json_on_one_line(reply));
    json_object_put(reply);
    json_object_put(request);
  }
  free(line);
  return EXIT_DONE;
}
