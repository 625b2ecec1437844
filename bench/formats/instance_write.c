#include "formats/instance_write.h"

#include "util/memory.h"

#include <stdlib.h>
#include <string.h>
#include <tilebench/pieces.h>

void piece_add_copies(const tb_instance *instance, int32_t piece, text *out) {
  int32_t least = tb_piece_least(instance, piece), most = instance->pieces[piece].copies;
  if (least != most)
    text_addf(out, "%d..", least);
  if (most != TB_UNLIMITED)
    text_addf(out, "%d", most);
}

bool is_own_label(const char *label) {
  for (size_t i = 0; label && tb_piece_name_at(i); i++)
    if (!strcmp(label, tb_piece_name_at(i)))
      return false;
  return label != NULL;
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

/* `symbols` holds the characters for 0 and 1. Any other cell is a letter. */
static void add_row(text *out, const tb_grid *grid, int32_t row, const char *symbols) {
  char line[TB_MAX_SIDE];
  const uint8_t *cells = grid->cells + (size_t)row * grid->width;
  for (int32_t col = 0; col < grid->width; col++)
    line[col] = (char)(cells[col] > 1 ? cells[col] : symbols[cells[col]]);
  text_add_bytes(out, line, grid->width);
}

static json_object *rows_to_json(const tb_grid *grid, const char *symbols) {
  json_object *rows = json_new_array();
  text line = {0};
  for (int32_t row = 0; row < grid->height; row++) {
    text_clear(&line);
    add_row(&line, grid, row, symbols);
    json_append(rows, json_new_string(line.bytes));
  }
  text_free(&line);
  return rows;
}

static void add_block(text *out, const tb_grid *grid, const char *symbols, const char *indent) {
  if (grid->height == 0 || grid->width == 0) {
    text_addf(out, "{height: %d, width: %d}\n", grid->height, grid->width);
    return;
  }
  text_add(out, "|\n");
  for (int32_t row = 0; row < grid->height; row++) {
    text_add(out, indent);
    add_row(out, grid, row, symbols);
    text_add_char(out, '\n');
  }
}

static void add_cell_list(text *out, const tb_grid *grid, tb_cell origin) {
  const char *before = "{cells: [";
  for (int32_t i = 0; i < grid->height * grid->width; i++) {
    if (!grid->cells[i])
      continue;
    text_addf(out, "%s[%d, %d]", before, origin.row + i / grid->width, origin.col + i % grid->width);
    before = ", ";
  }
  text_add(out, "]}\n");
}

static bool has_range(const tb_instance *instance, int32_t piece) {
  return tb_piece_least(instance, piece) != GREATER(instance->pieces[piece].copies, 0);
}

static void add_value(text *out, json_object *value) {
  text_add(out, json_on_one_line(value));
  json_object_put(value);
}

static void add_piece(text *out, const tb_instance *instance, int32_t piece) {
  text_add(out, "  - {shape: ");
  add_value(out, rows_to_json(&instance->pieces[piece].shape, ".#"));
  if (instance->pieces[piece].copies != TB_UNLIMITED || has_range(instance, piece)) {
    text_add(out, ", copies: ");
    piece_add_copies(instance, piece, out);
  }
  if (tb_piece_worth(instance, piece) != 1)
    text_addf(out, ", worth: %d", tb_piece_worth(instance, piece));
  if (tb_piece_label(instance, piece)) {
    text_add(out, ", label: ");
    add_value(out, json_new_string(tb_piece_label(instance, piece)));
  }
  text_add(out, "}\n");
}

void instance_add_yaml(const tb_instance *instance, text *out) {
  text_addf(out, "problem: %s\n", tb_problem_name(instance->problem));
  if (tb_problem_at(instance->problem)->has_figures) {
    text_add(out, "figures:\n");
    for (int i = 0; i < 2; i++) {
      text_add(out, "  - ");
      add_block(out, &instance->figures[i], "01", "    ");
    }
  } else {
    tb_instance written = as_written(instance);
    text_add(out, "board: ");
    if (tb_instance_origin(instance))
      add_cell_list(out, &written.board, *tb_instance_origin(instance));
    else
      add_block(out, &written.board, "#.", "  ");
    text_add(out, "pieces:\n");
    for (int32_t i = 0; i < written.piece_count; i++)
      add_piece(out, &written, i);
    tb_instance_free(&written);
  }
  unsigned features = tb_instance_features(instance);
  text_add(out, instance->reflect ? "reflect: true\n" : "");
  text_add(out, instance->no_rotate ? "rotate: false\n" : "");
  text_add(out, instance->maximize_cells ? "maximize: cells\n" : "");
  text_add(out, features & TB_GAPS ? "gaps: true\n" : "");
  if (features & TB_DISTINCT)
    text_addf(out, "distinct: %s\n", features & TB_ROTATIONS ? ROTATIONS_WORD : "true");
}

static json_object *copies_to_json(const tb_instance *instance, int32_t piece) {
  int32_t copies = instance->pieces[piece].copies;
  if (!has_range(instance, piece))
    return copies == TB_UNLIMITED ? NULL : json_new_integer(copies);
  text range = {0};
  piece_add_copies(instance, piece, &range);
  json_object *value = json_new_string(range.bytes);
  text_free(&range);
  return value;
}

static json_object *pieces_to_json(const tb_instance *instance, bool with_labels) {
  json_object *pieces = json_new_array();
  for (int32_t i = 0; i < instance->piece_count; i++) {
    json_object *piece = json_new_object();
    json_set(piece, "shape", rows_to_json(&instance->pieces[i].shape, ".#"));
    json_set(piece, "copies", copies_to_json(instance, i));
    if (tb_piece_worth(instance, i) != 1)
      json_set(piece, "worth", json_new_integer(tb_piece_worth(instance, i)));
    if (with_labels && tb_piece_label(instance, i))
      json_set(piece, "label", json_new_string(tb_piece_label(instance, i)));
    json_append(pieces, piece);
  }
  return pieces;
}

static json_object *to_json(const tb_instance *instance, bool with_labels) {
  unsigned features = tb_instance_features(instance);
  json_object *object = json_new_object();
  json_set(object, "problem", json_new_string(tb_problem_name(instance->problem)));
  if (tb_problem_at(instance->problem)->has_figures) {
    json_object *figures = json_new_array();
    for (int i = 0; i < 2; i++)
      json_append(figures, rows_to_json(&instance->figures[i], "01"));
    json_set(object, "figures", figures);
  } else {
    const char *goal = features & TB_WORTHS ? "worth" : instance->maximize_cells ? "cells" : "pieces";
    json_set(object, "board", rows_to_json(&instance->board, "#."));
    json_set(object, "pieces", pieces_to_json(instance, with_labels));
    json_set(object, "maximize", json_new_string(goal));
  }
  json_set(object, "reflect", json_new_boolean(instance->reflect));
  json_set(object, "rotate", json_new_boolean(!instance->no_rotate));
  if (features & TB_GAPS)
    json_set(object, "gaps", json_new_boolean(true));
  if (features & TB_DISTINCT)
    json_set(object, "distinct",
             features & TB_ROTATIONS ? json_new_string(ROTATIONS_WORD) : json_new_boolean(true));
  return object;
}

json_object *instance_to_json(const tb_instance *instance) {
  tb_instance written = as_written(instance);
  json_object *object = to_json(&written, true);
  tb_instance_free(&written);
  return object;
}

void board_set_json(json_object *object, const tb_instance *instance) {
  tb_instance written = as_written(instance);
  json_set(object, "board", rows_to_json(&written.board, "#."));
  tb_instance_free(&written);
  const tb_cell *origin = tb_instance_origin(instance);
  if (!origin)
    return;
  json_object *pair = json_new_array();
  json_append(pair, json_new_integer(origin->row));
  json_append(pair, json_new_integer(origin->col));
  json_set(object, "origin", pair);
}

const tb_instance *merged_instance(const tb_instance *instance, tb_instance *room) {
  const tb_instance *merged = tb_instance_merged(instance, room);
  must_allocate(merged != NULL);
  return merged;
}

json_object *question_to_json(const tb_instance *instance) {
  tb_instance room;
  json_object *question = to_json(merged_instance(instance, &room), false);
  tb_instance_free(&room);
  return question;
}
