#include "config/piece_list.h"

#include "config/cell_list.h"
#include "config/drawings.h"
#include "config/keys.h"
#include "config/piece_words.h"
#include "formats/grid_write.h"
#include "formats/instance_write.h"
#include "formats/yaml_hints.h"
#include "util/memory.h"
#include "util/problems.h"

#include <internal/pieces.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/text.h>

typedef struct {
  tb_instance *instance;
  int32_t first; /* of the pieces that the item at hand adds */
  copy_range copies;
  text label;
} piece_reading;

static bool is_drawn(const yaml_node *node, const piece_reading *pieces) {
  return node->kind != NODE_TEXT || node->style == STYLE_BLOCK ||
         is_piece_drawing(pieces->instance, node->text);
}

/* It frees the shape. */
static void add_grid(tb_grid *shape, piece_reading *pieces) {
  add_piece_shape(pieces->instance, shape, pieces->copies);
  add_joined_drawing(&pieces->label, tb_instance_lattice(pieces->instance), shape, ".#");
  tb_grid_free(shape);
}

static bool add_drawn(const yaml_node *node, piece_reading *pieces, fault *why) {
  tb_grid shape;
  drawing_rules rules = {.lattice = tb_instance_lattice(pieces->instance), .is_piece = true};
  if (!read_drawing(node, rules, &shape, why))
    return false;
  add_grid(&shape, pieces);
  return true;
}

static bool add_cells(const yaml_node *node, void *target, fault *why) {
  piece_reading *pieces = target;
  tb_grid shape;
  if (!read_piece_cells(node, tb_instance_lattice(pieces->instance), &shape, why))
    return false;
  add_grid(&shape, pieces);
  return true;
}

static bool add_shape(const yaml_node *node, void *target, fault *why) {
  piece_reading *pieces = target;
  if (is_drawn(node, pieces))
    return add_drawn(node, pieces, why);
  text_add(&pieces->label, node->text);
  return add_piece_named(pieces->instance, node->text, pieces->copies, why) || BLAME(why, node);
}

static bool add_set(const yaml_node *node, void *target, fault *why) {
  piece_reading *pieces = target;
  if (!expect_text(node, "the name of a set, or its number of cells", why))
    return false;
  const char *name = node->text;
  if (*name && !name[strspn(name, "0123456789")]) {
    const char *const *names = tb_instance_lattice(pieces->instance)->polyforms;
    unsigned long long size = strtoull(name, NULL, 10), largest = TB_LARGEST_POLYFORM;
    while (!names[largest - 1])
      largest--;
    if (size < 1 || size > largest)
      return FAIL_AT(why, node, "%.60s is outside the limits of 1 to %llu cells for a set", name, largest);
    name = names[size - 1];
  }
  text_add(&pieces->label, name);
  return add_piece_set(pieces->instance, name, pieces->copies, why) || BLAME(why, node);
}

static bool read_copies(const yaml_node *node, void *target, fault *why) {
  piece_reading *pieces = target;
  pieces->copies.is_given = true;
  if (node->kind == NODE_NULL && *node->text)
    return true;
  return expect_text(node, "a whole number, or a range such as 1..3", why) &&
         (parse_copies(node->text, pieces->instance->problem, &pieces->copies, why) || BLAME(why, node));
}

static bool read_worth(const yaml_node *node, void *target, fault *why) {
  piece_reading *pieces = target;
  uint64_t worth = 0;
  if (!problem_is_in(pieces->instance->problem, maximizing_problems()))
    return FAIL_AT(why, node, "'worth' means nothing for %s; it is for %s",
                   tb_problem_name(pieces->instance->problem),
                   name_problems(maximizing_problems(), ", ", " and ").string);
  if (!read_whole(node, 1, TB_MAX_WORTH, &worth, why))
    return false;
  for (int32_t piece = pieces->first; piece < pieces->instance->piece_count; piece++)
    must_allocate(tb_piece_set_worth(pieces->instance, piece, (int32_t)worth));
  return true;
}

/* Besides control characters, those that YAML or XML would not give back as they were written. */
static bool is_printable(const char *label) {
  static const char *const UNFIT[] = {"\u2028", "\u2029", "\ufffe", "\uffff"};
  text shown = {0};
  text_add_printable(&shown, label);
  bool ok = !strchr(label, '\n') && !strcmp(text_string(&shown), label);
  text_free(&shown);
  for (size_t i = 0; i < COUNT_OF(UNFIT); i++)
    ok = ok && !strstr(label, UNFIT[i]);
  return ok;
}

static bool read_label(const yaml_node *node, void *target, fault *why) {
  piece_reading *pieces = target;
  if (!expect_text(node, "a label", why))
    return false;
  if (!*node->text || strlen(node->text) > LONGEST_NAME || !is_printable(node->text))
    return FAIL_AT(why, node, "a label is one line of 1 to %d bytes, with no control character",
                   LONGEST_NAME);
  for (int32_t piece = pieces->first; piece < pieces->instance->piece_count; piece++)
    must_allocate(tb_piece_set_label(pieces->instance, piece, node->text));
  return true;
}

/* YAML reads `T4: 4` as a map. */
static bool has_no_piece_as_key(const yaml_node *map, fault *why) {
  if (map->count != 1 || !map->items[0]->text)
    return true;
  const char *name = map->keys[0]->text;
  bool names_piece = !is_own_label(name) || tb_looks_like_set(name);
  return !names_piece ||
         FAIL_AT(why, map, "write the copies with no blank, as in %.60s:%.60s", name, map->items[0]->text);
}

static bool add_from_map(const yaml_node *map, piece_reading *pieces, fault *why) {
  static const key KEYS[] = {{"copies", read_copies}, {"shape", add_shape}, {"cells", add_cells},
                             {"set", add_set},        {"name", add_shape},  {"worth", read_worth},
                             {"label", read_label}};
  const yaml_node *source;
  return has_no_piece_as_key(map, why) &&
         find_one_of(map, (const char *const[]){"shape", "cells", "set", "name"}, 4, &source, why) &&
         read_map(map, "a piece", KEYS, COUNT_OF(KEYS), pieces, why) &&
         (source || FAIL_AT(why, map, "this piece needs a 'shape', 'cells', a 'set' or a 'name'"));
}

static bool add_item(const yaml_node *item, piece_reading *pieces, fault *why) {
  if (item->kind == NODE_MAP)
    return add_from_map(item, pieces, why);
  if (item->kind == NODE_NULL)
    return loses_no_row(item, why) && fail_wanting(item, "a piece", why);
  if (item->kind == NODE_TEXT && item->style != STYLE_BLOCK &&
      (strchr(item->text, ':') || !is_drawn(item, pieces))) {
    text_add_bytes(&pieces->label, item->text, strcspn(item->text, ":"));
    return add_piece_word(pieces->instance, item->text, why) || BLAME(why, item);
  }
  /* ["##", "#."] could be one piece or two, so a bare drawing must hold all of its rows. */
  if (item->kind == NODE_LIST || (item->style != STYLE_BLOCK && !strpbrk(item->text, "/\n")))
    return FAIL_AT(why, item,
                   "a piece is a name such as L3, {shape: [\"##\", \"#.\"]} or {set: pentominoes}");
  return add_drawn(item, pieces, why);
}

/* What the pieces of the item at hand have besides their shapes. */
static void add_to_label(piece_reading *pieces) {
  const tb_instance *instance = pieces->instance;
  if (instance->pieces[pieces->first].copies != TB_UNLIMITED || tb_piece_least(instance, pieces->first) > 0) {
    text_add_char(&pieces->label, '*');
    piece_add_copies(instance, pieces->first, &pieces->label);
  }
  if (tb_piece_worth(instance, pieces->first) != 1)
    text_addf(&pieces->label, "@%d", tb_piece_worth(instance, pieces->first));
}

bool read_pieces(const yaml_node *list, tb_instance *instance, text *label, fault *why) {
  if (list->kind == NODE_LIST && !loses_no_row(list, why))
    return false;
  piece_reading pieces = {instance};
  bool ok = item_count(list) > 0 || FAIL_AT(why, list, "the list of pieces is empty");
  for (size_t i = 0; ok && i < item_count(list); i++) {
    pieces.first = instance->piece_count;
    pieces.copies = ANY_COPIES;
    text_add(&pieces.label, i ? "+" : "");
    ok = add_item(item_at(list, i), &pieces, why) &&
         (instance->piece_count <= TB_MAX_KINDS ||
          FAIL_AT(why, item_at(list, i), "the pieces are past the limit of %d kinds", TB_MAX_KINDS));
    if (ok)
      add_to_label(&pieces);
  }
  if (label)
    text_add(label, text_string(&pieces.label));
  text_free(&pieces.label);
  return ok;
}
