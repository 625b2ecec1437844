/* Named sets: the polyforms of each lattice's table, and the pieces of well-known puzzles. */
#include "model/error.h"
#include "model/polyforms.h"
#include "runtime/numbers.h"

#include <internal/lattice.h>
#include <internal/pieces.h>
#include <internal/text.h>
#include <stdio.h>
#include <string.h>
#include <tilebench/puzzle.h>

typedef struct {
  int32_t layers;
  const char *rows, *label; /* the rows of all layers */
} puzzle_piece;

static const puzzle_piece SOMA[] = {
    {1, "##/#.", "V"},       {1, "###/#..", "L"},     {1, "###/.#.", "T"},     {1, "##./.##", "Z"},
    {2, "##/#./../#.", "A"}, {2, "##/#./.#/..", "B"}, {2, "##/#./#./..", "P"}, {0}};
static const puzzle_piece BEDLAM[] = {{1, "##./.##/.#."},     {1, "##./.##/..#"},
                                      {1, ".#./###/.#."},     {2, "###/#../#../..."},
                                      {2, "###/#../.../#.."}, {2, "###/.#./#../..."},
                                      {2, "###/.#./.#./..."}, {2, "###/.#./.../.#."},
                                      {2, "###/..#/#../..."}, {2, "##./.##/#../..."},
                                      {2, "##./.##/.#./..."}, {2, "##./.#./.../.##"},
                                      {2, "##/#./.#/.."},     {0}};

typedef struct {
  const char *name;
  tb_lattice_id lattice;
  const puzzle_piece *pieces; /* NULL for all polyforms of `size` cells */
  int32_t size;
} piece_set;

static const piece_set PUZZLES[] = {{"soma", TB_CUBE, SOMA}, {"bedlam", TB_CUBE, BEDLAM}};

enum { MOST_SETS = TB_LATTICES * TB_LARGEST_POLYFORM + TB_COUNT_OF(PUZZLES), USUAL_SIZE = 4 };

typedef struct {
  piece_set sets[MOST_SETS];
  const char *names[MOST_SETS];
  size_t count;
} set_list;

static void list_set(set_list *list, piece_set set) {
  list->names[list->count] = set.name;
  list->sets[list->count++] = set;
}

static void list_own_sets(set_list *list, tb_lattice_id id) {
  const char *const *names = tb_lattice_at(id)->polyforms;
  for (int32_t size = 1; size <= TB_LARGEST_POLYFORM && names[size - 1]; size++)
    list_set(list, (piece_set){.name = names[size - 1], .lattice = id, .size = size});
  for (size_t i = 0; i < TB_COUNT_OF(PUZZLES); i++)
    if (PUZZLES[i].lattice == id)
      list_set(list, PUZZLES[i]);
}

static set_list all_sets(void) {
  set_list list = {0};
  for (int id = 0; id < TB_LATTICES; id++)
    list_own_sets(&list, (tb_lattice_id)id);
  return list;
}

static set_list sets_for(tb_lattice_id id) {
  const tb_lattice *lattice = tb_lattice_at(id);
  set_list list = {0};
  list_own_sets(&list, id);
  for (int32_t i = 0; i < lattice->plane_count; i++)
    list_own_sets(&list, lattice->planes[i].lattice);
  return list;
}

static const piece_set *find_set(const set_list *list, const char *name) {
  for (size_t i = 0; i < list->count; i++)
    if (!strcmp(name, list->names[i]))
      return &list->sets[i];
  return NULL;
}

const char *tb_own_set_at(tb_lattice_id lattice, size_t index) {
  set_list list = {0};
  if (tb_lattice_at(lattice))
    list_own_sets(&list, lattice);
  return index < list.count ? list.names[index] : NULL;
}

const char *tb_set_name_at(size_t index) {
  return tb_own_set_at(TB_SQUARE, index);
}

bool tb_looks_like_set(const char *name) {
  set_list all = all_sets();
  return strstr(name, "mino") || tb_nearest_name(name, all.names, all.count);
}

bool tb_set_is_a_puzzle(const char *name) {
  set_list all = all_sets();
  const piece_set *set = find_set(&all, name);
  return set && set->pieces;
}

void tb_name_hosts(tb_lattice_id own, char *names, size_t room) {
  const char *hosts[TB_LATTICES] = {tb_lattice_at(own)->name};
  size_t count = 1, used = 0;
  for (size_t id = 0; id < TB_LATTICES; id++)
    if (tb_lattice_plane(tb_lattice_at(id), own))
      hosts[count++] = tb_lattice_at(id)->name;
  for (size_t i = 0; i < count && used < room; i++) {
    const char *before = i == 0 ? "" : i + 1 < count ? ", " : " or ";
    used += (size_t)snprintf(names + used, room - used, "%s%s", before, hosts[i]);
  }
}

static bool fail_without_set(tb_lattice_id id, const set_list *usable, const char *name, tb_error *error) {
  set_list all = all_sets();
  const piece_set *set = find_set(&all, name);
  if (!set) {
    const char *nearest = tb_nearest_name(name, all.names, all.count);
    const set_list *offered = nearest && !find_set(usable, nearest) ? &all : usable;
    return tb_unknown_name(error, "set", name, offered->names, offered->count);
  }
  const tb_lattice *lattice = tb_lattice_at(id);
  const char *instead = set->size > 0 ? lattice->polyforms[set->size - 1] : NULL;
  char hosts[TB_HOST_NAMES];
  tb_name_hosts(set->lattice, hosts, sizeof hosts);
  return TB_FAIL(error, "the %s lattice has no set '%s', which needs the lattice %s; it has sets such as %s",
                 lattice->name, name, hosts, instead ? instead : lattice->polyforms[USUAL_SIZE - 1]);
}

static bool add_puzzle_piece(tb_instance *instance, const puzzle_piece *piece, int32_t copies,
                             tb_error *error) {
  tb_grid shape;
  if (!tb_grid_parse(piece->rows, '#', '.', &shape, error))
    return false;
  shape.layers = piece->layers;
  bool ok = tb_instance_add_piece(instance, &shape, copies) &&
            tb_piece_set_label(instance, instance->piece_count - 1, piece->label);
  tb_grid_free(&shape);
  return ok || TB_FAIL(error, TB_OUT_OF_MEMORY);
}

bool tb_instance_add_set(tb_instance *instance, const char *set, int32_t copies, tb_error *error) {
  const tb_lattice *lattice = tb_instance_lattice(instance);
  if (!lattice)
    return TB_FAIL(error, "there is no lattice number %d", (int)instance->lattice);
  set_list usable = sets_for(instance->lattice);
  const piece_set *found = find_set(&usable, set);
  if (!found)
    return fail_without_set(instance->lattice, &usable, set, error);
  if (!found->pieces)
    return tb_add_polyforms(instance, tb_lattice_plane(lattice, found->lattice), found->size, copies, error);
  bool ok = true;
  for (const puzzle_piece *piece = found->pieces; ok && piece->rows; piece++)
    ok = add_puzzle_piece(instance, piece, copies, error);
  return ok;
}
