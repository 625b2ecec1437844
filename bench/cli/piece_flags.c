#include "cli/piece_flags.h"

#include "config/instance_file.h"
#include "config/instance_keys.h"
#include "config/lattice_keys.h"
#include "config/piece_words.h"
#include "formats/form.h"
#include "formats/instance_write.h"
#include "util/memory.h"
#include "util/problems.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool add_pieces(const void *context, tb_instance *instance, fault *why) {
  const piece_flags *flags = context;
  for (size_t i = 0; i < flags->pieces.count; i++)
    if (!add_piece_word(instance, flags->pieces.items[i], why))
      return FAIL(why, "--piece '%s': %s", flags->pieces.items[i], why->message);
  tb_error error;
  return tb_instance_check(instance, NULL, &error) || FAIL(why, "--piece: %s", error.message);
}

static bool change_rules(const void *context, tb_instance *instance, fault *why) {
  (void)why;
  const piece_flags *flags = context;
  instance->reflect |= flags->reflect;
  instance->no_rotate |= flags->no_rotate;
  if (flags->wrap.count > 0)
    instance->wrap = flags->changes.wrap;
  if (flags->maximize)
    instance->maximize_cells = !strcmp(flags->maximize, GOAL_NAMES[GOAL_CELLS]);
  if (flags->gaps)
    must_allocate(tb_instance_set_gaps(instance, true));
  if (flags->distinct)
    set_distinct(instance, true, !strcmp(flags->distinct, ROTATIONS_WORD));
  return true;
}

/* These flags are all about grids, so the changes learn of one that is given. */
static bool check_grid_flags(piece_flags *flags, tb_problem problem, fault *why) {
  const struct {
    const char *name;
    bool is_given;
    problem_set problems;
  } rows[] = {{"--board", flags->board != NULL, problems_with_boards()},
              {"--free", flags->free_characters != NULL, problems_with_boards()},
              {"--piece", flags->pieces.count > 0, problems_with_boards()},
              {"--lattice", flags->lattice != NULL, problems_with_boards()},
              {"--wrap", flags->wrap.count > 0, problems_with_boards()},
              {"--reflect", flags->reflect, all_problems()},
              {"--no-rotate", flags->no_rotate, all_problems()},
              {"--gaps", flags->gaps, exact_cover_problems()},
              {"--distinct", flags->distinct != NULL, counting_problems()},
              {"--maximize", flags->maximize != NULL, maximizing_problems()}};
  for (size_t i = 0; i < COUNT_OF(rows); i++) {
    if (!rows[i].is_given)
      continue;
    if (!problem_is_in(problem, rows[i].problems))
      return FAIL(why, "%s is for %s, and means nothing for %s", rows[i].name,
                  name_problems(rows[i].problems, ", ", " and ").string, tb_problem_name(problem));
    flags->changes.needs_grid = rows[i].name;
  }
  return true;
}

static bool check_from(const piece_flags *flags, fault *why) {
  if (strcmp(flags->from, DLX_WORD) != 0)
    return FAIL(why, "--from: '%s' is not " DLX_WORD "; other formats are told by their content",
                flags->from);
  return !flags->board || FAIL(why, "--board takes the place of a file, so it does not go with --from");
}

static bool check_goal_name(const char *goal, fault *why) {
  for (size_t i = 0; i < GOALS; i++)
    if (!strcmp(goal, GOAL_NAMES[i]))
      return true;
  return FAIL(why, "--maximize: '%s' is not pieces, cells or worth", goal);
}

static bool read_lattice_flags(piece_flags *flags, fault *why) {
  tb_error error;
  flags->changes.has_lattice = flags->lattice != NULL;
  if (flags->lattice && !tb_lattice_find(flags->lattice, &flags->changes.lattice, &error))
    return FAIL(why, "--lattice: %s", error.message);
  for (size_t i = 0; i < flags->wrap.count; i++)
    if (!parse_wrap(flags->wrap.items[i], &flags->changes.wrap, why))
      return FAIL(why, "--wrap: %s", why->message);
  return true;
}

/* The file may yet allow mirroring. */
static bool try_pieces(const piece_flags *flags, tb_problem problem, tb_lattice_id lattice, fault *why) {
  tb_instance trial = {.problem = problem, .reflect = true, .lattice = lattice};
  bool ok = add_pieces(flags, &trial, why);
  tb_instance_free(&trial);
  return ok;
}

/* Without --lattice, the file may be on any. With --board, nothing is waited for. */
static bool check_pieces(const piece_flags *flags, tb_problem problem, fault *why) {
  if (flags->pieces.count == 0 || flags->board || try_pieces(flags, problem, flags->changes.lattice, why))
    return true;
  fault unused;
  for (int lattice = TB_SQUARE + 1; !flags->lattice && lattice < TB_LATTICES; lattice++)
    if (try_pieces(flags, problem, (tb_lattice_id)lattice, &unused))
      return true;
  return false;
}

bool piece_flags_read(piece_flags *flags, const char *path, tb_problem problem, tb_cases *cases, fault *why) {
  if (flags->board && path)
    return FAIL(why, "--board takes the place of a file, so it does not go with '%s'", path);
  flags->changes = (case_changes){.change_rules = change_rules,
                                  .add_pieces = flags->pieces.count > 0 ? add_pieces : NULL,
                                  .context = flags,
                                  .free_characters = flags->free_characters,
                                  .reflects = flags->reflect,
                                  .goal = flags->maximize,
                                  .origin = "with these flags",
                                  .is_dlx = flags->from != NULL};
  if ((flags->from && !check_from(flags, why)) || !check_grid_flags(flags, problem, why) ||
      !read_lattice_flags(flags, why) || (flags->maximize && !check_goal_name(flags->maximize, why)) ||
      !check_pieces(flags, problem, why))
    return false;
  if (flags->board ? !instance_board_read("--board", flags->board, problem, &flags->changes, cases, why)
                   : !instance_file_read(path ? path : "-", problem, &flags->changes, cases, why))
    return false;
  if (flags->only_case <= cases->count)
    return true;
  fault_set(why, "--case %" PRIu64 ": the input has %zu", flags->only_case, cases->count);
  tb_cases_free(cases);
  return false;
}

void piece_flags_free(piece_flags *flags) {
  changes_free(&flags->changes);
  free(flags->pieces.items);
  free(flags->wrap.items);
}
