#include "cli/draw.h"

#include "formats/json.h"
#include "show/drawing.h"
#include "util/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  NOTEBOOK_PIXELS = 640,
  PREVIEW_PIXELS = 232,
  SMALLEST_CAPTIONED_PIXELS = 12,
  THINNEST_PIXELS = 10, /* a preview that would be thinner shows only its first STRIP_CELLS */
  STRIP_CELLS = 20,
  SHAPE_PIXELS = 64,
  SHAPE_CELL_PIXELS = 9,
  FARTHEST_CELL = 2 * TB_MAX_SIDE, /* of a frame */
};

/* Outside any picture, unless it is a pair of whole numbers. */
static tb_cell cell_of(const json_object *pair) {
  const json_object *row = json_item(pair, 0), *col = json_item(pair, 1);
  if (!json_object_is_type(row, json_type_int) || !json_object_is_type(col, json_type_int))
    return (tb_cell){-1, -1};
  return (tb_cell){LESSER(json_object_get_int(row), FARTHEST_CELL),
                   LESSER(json_object_get_int(col), FARTHEST_CELL)};
}

static tb_cell size_of_rows(const json_object *rows) {
  tb_cell size = {(int32_t)json_length(rows), 0};
  for (int32_t row = 0; row < size.row; row++)
    size.col = GREATER(size.col, (int32_t)strlen(json_text(json_item(rows, row))));
  return size;
}

static tb_cell size_of_frame(const json_object *witness) {
  tb_cell size = {0, 0};
  for (size_t i = 0; i < json_length(witness); i++)
    for (size_t k = 0; k < json_length(json_item(witness, i)); k++) {
      tb_cell cell = cell_of(json_item(json_item(witness, i), k));
      size = (tb_cell){GREATER(size.row, cell.row + 1), GREATER(size.col, cell.col + 1)};
    }
  return size;
}

static bool is_too_large(const json_object *request, tb_cell size) {
  return (int64_t)size.row * size.col > json_object_get_int(json_member(request, "most_cells"));
}

/* The placed piece of a letter is the owner `first_placed` plus that letter. */
static void mark_board(picture *drawn, const json_object *rows, int32_t first_placed) {
  for (int32_t row = 0; row < drawn->height; row++) {
    const char *marks = json_text(json_item(rows, row));
    for (int32_t col = 0; marks[col]; col++) {
      unsigned char mark = (unsigned char)marks[col];
      if (mark == '#')
        drawn->owners[row * drawn->width + col] = CELL_BLOCKED;
      else if (isalpha(mark))
        picture_place(drawn, first_placed + mark, marks[col], &(tb_cell){row, col}, 1);
    }
  }
}

static bool lay_piece(picture *drawn, int32_t owner, const json_object *pairs, const char *label) {
  int32_t size = (int32_t)json_length(pairs);
  tb_cell *cells = NEW(tb_cell, size);
  bool is_inside = size > 0;
  for (int32_t k = 0; k < size; k++) {
    cells[k] = cell_of(json_item(pairs, k));
    is_inside &= picture_index(drawn, (tb_point){0, cells[k].row, cells[k].col}) >= 0;
  }
  if (is_inside)
    picture_lay(drawn, owner, label, cells, size);
  free(cells);
  return is_inside;
}

static void set_note(json_object *reply, const char *words, tb_cell size) {
  char *note = format_string("%s %d × %d", words, size.row, size.col);
  json_set(reply, "note", json_new_string(note));
  free(note);
}

static picture_view preview_of(const picture *drawn, json_object *reply) {
  picture_view view = view_within(drawn, PREVIEW_PIXELS, LARGEST_CELL_PIXELS);
  if (LESSER(drawn->height, drawn->width) * view.cell_pixels < THINNEST_PIXELS) {
    view.height = LESSER(drawn->height, STRIP_CELLS);
    view.width = LESSER(drawn->width, STRIP_CELLS);
    view.cell_pixels = THINNEST_PIXELS;
    set_note(reply, "one end of", (tb_cell){drawn->height, drawn->width});
  }
  view.with_captions = view.cell_pixels >= SMALLEST_CAPTIONED_PIXELS;
  return view;
}

static json_object *svg_to_json(const picture *drawn, picture_view view) {
  text image = {0};
  draw_svg(drawn, view, &image);
  json_object *value = json_new_string(image.bytes);
  text_free(&image);
  return value;
}

static bool set_board(const json_object *request, json_object *reply, fault *why) {
  const json_object *rows = json_member(request, "board"), *witness = json_member(request, "witness");
  tb_cell size = rows ? size_of_rows(rows) : size_of_frame(witness);
  if (is_too_large(request, size))
    set_note(reply, "too large to draw:", size);
  if (is_too_large(request, size) || size.row == 0 || size.col == 0)
    return true;
  int32_t count = (int32_t)json_length(witness);
  picture drawn = picture_new(size.row, size.col, count + UINT8_MAX + 1);
  mark_board(&drawn, rows, count);
  bool ok = true;
  for (int32_t i = 0; ok && i < count; i++)
    ok = lay_piece(&drawn, i, json_item(witness, i),
                   json_text(json_item(json_member(request, "labels"), i))) ||
         FAIL(why, "piece %d of the witness is not on the board", i + 1);
  bool is_preview = json_object_get_boolean(json_member(request, "preview"));
  picture_view view =
      is_preview ? preview_of(&drawn, reply) : view_within(&drawn, NOTEBOOK_PIXELS, LARGEST_CELL_PIXELS);
  json_set(reply, "svg", svg_to_json(&drawn, view));
  picture_free(&drawn);
  return ok;
}

static json_object *shape_to_json(const json_object *request, const json_object *rows, int colour) {
  tb_cell size = size_of_rows(rows);
  if (is_too_large(request, size))
    return json_new_string("");
  picture drawn = picture_new(size.row, size.col, 1);
  drawn.colours[0] = (uint8_t)colour;
  for (int32_t row = 0; row < size.row; row++) {
    const char *marks = json_text(json_item(rows, row));
    for (int32_t col = 0, length = (int32_t)strlen(marks); col < size.col; col++)
      drawn.owners[row * size.col + col] = col < length && strchr("#1", marks[col]) ? 0 : CELL_BLOCKED;
  }
  picture_view view = view_within(&drawn, SHAPE_PIXELS, SHAPE_CELL_PIXELS);
  view.with_blocked = false;
  json_object *value = svg_to_json(&drawn, view);
  picture_free(&drawn);
  return value;
}

/* A frame's figures have the colours that they have in it. */
static void set_shapes(const json_object *request, json_object *reply) {
  const json_object *shapes = json_member(request, "shapes");
  json_object *images = json_new_array();
  for (size_t i = 0; i < json_length(shapes); i++) {
    int colour = json_member(request, "board") ? PLACED_COLOUR : (int)(i % PICTURE_COLOURS);
    json_append(images, shape_to_json(request, json_item(shapes, i), colour));
  }
  json_set(reply, "shapes", images);
}

int draw_requests(void) {
  char *line = NULL;
  size_t room = 0;
  for (ssize_t length; (length = getline(&line, &room, stdin)) > 0;) {
    fault why;
    json_object *request = json_read("the request", line, (size_t)length, &why), *reply = json_new_object();
    if (request && set_board(request, reply, &why))
      set_shapes(request, reply);
    else
      json_set(reply, "error", json_new_string(why.message));
    puts(json_on_one_line(reply));
    json_object_put(reply);
    json_object_put(request);
  }
  free(line);
  return EXIT_DONE;
}
