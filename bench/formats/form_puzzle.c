/* A board and its pieces. A step lays a piece, or leaves a cell empty. */
#include "formats/form.h"
#include "formats/grid_write.h"
#include "formats/instance_write.h"
#include "util/memory.h"

#include <internal/lattice.h>
#include <stdlib.h>

enum { MOST_SMALL_PIECES = 200, BYTES_A_LISTED_CELL = 10 };

static instance_size measure(const tb_instance *instance) {
  const tb_grid *board = &instance->board;
  const tb_lattice *lattice = tb_instance_lattice(instance);
  tb_point sides = tb_grid_sides(board);
  instance_size size = {.height = sides.row,
                        .width = sides.col / lattice->part_count,
                        .lattice = lattice->name,
                        .layers = sides.layer,
                        .wrap = instance->wrap,
                        .bytes = grid_bytes(board)};
  size.free_cells = size.most_steps = tb_grid_count(board);
  size.is_small =
      board->height * board->width <= MOST_SMALL_CELLS && instance->piece_count <= MOST_SMALL_PIECES;
  if (tb_instance_origin(instance))
    size.bytes *= BYTES_A_LISTED_CELL;
  else if (has_slanted_rows(lattice)) /* blanks before and between the cells */
    size.bytes += (size_t)sides.row * (size_t)(sides.row / 2 + sides.col);
  for (int32_t i = 0; i < instance->piece_count; i++)
    size.bytes += grid_bytes(&instance->pieces[i].shape);
  return size;
}

/* Optional cells count only where they bear on the answer. */
static void add_geometry(text *out, const tb_instance *instance) {
  const tb_grid *board = &instance->board;
  wire_add_int(out, (int32_t)instance->lattice);
  wire_add_int(out, (int32_t)instance->wrap);
  wire_add_int(out, tb_grid_layers(board));
  for (int32_t i = 0; i < instance->piece_count; i++)
    wire_add_int(out, tb_grid_layers(&instance->pieces[i].shape));
  bool has_optional = instance->optional.cells && tb_problem_at(instance->problem)->is_exact_cover;
  wire_add_int(out, has_optional);
  for (int32_t i = 0; has_optional && i < board->height * board->width; i++)
    text_add_char(out, (char)(instance->optional.cells[i] & board->cells[i]));
}

static void take_geometry(wire_reader *in, tb_instance *instance) {
  tb_grid *board = &instance->board;
  instance->lattice = (tb_lattice_id)wire_take_int(in);
  instance->wrap = (unsigned)wire_take_int(in);
  board->layers = wire_take_int(in);
  for (int32_t i = 0; i < instance->piece_count; i++)
    instance->pieces[i].shape.layers = wire_take_int(in);
  if (!wire_take_int(in))
    return;
  must_allocate(tb_grid_copy(board, &instance->optional));
  wire_take(in, instance->optional.cells, (size_t)board->height * board->width);
}

/* A feature adds bytes only where it is used, so an instance without any keeps the hash that 1.0 gave it. */
static void add_wire(text *out, const tb_instance *instance) {
  unsigned features = tb_instance_features(instance);
  wire_add_grid(out, &instance->board);
  wire_add_int(out, instance->piece_count);
  for (int32_t i = 0; i < instance->piece_count; i++) {
    wire_add_int(out, instance->pieces[i].copies);
    wire_add_grid(out, &instance->pieces[i].shape);
    if (features & TB_RANGES)
      wire_add_int(out, tb_piece_least(instance, i));
    if (features & TB_WORTHS)
      wire_add_int(out, tb_piece_worth(instance, i));
  }
  if (features & TB_ANY_COVER)
    add_geometry(out, instance);
}

static void take_wire(wire_reader *in, unsigned features, tb_instance *instance) {
  instance->board = wire_take_grid(in);
  instance->piece_count = wire_take_int(in);
  instance->pieces = NEW(tb_piece, instance->piece_count);
  for (int32_t i = 0; i < instance->piece_count; i++) {
    instance->pieces[i].copies = wire_take_int(in);
    instance->pieces[i].shape = wire_take_grid(in);
    if (features & TB_RANGES)
      must_allocate(tb_piece_set_range(instance, i, wire_take_int(in), instance->pieces[i].copies));
    if (features & TB_WORTHS)
      must_allocate(tb_piece_set_worth(instance, i, wire_take_int(in)));
  }
  if (features & TB_ANY_COVER)
    take_geometry(in, instance);
}

static void mark_optional_cells(tb_instance *instance) {
  tb_grid *board = &instance->board;
  for (int32_t i = 0; instance->optional.cells && i < board->height * board->width; i++)
    if (board->cells[i] && instance->optional.cells[i])
      board->cells[i] = OPTIONAL_MARK;
}

/* A copy whose board shows its optional cells, and in which each placed piece is letters again, and has its
 * copy back. */
static tb_instance as_written(const tb_instance *instance) {
  tb_instance written;
  must_allocate(tb_instance_copy(instance, &written));
  mark_optional_cells(&written);
  for (size_t i = 0; tb_placed_at(instance, i); i++) {
    const tb_placed *placed = tb_placed_at(instance, i);
    int32_t size, piece = placed->placement.piece;
    tb_cell *cells = tb_placement_cells(instance, placed->placement, &size);
    must_allocate(cells != NULL);
    for (int32_t k = 0; k < size; k++)
      written.board.cells[cells[k].row * written.board.width + cells[k].col] = (uint8_t)placed->letter;
    free(cells);
    int32_t least = tb_piece_least(&written, piece), most = written.pieces[piece].copies;
    if (most != TB_UNLIMITED)
      must_allocate(tb_piece_set_range(&written, piece, least + 1, most + 1));
    else if (least > 0)
      must_allocate(tb_piece_set_range(&written, piece, least + 1, most));
  }
  return written;
}

static void add_cells_marked(text *out, const tb_instance *written, uint8_t mark) {
  const tb_grid *board = &written->board;
  const char *before = "[";
  text_add(out, "[");
  for (int32_t i = 0; i < board->height * board->width; i++) {
    if (board->cells[i] != mark)
      continue;
    tb_point point = tb_grid_point(board, (tb_cell){i / board->width, i % board->width});
    text_add(out, before);
    add_coordinates(out, tb_instance_lattice(written), tb_point_plus(written->origin, point), ", ");
    text_add(out, "]");
    before = ", [";
  }
  text_add(out, "]");
}

static void add_cell_lists(text *out, const tb_instance *written) {
  text_add(out, "{cells: ");
  add_cells_marked(out, written, 1);
  if (written->optional.cells) {
    text_add(out, ", optional: ");
    add_cells_marked(out, written, OPTIONAL_MARK);
  }
  text_add(out, "}\n");
}

/* The members `lattice` and `wrap`, unless they are as usual. */
static void geometry_set_json(json_object *object, const tb_instance *instance) {
  if (instance->lattice != TB_SQUARE)
    json_set(object, "lattice", json_new_string(tb_instance_lattice(instance)->name));
  if (!instance->wrap)
    return;
  json_object *axes = json_new_array();
  for (int axis = 0; axis < TB_AXES; axis++)
    if (instance->wrap >> axis & 1)
      json_append(axes, json_new_string(TB_AXIS_NAMES[axis]));
  json_set(object, "wrap", axes);
}

static void add_yaml_geometry(text *out, const tb_instance *instance) {
  if (instance->lattice != TB_SQUARE)
    text_addf(out, "lattice: %s\n", tb_instance_lattice(instance)->name);
  if (!instance->wrap)
    return;
  text_add(out, "wrap: [");
  add_wrap_names(out, instance->wrap, ", ");
  text_add(out, "]\n");
}

static json_object *copies_to_json(const tb_instance *instance, int32_t piece) {
  int32_t copies = instance->pieces[piece].copies;
  if (tb_piece_least(instance, piece) == GREATER(copies, 0))
    return copies == TB_UNLIMITED ? NULL : json_new_integer(copies);
  text range = {0};
  piece_add_copies(instance, piece, &range);
  json_object *value = json_new_string(range.bytes);
  text_free(&range);
  return value;
}

static json_object *piece_to_json(const tb_instance *instance, int32_t piece, bool with_label) {
  json_object *object = json_new_object();
  json_set(object, "shape",
           rows_to_json(tb_instance_lattice(instance), &instance->pieces[piece].shape, ".#"));
  json_set(object, "copies", copies_to_json(instance, piece));
  if (tb_piece_worth(instance, piece) != 1)
    json_set(object, "worth", json_new_integer(tb_piece_worth(instance, piece)));
  if (with_label && tb_piece_label(instance, piece))
    json_set(object, "label", json_new_string(tb_piece_label(instance, piece)));
  return object;
}

static void add_piece(text *out, const tb_instance *instance, int32_t piece) {
  json_object *object = piece_to_json(instance, piece, true);
  const char *before = "  - {";
  json_object_iter member;
  json_object_object_foreachC(object, member) {
    if (member.val)
      text_addf(out, "%s%s: %s", before, member.key, json_on_one_line(member.val));
    before = ", ";
  }
  text_add(out, "}\n");
  json_object_put(object);
}

static void add_file(const tb_instance *instance, text *out) {
  text_addf(out, "problem: %s\n", tb_problem_name(instance->problem));
  add_yaml_geometry(out, instance);
  text_add(out, "board: ");
  tb_instance written = as_written(instance);
  bool needs_drawing = instance->wrap || tb_placed_at(instance, 0);
  if (tb_instance_origin(instance) && !needs_drawing)
    add_cell_lists(out, &written);
  else
    add_yaml_block(out, tb_instance_lattice(instance), &written.board, "#.", "  ");
  text_add(out, "pieces:\n");
  for (int32_t i = 0; i < written.piece_count; i++)
    add_piece(out, &written, i);
  tb_instance_free(&written);

  unsigned features = tb_instance_features(instance);
  add_yaml_moves(instance, out);
  text_add(out, instance->maximize_cells ? "maximize: cells\n" : "");
  text_add(out, features & TB_GAPS ? "gaps: true\n" : "");
  if (features & TB_DISTINCT)
    text_addf(out, "distinct: %s\n", features & TB_ROTATIONS ? ROTATIONS_WORD : "true");
}

/* A copy that shows its optional cells if they matter, or else nothing. */
static tb_instance as_asked(const tb_instance *instance) {
  tb_instance asked = {0};
  if (instance->optional.cells && tb_problem_at(instance->problem)->is_exact_cover) {
    must_allocate(tb_instance_copy(instance, &asked));
    mark_optional_cells(&asked);
  }
  return asked;
}

static void set_json(json_object *object, const tb_instance *instance, bool is_question) {
  tb_instance written = is_question ? as_asked(instance) : as_written(instance);
  const tb_instance *shown = written.pieces ? &written : instance;
  unsigned features = tb_instance_features(shown);
  geometry_set_json(object, instance);
  json_set(object, "board", rows_to_json(tb_instance_lattice(instance), &shown->board, "#."));
  json_object *pieces = json_new_array();
  for (int32_t i = 0; i < shown->piece_count; i++)
    json_append(pieces, piece_to_json(shown, i, !is_question));
  json_set(object, "pieces", pieces);
  tb_instance_free(&written);

  const char *goal = features & TB_WORTHS ? "worth" : instance->maximize_cells ? "cells" : "pieces";
  json_set(object, "maximize", json_new_string(goal));
  moves_set_json(object, instance);
  if (features & TB_GAPS)
    json_set(object, "gaps", json_new_boolean(true));
  if (features & TB_DISTINCT)
    json_set(object, "distinct",
             features & TB_ROTATIONS ? json_new_string(ROTATIONS_WORD) : json_new_boolean(true));
}

void board_set_json(json_object *object, const tb_instance *instance) {
  const tb_lattice *lattice = tb_instance_lattice(instance);
  tb_instance written = as_written(instance);
  geometry_set_json(object, instance);
  json_set(object, "board", rows_to_json(lattice, &written.board, "#."));
  tb_instance_free(&written);
  tb_point origin = tb_board_origin(instance);
  if (!tb_instance_origin(instance) && instance->lattice == TB_SQUARE)
    return;
  cell_coordinates at;
  tb_point_to_coordinates(lattice, origin, at);
  json_object *coordinates = json_new_array();
  for (int32_t i = 0; i < tb_coordinate_count(lattice); i++)
    json_append(coordinates, json_new_integer(at[i]));
  json_set(object, "origin", coordinates);
}

static void add_cell(const tb_instance *instance, tb_cell cell, text *out) {
  tb_point point = tb_point_plus(tb_board_origin(instance), tb_grid_point(&instance->board, cell));
  text_add(out, " (");
  add_coordinates(out, tb_instance_lattice(instance), point, ",");
  text_add(out, ")");
}

static void add_step(const tb_instance *instance, tb_placement step, text *out) {
  if (step.piece < 0) {
    text_add(out, "leave");
    add_cell(instance, (tb_cell){step.row, step.col}, out);
    text_add(out, " empty");
    return;
  }
  int32_t size;
  tb_cell *cells = tb_placement_cells(instance, step, &size);
  must_allocate(cells != NULL);
  text_add(out, "lay");
  for (int32_t i = 0; i < size; i++)
    add_cell(instance, cells[i], out);
  free(cells);
}

static json_object *label_to_json(const tb_instance *instance, tb_placement step) {
  return json_new_string(tb_piece_label(instance, step.piece));
}

const instance_form PUZZLE_FORM = {.name = "puzzle",
                                   .solution_word = "tiling",
                                   .suffix = ".yaml",
                                   .comment_mark = '#',
                                   .has_grid = true,
                                   .measure = measure,
                                   .add_wire = add_wire,
                                   .take_wire = take_wire,
                                   .add_file = add_file,
                                   .set_json = set_json,
                                   .add_step = add_step,
                                   .step_to_json = placement_to_json,
                                   .label_to_json = label_to_json};
