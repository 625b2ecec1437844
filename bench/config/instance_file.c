#include "config/instance_file.h"

#include "config/instance_keys.h"
#include "config/lattice_keys.h"
#include "formats/form.h"
#include "generate/judge.h"
#include "util/files.h"
#include "util/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <tilebench/exact_cover.h>
#include <tilebench/puzzle.h>
#include <tilebench/text.h>

enum { LARGEST_FILE = 1 << 30, MOST_CELLS = 1 << 30 };

static const char DIGITS[] = "0123456789";

/* A judge file starts with a number, and has no colon there. Reading UTF-16 as bytes does not change that. */
static bool looks_like_yaml(const text *file) {
  bool in_comment = false, in_content = false;
  for (size_t i = 0; i < file->length; i++) {
    char c = file->bytes[i];
    if (c == '\n' || c == '\r') {
      if (in_content)
        return false;
      in_comment = false;
    } else if (!in_comment && c > ' ' && c < 0x7f) {
      if (c == ':' || (!in_content && strchr("{[%-`", c)))
        return true;
      if (!in_content && c >= '0' && c <= '9')
        return false;
      in_comment = !in_content && c == '#';
      in_content = !in_comment;
    }
  }
  return false;
}

/* In a judge file some line starts with a number, even if a title comes before it. */
static bool looks_like_grid(const text *file) {
  bool in_line = false, has_cell = false;
  for (size_t i = 0; i < file->length; i++) {
    unsigned char c = (unsigned char)file->bytes[i];
    if (!in_line && isdigit(c))
      return false;
    has_cell |= c == '.' || c == '#' || c == '?' || isalpha(c);
    in_line = c != '\n' && c != '\r' && (in_line || isgraph(c));
  }
  return has_cell;
}

static bool read_yaml_case(const yaml_node *map, case_changes *changes, tb_instance *instance, fault *why) {
  static const key KEYS[] = {{"problem", read_problem}, INSTANCE_KEYS};
  tb_problem stated = instance->problem;
  if (yaml_find(map, "instances"))
    return FAIL_AT(why, map, "this is a suite, not an instance file; give it to 'tilebench run'");
  return read_map(map, "an instance", KEYS, COUNT_OF(KEYS), &stated, why) &&
         (stated == instance->problem ||
          FAIL_AT(why, yaml_find(map, "problem"), "this is an instance of %s, but %s was asked for",
                  tb_problem_name(stated), tb_problem_name(instance->problem))) &&
         read_instance(map, changes, instance, why);
}

static bool read_yaml_cases(const char *name, const text *file, tb_problem problem, case_changes *changes,
                            tb_cases *cases, fault *why) {
  yaml_tree *tree = yaml_parse(name, file->bytes, file->length, why);
  bool ok = tree != NULL;
  size_t cells = 0;
  for (size_t i = 0; ok && i < item_count(tree->root); i++) {
    const yaml_node *map = item_at(tree->root, i);
    tb_instance *instance = APPEND(cases->instances, cases->count);
    instance->problem = problem;
    ok = read_yaml_case(map, changes, instance, why);
    cells += (size_t)instance->board.height * instance->board.width;
    ok = ok &&
         (cells <= MOST_CELLS || FAIL_AT(why, map, "the file is past the limit of %d cells", MOST_CELLS));
  }
  yaml_tree_free(tree);
  for (size_t i = 0; ok && i < cases->count; i++)
    fill_open_board(&cases->instances[i]);
  if (!ok)
    tb_cases_free(cases);
  return ok;
}

bool instance_board_read(const char *name, const char *board, tb_problem problem, case_changes *changes,
                         tb_cases *cases, fault *why) {
  /* As if it were the one key of a YAML case, but with no comments, since '#' is a cell. */
  yaml_tree tree = {.name = (char *)name, .source = (char *)board};
  yaml_node key_node = {.kind = NODE_TEXT, .text = "board", .tree = &tree, .start = board, .end = board};
  yaml_node value = key_node, *keys = &key_node, *values = &value;
  value.text = tree.source;
  value.end = board + strlen(board);
  yaml_node map = {
      .kind = NODE_MAP, .keys = &keys, .items = &values, .count = 1, .tree = &tree, .start = board};
  *cases = (tb_cases){0};
  tb_instance *instance = APPEND(cases->instances, cases->count);
  instance->problem = problem;
  bool lacks_pieces = !judge_of(problem)->fixed_piece && !(changes && changes->add_pieces);
  bool ok =
      lacks_pieces
          ? FAIL(why, "%s: this is a board alone, and %s needs pieces: give --piece, or in a suite 'pieces'",
                 name, tb_problem_name(problem))
          : read_instance(&map, changes, instance, why);
  if (ok && instance->board.cells && tb_grid_count(&instance->board) == 0 && !tb_placed_at(instance, 0))
    ok = FAIL_AT(why, &value,
                 "the board has no free cell, since '.' is free and '#' is blocked; if '#' marks its cells, "
                 "give --free '#', or in a suite free: \"#\"");
  if (ok)
    fill_open_board(instance);
  else
    tb_cases_free(cases);
  return ok;
}

static void pass_on_warning(const char *name, const tb_cases *cases) {
  if (!cases->warning.message[0])
    return;
  fault warning;
  fault_set_in_file(&warning, name, &cases->warning);
  warn("%s", warning.message);
}

static bool change_judge_case(const char *name, case_changes *changes, tb_instance *instance, fault *why) {
  if (changes->lattice != TB_SQUARE)
    return FAIL(why, "%s: a judge's file is on the square lattice, but %s was asked for", name,
                tb_lattice_at(changes->lattice)->name);
  if (!changes_apply(changes, instance, why))
    return false;
  bool ok = check_wrap(instance, why) && check_placements(instance, changes_pieces(changes, instance), why);
  return ok || FAIL(why, "%s: %s", name, why->message);
}

static bool read_judge_cases(const char *name, const text *file, tb_problem problem, case_changes *changes,
                             tb_cases *cases, fault *why) {
  tb_error error;
  if (!tb_judge_read(problem, file->bytes, file->length, cases, &error))
    return FAIL_IN_FILE(why, name, &error);
  pass_on_warning(name, cases);
  bool ok = true;
  for (size_t i = 0; ok && changes && i < cases->count; i++)
    ok = change_judge_case(name, changes, &cases->instances[i], why);
  if (!ok)
    tb_cases_free(cases);
  return ok;
}

/* A count, and then a line of sizes. */
static bool starts_like_judge_file(const char *content) {
  const char *at = content + strspn(content, " \t\n");
  size_t digits = strspn(at, DIGITS), gap = strspn(at + digits, " \t\n");
  if (digits == 0 || !memchr(at + digits, '\n', gap))
    return false;
  at += digits + gap;
  digits = strspn(at, DIGITS);
  gap = strspn(at + digits, " \t");
  return digits > 0 && gap > 0 && isdigit((unsigned char)at[digits + gap]) && strpbrk(at, ".#");
}

/* A drawing in its own characters could look like anything, so only the plainest signs of a format count. */
static bool read_drawn_cases(const char *name, const text *file, tb_problem problem, case_changes *changes,
                             tb_cases *cases, fault *why) {
  tb_error error;
  size_t length;
  char *content = tb_text_decode(file->bytes, file->length, &length, &error);
  bool ok;
  if (!content)
    ok = FAIL_IN_FILE(why, name, &error);
  else if (looks_like_yaml(file) && strstr(content, "board"))
    ok = read_yaml_cases(name, file, problem, changes, cases, why);
  else if (starts_like_judge_file(content))
    ok = FAIL(why, "%s: free characters are for a drawing, and in a judge file '.' is always free", name);
  else
    ok = instance_board_read(name, content, problem, changes, cases, why);
  free(content);
  return ok;
}

bool instance_bytes_read(const char *name, const text *file, tb_problem problem, case_changes *changes,
                         tb_cases *cases, fault *why) {
  *cases = (tb_cases){0};
  bool has_own_characters = changes && changes->free_characters;
  if (!has_own_characters && looks_like_yaml(file))
    return read_yaml_cases(name, file, problem, changes, cases, why);
  if (has_own_characters || (!tb_problem_at(problem)->has_figures && looks_like_grid(file)))
    return read_drawn_cases(name, file, problem, changes, cases, why);
  return read_judge_cases(name, file, problem, changes, cases, why);
}

bool instance_dlx_read(const char *name, const text *file, tb_problem problem, tb_cases *cases, fault *why) {
  *cases = (tb_cases){0};
  tb_instance instance;
  tb_error error;
  if (!tb_dlx_read(problem, file->bytes, file->length, &instance, &cases->warning, &error))
    return FAIL_IN_FILE(why, name, &error);
  *APPEND(cases->instances, cases->count) = instance;
  pass_on_warning(name, cases);
  return true;
}

static bool has_dlx_suffix(const char *path) {
  const char *suffix = strrchr(path, '.');
  return suffix && !strcasecmp(suffix, COVER_FORM.suffix);
}

static bool check_dlx_request(const char *name, tb_problem problem, const case_changes *changes, fault *why) {
  if (!problem_is_in(problem, exact_cover_problems()))
    return FAIL(why, "%s: a DLX file is an exact cover, which is for %s, and not for %s", name,
                name_problems(exact_cover_problems(), ", ", " and ").string, tb_problem_name(problem));
  return !changes || !changes->needs_grid ||
         FAIL(why, "%s means nothing for %s, since a DLX file has no board or pieces", changes->needs_grid,
              name);
}

/* For a file that was refused as another format. */
static void suggest_dlx(const text *file, tb_problem problem, fault *why) {
  tb_instance instance;
  if (!problem_is_in(problem, exact_cover_problems()) ||
      !tb_dlx_read(problem, file->bytes, file->length, &instance, NULL, NULL))
    return;
  if (instance.exact_cover->item_count > 1 && instance.exact_cover->option_count > 0)
    fault_set(why, "%s\nIf it is an exact cover, give --from dlx, or in a suite from: dlx.", why->message);
  tb_instance_free(&instance);
}

bool instance_file_read(const char *path, tb_problem problem, case_changes *changes, tb_cases *cases,
                        fault *why) {
  const char *name = strcmp(path, "-") ? path : "<stdin>";
  bool is_dlx = has_dlx_suffix(path) || (changes && changes->is_dlx);
  if (is_dlx && !check_dlx_request(name, problem, changes, why))
    return false;
  text file = {0};
  bool ok = read_file(path, LARGEST_FILE, &file, why) &&
            (is_dlx ? instance_dlx_read(name, &file, problem, cases, why)
                    : instance_bytes_read(name, &file, problem, changes, cases, why));
  if (!ok && !is_dlx && file.length > 0)
    suggest_dlx(&file, problem, why);
  text_free(&file);
  return ok;
}
