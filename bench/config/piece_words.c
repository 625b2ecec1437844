#include "config/piece_words.h"

#include "config/drawings.h"
#include "generate/shapes.h"
#include "util/memory.h"
#include "util/problems.h"
#include "util/units.h"

#include <internal/pieces.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_NAMED_PIECE = 5 };

static bool parse_number_of_copies(const char *word, int32_t *copies, fault *why) {
  uint64_t number = 0;
  bool ok = parse_whole(word, 0, TB_MAX_COPIES, &number, why);
  *copies = (int32_t)number;
  return ok;
}

bool parse_copies(const char *word, tb_problem problem, copy_range *copies, fault *why) {
  const char *dots = strstr(word, "..");
  if (!dots) {
    bool ok = parse_number_of_copies(word, &copies->most, why);
    copies->least = copies->most;
    copies->is_given = true;
    return ok;
  }
  if (!problem_is_in(problem, exact_cover_problems()))
    return FAIL(why, "a range of copies is for %s; %s takes one number, the most that it may use",
                name_problems(exact_cover_problems(), ", ", " and ").string, tb_problem_name(problem));
  if (dots == word)
    return FAIL(why, "the range '%.60s' needs its low end, as in 0..3", word);
  *copies = (copy_range){.most = TB_UNLIMITED, .is_given = true};
  char *low = copy_prefix(word, (size_t)(dots - word));
  const char *high = dots + strlen("..");
  bool ok = parse_number_of_copies(low, &copies->least, why) &&
            (!*high || parse_number_of_copies(high, &copies->most, why));
  free(low);
  if (!ok)
    return FAIL(why, "in the range '%.60s': %s", word, why->message);
  if (*high && copies->most < copies->least)
    return FAIL(why, "the range %d..%d is empty; the smaller number comes first", copies->least,
                copies->most);
  return true;
}

static void set_copies(tb_instance *instance, int32_t piece, copy_range copies) {
  if (copies.least != tb_piece_least(instance, piece) || copies.most != instance->pieces[piece].copies)
    must_allocate(tb_piece_set_range(instance, piece, copies.least, copies.most));
}

void add_piece_shape(tb_instance *instance, const tb_grid *shape, copy_range copies) {
  must_allocate(tb_instance_add_piece(instance, shape, copies.most));
  set_copies(instance, instance->piece_count - 1, copies);
}

bool is_piece_drawing(const tb_instance *instance, const char *word) {
  bool has_arrows = strchr(word, '^') || !strcmp(word, "v") || (unsigned char)*word > 0x7f;
  return strpbrk(word, "#./") || (has_arrows && tb_instance_lattice(instance)->part_count > 1);
}

static bool parse_shape(const tb_instance *instance, const char *name_or_rows, tb_grid *shape, fault *why) {
  const tb_lattice *lattice = tb_instance_lattice(instance);
  if (instance->lattice != TB_SQUARE && is_piece_drawing(instance, name_or_rows))
    return parse_drawing(name_or_rows, (drawing_rules){.lattice = lattice, .is_piece = true}, shape, why);
  tb_error error;
  return tb_piece_parse_on(lattice, name_or_rows, shape, &error) || FAIL(why, "%s", error.message);
}

bool add_piece_named(tb_instance *instance, const char *name_or_rows, copy_range copies, fault *why) {
  tb_grid shape;
  if (!parse_shape(instance, name_or_rows, &shape, why))
    return false;
  add_piece_shape(instance, &shape, copies);
  tb_grid_free(&shape);
  const char *name = strcmp(name_or_rows, "O1") ? name_or_rows : "I1"; /* the catalogue's name for it */
  if (!is_piece_drawing(instance, name))
    must_allocate(tb_piece_set_label(instance, instance->piece_count - 1, name));
  return true;
}

/* NULL if no piece of the catalogue is the same under the instance's moves. */
static const char *catalogue_name(const tb_instance *instance, const tb_grid *shape) {
  int32_t size = tb_grid_count(shape);
  for (size_t i = 0; size <= LARGEST_NAMED_PIECE && tb_piece_name_at(i); i++) {
    tb_grid named;
    if (!tb_piece_parse_on(tb_instance_lattice(instance), tb_piece_name_at(i), &named, NULL))
      return NULL;
    bool is_same = tb_grid_count(&named) == size && moves_onto(instance, &named, shape);
    tb_grid_free(&named);
    if (is_same)
      return tb_piece_name_at(i);
  }
  return NULL;
}

bool add_piece_set(tb_instance *instance, const char *set, copy_range copies, fault *why) {
  int32_t first = instance->piece_count;
  bool is_puzzle = tb_set_is_a_puzzle(set);
  if (is_puzzle && !copies.is_given)
    copies = (copy_range){.least = 1, .most = 1};
  tb_error error;
  int32_t number = copies.least > 0 ? copies.least : copies.most; /* some sets take no number, not even 1.. */
  if (!tb_instance_add_set(instance, set, number, &error))
    return FAIL(why, "%s", error.message);
  for (int32_t piece = first; piece < instance->piece_count; piece++) {
    set_copies(instance, piece, copies);
    const char *name = is_puzzle ? NULL : catalogue_name(instance, &instance->pieces[piece].shape);
    if (name)
      must_allocate(tb_piece_set_label(instance, piece, name));
  }
  return true;
}

bool add_piece_word(tb_instance *instance, const char *word, fault *why) {
  const char *colon = strchr(word, ':');
  copy_range copies = ANY_COPIES;
  if (colon && !parse_copies(colon + 1, instance->problem, &copies, why))
    return FAIL(why, "copies: %s", why->message);
  char *name = copy_prefix(word, strcspn(word, ":"));
  bool is_set = !is_piece_drawing(instance, name) && tb_looks_like_set(name);
  bool ok =
      is_set ? add_piece_set(instance, name, copies, why) : add_piece_named(instance, name, copies, why);
  free(name);
  return ok;
}
