/* The flags of `solve` and `export` that give or pick the cases, and change what they mean. */
#ifndef BENCH_CLI_PIECE_FLAGS_H
#define BENCH_CLI_PIECE_FLAGS_H

#include "cli/flags.h"
#include "config/case_changes.h"

#include <tilebench/judge.h>

typedef struct {
  word_list pieces, wrap;
  bool reflect, no_rotate, gaps;
  const char *from, *board, *free_characters, *distinct, *maximize, *lattice;
  uint64_t only_case;   /* from 1, or 0 for all */
  case_changes changes; /* from piece_flags_read, for changes_build */
} piece_flags;

/* Rows of a flag table that fill a piece_flags. */
/* clang-format off */
#define PIECE_FLAGS(flags) \
  {.name = "from", .type = FLAG_STRING, .target = &(flags).from, .value_name = "dlx", \
   .help = "read an exact cover in Knuth's format, as for a file named *.dlx"}, \
  {.name = "board", .type = FLAG_STRING, .target = &(flags).board, .value_name = "B", \
   .help = "use this board in place of a file: 6x10, 3x4x5, or rows such as '#../...'"}, \
  {.name = "lattice", .type = FLAG_STRING, .target = &(flags).lattice, .value_name = "L", \
   .help = "square, cube, hex, triangle or sphere (default: square, or cube for three sides)"}, \
  {.name = "wrap", .type = FLAG_STRINGS, .target = &(flags).wrap, .value_name = "AXES", \
   .help = "the last of these is next to the first: rows, columns or layers, joined by commas"}, \
  {.name = "free", .type = FLAG_STRING, .target = &(flags).free_characters, .value_name = "CHARS", \
   .help = "these characters of the board's drawing are its free cells, such as 'X#' (default: '.')"}, \
  {.name = "piece", .type = FLAG_STRINGS, .target = &(flags).pieces, .value_name = "P", \
   .help = "use this piece instead: L3, '##/#.', T4:4, X5:1.., or pentominoes:1 for one of each"}, \
  {.name = "reflect", .type = FLAG_SWITCH, .target = &(flags).reflect, .help = "allow mirroring"}, \
  {.name = "no-rotate", .type = FLAG_SWITCH, .target = &(flags).no_rotate, .help = "allow no quarter turns"}, \
  {.name = "gaps", .type = FLAG_SWITCH, .target = &(flags).gaps, \
   .help = "for count and tile: cells may stay empty"}, \
  {.name = "distinct", .type = FLAG_CHOICE, .target = &(flags).distinct, .value_name = "true|rotations", \
   .help = "for count: turned and mirrored tilings count once, or only turned ones"}, \
  {.name = "maximize", .type = FLAG_STRING, .target = &(flags).maximize, .value_name = "WHAT", \
   .help = "for pack: pieces, cells or worth (default: worth, which is 1 a piece unless given)"}, \
  {.name = "case", .type = FLAG_WHOLE, .target = &(flags).only_case, .value_name = "N", \
   .help = "take only this case of the file", .least = 1, .most = TB_MAX_CASES}
/* clang-format on */

/* Reads the cases of --board, or else of the file, which is stdin for a `path` of NULL. Flags that make no
 * sense are refused before any input is waited for. On failure there are no cases to free. */
bool piece_flags_read(piece_flags *flags, const char *path, tb_problem problem, tb_cases *cases, fault *why);
void piece_flags_free(piece_flags *flags);

#endif
