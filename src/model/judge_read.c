/* Reads the judges' formats line by line, so that a size that disagrees with its grid cannot go unnoticed. */
#include "model/decode.h"
#include "model/error.h"
#include "runtime/numbers.h"

#include <internal/text.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/judge.h>

typedef struct {
  const char *text, *end;
  const char *at, *line_end; /* the current line, from its first character that is not blank */
  const char *next_line;
  size_t case_number;
  tb_error *error;
} reader;

#define FAIL_HERE(in, place, ...)                                                                            \
  (tb_set_error((in)->error, 0, 0, __VA_ARGS__), tb_text_locate((in)->text, place, (in)->error), false)

typedef struct {
  const char *name;
  char set, blank;
  int32_t most_cells;
  bool may_be_empty;
} grid_kind;

static const grid_kind BOARD = {"board", '.', '#', TB_MAX_BOARD_CELLS, true};
static const grid_kind PIECE = {"piece", '#', '.', TB_MAX_BOARD_CELLS, false};
static const grid_kind FIGURE = {"figure", '1', '0', INT32_MAX, false};

/* Besides spaces and tabs, the invisible characters that come along with text copied from a web page. */
static const char *const WIDE_BLANKS[] = {"\xc2\xa0", "\xe2\x80\x8b", "\xe3\x80\x80", "\xef\xbb\xbf"};

static size_t blank_length(const char *at) {
  if (*at == ' ' || *at == '\t' || *at == '\f')
    return 1;
  for (size_t i = 0; *at & 0x80 && i < TB_COUNT_OF(WIDE_BLANKS); i++)
    if (!strncmp(at, WIDE_BLANKS[i], strlen(WIDE_BLANKS[i])))
      return strlen(WIDE_BLANKS[i]);
  return 0;
}

static const char *skip_blanks(const char *at) {
  for (size_t length; (length = blank_length(at)) > 0;)
    at += length;
  return at;
}

/* Moves to the next line that is not blank. */
static bool next_line(reader *in) {
  do {
    in->at = skip_blanks(in->next_line);
    in->line_end = strchrnul(in->at, '\n');
    in->next_line = in->line_end + (in->line_end < in->end);
  } while (in->at == in->line_end && in->at < in->end);
  return in->at < in->end;
}

static bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

/* How many numbers the line holds, or -1 if it holds anything else. */
static int64_t count_numbers(const reader *in) {
  int64_t count = 0;
  for (const char *at = in->at; at < in->line_end; at = skip_blanks(at), count++) {
    if (!is_digit(*at))
      return -1;
    while (is_digit(*at))
      at++;
  }
  return count;
}

/* For quoting the line: whole characters, and not too many. */
static int shown_length(const char *from, const char *to) {
  int length = (int)TB_MIN(to - from, 40);
  while (length > 0 && (from[length] & 0xc0) == 0x80)
    length--;
  return length;
}

static bool read_numbers(reader *in, int count, const char *wanted, int32_t most, const char *unit,
                         int32_t *numbers) {
  if (count_numbers(in) != count)
    return FAIL_HERE(in, in->at, "expected %s on this line, but found '%.*s'", wanted,
                     shown_length(in->at, in->line_end), in->at);
  const char *at = in->at;
  for (int i = 0; i < count; i++, at = skip_blanks(at)) {
    const char *start = at;
    int64_t value = 0;
    for (; is_digit(*at); at++)
      value = TB_MIN(value * 10 + (*at - '0'), INT32_MAX);
    if (value > most)
      return FAIL_HERE(in, start, "%.*s is past the limit of %d %s", shown_length(start, at), start, most,
                       unit);
    numbers[i] = (int32_t)value;
  }
  return true;
}

static bool explain_row(reader *in, const grid_kind *kind, const tb_grid *grid, int32_t row) {
  size_t length = strspn(in->at, (char[]){kind->set, kind->blank, '\0'});
  const char *stop = in->at + length;
  if (skip_blanks(stop) == in->line_end)
    return FAIL_HERE(in, in->at + TB_MIN(length, (size_t)grid->width),
                     "case %zu: row %d of the %s has %zu cells, but its width is given as %d",
                     in->case_number, row + 1, kind->name, length, grid->width);
  if (count_numbers(in) == 2 || (count_numbers(in) == 4 && kind != &FIGURE))
    return FAIL_HERE(in, in->at, "case %zu: found numbers where row %d of the %s's %d should be",
                     in->case_number, row + 1, kind->name, grid->height);
  if (blank_length(stop) > 0)
    return FAIL_HERE(in, stop,
                     "case %zu: a blank inside a row; write one row a line, with its cells side by side",
                     in->case_number);
  uint32_t code;
  size_t width = tb_utf8_read(stop, &code);
  if (width == 0 || code < ' ' || code == 0x7f)
    return FAIL_HERE(in, stop, "case %zu: a stray byte 0x%02X in the %s, whose cells are '%c' and '%c'",
                     in->case_number, code, kind->name, kind->set, kind->blank);
  return FAIL_HERE(in, stop, "case %zu: a stray '%.*s' in the %s, whose cells are '%c' and '%c'",
                   in->case_number, (int)width, stop, kind->name, kind->set, kind->blank);
}

/* Without a branch for each cell, so that the compiler can vectorise it. */
static bool copy_row(const char *restrict row, int32_t width, char set, char blank, uint8_t *restrict cells) {
  uint8_t strays = 0;
  for (int32_t col = 0; col < width; col++) {
    cells[col] = row[col] == set;
    strays |= (row[col] != set) & (row[col] != blank);
  }
  return !strays;
}

static bool read_grid(reader *in, const grid_kind *kind, const char *header, const int32_t size[2],
                      tb_grid *grid) {
  int32_t height = size[0], width = size[1];
  if (height * width > kind->most_cells)
    return FAIL_HERE(in, header, "case %zu: a %s of %dx%d is past the limit of %d cells", in->case_number,
                     kind->name, height, width, kind->most_cells);
  if (!tb_grid_init(grid, height, width, 0))
    return TB_FAIL(in->error, TB_OUT_OF_MEMORY);
  for (int32_t row = 0; row < height && width > 0; row++) {
    if (!next_line(in))
      return FAIL_HERE(in, in->end, "case %zu: the file ends after %d of the %s's %d rows", in->case_number,
                       row, kind->name, height);
    if (in->line_end - in->at < width || skip_blanks(in->at + width) != in->line_end ||
        !copy_row(in->at, width, kind->set, kind->blank, grid->cells + (size_t)row * width))
      return explain_row(in, kind, grid, row);
  }
  return kind->may_be_empty || memchr(grid->cells, 1, (size_t)height * width) ||
         FAIL_HERE(in, header, "case %zu: the %s has no cells: there is no '%c' in it", in->case_number,
                   kind->name, kind->set);
}

static bool read_sides(reader *in, int count, const char *wanted, int32_t *sides) {
  return read_numbers(in, count, wanted, TB_MAX_SIDE, "cells a side", sides);
}

static bool read_count_case(reader *in, tb_instance *instance) {
  uint8_t tromino[] = {1, 1, 1, 0};
  int32_t size[2] = {0};
  return read_sides(in, 2, "a board's size 'H W'", size) &&
         read_grid(in, &BOARD, in->at, size, &instance->board) &&
         (tb_instance_add_piece(instance, &(tb_grid){2, 2, tromino}, TB_UNLIMITED) ||
          TB_FAIL(in->error, TB_OUT_OF_MEMORY));
}

static bool read_pack_case(reader *in, tb_instance *instance) {
  const char *header = in->at;
  int32_t sizes[4] = {0};
  tb_grid piece = {0};
  bool ok = read_sides(in, 4, "the sizes of a board and a piece, 'H W R C',", sizes) &&
            read_grid(in, &BOARD, header, sizes, &instance->board) &&
            read_grid(in, &PIECE, header, sizes + 2, &piece) &&
            (tb_instance_add_piece(instance, &piece, TB_UNLIMITED) || TB_FAIL(in->error, TB_OUT_OF_MEMORY));
  tb_grid_free(&piece);
  return ok;
}

static bool read_figure(reader *in, tb_grid *figure) {
  int32_t size[2] = {0};
  return read_sides(in, 2, "a figure's size 'N M'", size) && read_grid(in, &FIGURE, in->at, size, figure);
}

static bool read_frame_case(reader *in, tb_instance *instance) {
  return read_figure(in, &instance->figures[0]) &&
         (next_line(in) ||
          FAIL_HERE(in, in->end, "case %zu: the file ends before the second figure", in->case_number)) &&
         read_figure(in, &instance->figures[1]);
}

static bool read_case(reader *in, tb_problem problem, tb_cases *cases) {
  static bool (*const READERS[])(reader *, tb_instance *) = {[TB_BOARDCOVER] = read_count_case,
                                                             [TB_BOARDCOVER2] = read_pack_case,
                                                             [TB_BAEKJOON_21277] = read_frame_case};
  if (cases->count == TB_MAX_CASES)
    return FAIL_HERE(in, in->at, "the file is past the limit of %d cases", TB_MAX_CASES);
  if ((cases->count & (cases->count - 1)) == 0) {
    tb_instance *grown = realloc(cases->instances, TB_MAX(1, 2 * cases->count) * sizeof *grown);
    if (!grown)
      return TB_FAIL(in->error, TB_OUT_OF_MEMORY);
    cases->instances = grown;
  }
  tb_instance *instance = &cases->instances[cases->count++];
  *instance = (tb_instance){.problem = problem};
  in->case_number = cases->count;
  return READERS[tb_problem_at(problem)->judge_format](in, instance);
}

static void warn_of_rest(const reader *in, tb_cases *cases) {
  tb_set_error(&cases->warning, 0, 0, "ignoring the text after case %zu, which is the last", cases->count);
  tb_text_locate(in->text, in->at, &cases->warning);
}

static bool read_counted_cases(reader *in, tb_problem problem, tb_cases *cases) {
  int32_t declared = 0;
  if (!read_numbers(in, 1, "the number of cases", TB_MAX_CASES, "cases", &declared))
    return false;
  while (cases->count < (size_t)declared) {
    if (!next_line(in))
      return FAIL_HERE(in, in->end, "case %zu is missing: the first line declares %d", cases->count + 1,
                       declared);
    if (!read_case(in, problem, cases))
      return false;
  }
  if (next_line(in))
    warn_of_rest(in, cases);
  return true;
}

/* With no count to go by, the cases are over only if nothing that follows could be a size or a row. */
static bool holds_more_figures(reader rest) {
  do {
    if (count_numbers(&rest) > 1 || skip_blanks(rest.at + strspn(rest.at, "01")) == rest.line_end)
      return true;
  } while (next_line(&rest));
  return false;
}

static bool read_pairs(reader *in, tb_problem problem, tb_cases *cases) {
  do {
    if (cases->count > 0 && !holds_more_figures(*in)) {
      warn_of_rest(in, cases);
      break;
    }
    if (!read_case(in, problem, cases))
      return false;
  } while (next_line(in));
  return true;
}

bool tb_judge_read(tb_problem problem, const void *bytes, size_t size, tb_cases *cases, tb_error *error) {
  *cases = (tb_cases){0};
  if (!tb_problem_at(problem))
    return TB_FAIL(error, "there is no problem number %d", (int)problem);
  bool declares_count = tb_problem_at(problem)->judge_format != TB_BAEKJOON_21277;
  size_t length;
  char *text = tb_text_decode_loosely(bytes, size, &length, error);
  if (!text)
    return false;
  reader in = {.text = text, .end = text + length, .next_line = text, .error = error};
  bool ok = next_line(&in) || TB_FAIL_AT(error, 1, 1, "the input is empty");
  ok = ok && (declares_count ? read_counted_cases : read_pairs)(&in, problem, cases);
  free(text);
  if (!ok)
    tb_cases_free(cases);
  return ok;
}

void tb_cases_free(tb_cases *cases) {
  for (size_t i = 0; i < cases->count; i++)
    tb_instance_free(&cases->instances[i]);
  free(cases->instances);
  *cases = (tb_cases){0};
}
