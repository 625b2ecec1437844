/* A board and its pieces. A step lays a piece, or leaves a cell empty. */
#include "formats/form.h"
#include "formats/grid_write.h"
#include "formats/instance_write.h"
#include "util/memory.h"

#include <stdlib.h>

enum { MOST_SMALL_PIECES = 200, BYTES_A_LISTED_CELL = 10 };

static instance_size measure(const tb_instance *instance) {
  const tb_grid *board = &instance->board;
  instance_size size = {.height = board->height, .width = board->width, .bytes = grid_bytes(board)};
  size.free_cells = size.most_steps = tb_grid_count(board);
  size.is_small =
      board->height * board->width <= MOST_SMALL_CELLS && instance->piece_count <= MOST_SMALL_PIECES;
  if (tb_instance_origin(instance))
    size.bytes *= BYTES_A_LISTED_CELL;
  for (int32_t i = 0; i < instance->piece_count; i++)
    size.bytes += grid_bytes(&instance->pieces[i].shape);
  return size;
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
}

/* A copy in which each placed piece is letters on the board again, and has its copy back. */
static tb_instance as_written(const tb_instance *instance) {
  tb_instance written;
  must_allocate(tb_instance_copy(instance, &written));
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

static void add_cell_list(text *out, const tb_grid *grid, tb_point origin) {
  const char *before = "{cells: [";
  for (int32_t i = 0; i < grid->height * grid->width; i++) {
    if (!grid->cells[i])
      continue;
    text_addf(out, "%s[%d, %d]", before, origin.row + i / grid->width, origin.col + i % grid->width);
    before = ", ";
  }
  text_add(out, "]}\n");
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
  json_set(object, "shape", rows_to_json(&instance->pieces[piece].shape, ".#"));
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
  text_addf(out, "problem: %s\nboard: ", tb_problem_name(instance->problem));
  tb_instance written = as_written(instance);
  if (tb_instance_origin(instance))
    add_cell_list(out, &written.board, *tb_instance_origin(instance));
  else
    add_yaml_block(out, &written.board, "#.", "  ");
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

static void set_json(json_object *object, const tb_instance *instance, bool is_question) {
  tb_instance written = is_question ? (tb_instance){0} : as_written(instance);
  const tb_instance *shown = is_question ? instance : &written;
  unsigned features = tb_instance_features(shown);
  json_set(object, "board", rows_to_json(&shown->board, "#."));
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
  tb_instance written = as_written(instance);
  json_set(object, "board", rows_to_json(&written.board, "#."));
  tb_instance_free(&written);
  const tb_point *origin = tb_instance_origin(instance);
  if (!origin)
    return;
  json_object *pair = json_new_array();
  json_append(pair, json_new_integer(origin->row));
  json_append(pair, json_new_integer(origin->col));
  json_set(object, "origin", pair);
}

static void add_step(const tb_instance *instance, tb_placement step, text *out) {
  if (step.piece < 0) {
    text_addf(out, "leave (%d,%d) empty", step.row, step.col);
    return;
  }
  int32_t size;
  tb_cell *cells = tb_placement_cells(instance, step, &size);
  must_allocate(cells != NULL);
  text_add(out, "lay");
  for (int32_t i = 0; i < size; i++)
    text_addf(out, " (%d,%d)", cells[i].row, cells[i].col);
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
