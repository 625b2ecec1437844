/* Writes the judges' formats, for the instances that they can express. */
#include "model/error.h"
#include "model/turns.h"

#include <internal/puzzle.h>
#include <stdio.h>
#include <stdlib.h>
#include <tilebench/judge.h>

static tb_judge_format format_of(const tb_instance *instance) {
  return tb_problem_at(instance->problem)->judge_format;
}

/* Whether the instance's moves give the shape the orientations that the judge's quarter turns give it. */
static bool turns_as_judged(const tb_instance *instance, const tb_grid *shape) {
  if (!instance->reflect && !instance->no_rotate)
    return true;
  tb_grid turned[TB_TURNS] = {0};
  bool same = true;
  for (int32_t turn = 0; same && turn < TB_TURNS; turn++)
    same = tb_grid_turn(shape, turn, &turned[turn]);
  for (int32_t turn = 0; same && turn < TB_TURNS; turn++) {
    bool is_judged = false, is_allowed = false;
    for (int32_t other = 0; other < TB_TURNS; other++)
      if (tb_grid_equal(&turned[turn], &turned[other])) {
        is_judged |= other < 4;
        is_allowed |= tb_instance_allows_turn(instance, other);
      }
    same = is_judged == is_allowed;
  }
  for (int32_t turn = 0; turn < TB_TURNS; turn++)
    tb_grid_free(&turned[turn]);
  return same;
}

static bool is_l_tromino(const tb_grid *shape) {
  tb_box box = tb_grid_box(shape);
  return box.height == 2 && box.width == 2 && tb_grid_count(shape) == 3;
}

bool tb_judge_can_write(const tb_instance *instance, tb_error *error) {
  static const char MOVES[] = "the judge's format has quarter turns and no mirroring";
  if (format_of(instance) == TB_BAEKJOON_21277)
    return (turns_as_judged(instance, &instance->figures[0]) &&
            turns_as_judged(instance, &instance->figures[1])) ||
           TB_FAIL(error, MOVES);
  if (!tb_is_plain_grid(instance))
    return TB_FAIL(error, "the judge's format has no %s",
                   instance->lattice != TB_SQUARE ? "lattice but the square"
                   : instance->wrap               ? "board that wraps"
                                                  : "optional cells");
  if (tb_instance_features(instance))
    return TB_FAIL(error, "the judge's format has no %s",
                   tb_feature_name(instance, tb_instance_features(instance)));
  if (instance->piece_count != 1)
    return TB_FAIL(error, "the judge's format has one kind of piece");
  const tb_piece *piece = &instance->pieces[0];
  if (piece->copies != TB_UNLIMITED)
    return TB_FAIL(error, "the judge's format cannot limit copies");
  if (instance->maximize_cells)
    return TB_FAIL(error, "the judge's format maximizes pieces, not cells");
  if (format_of(instance) == TB_BOARDCOVER && !is_l_tromino(&piece->shape))
    return TB_FAIL(error, "the judge's format for %s has only the L-tromino",
                   tb_problem_name(instance->problem));
  return turns_as_judged(instance, &piece->shape) || TB_FAIL(error, MOVES);
}

enum { LONGEST_HEADER = 48 };

static size_t room_for(const tb_grid *grid) {
  return LONGEST_HEADER + (size_t)grid->height * (grid->width + 1);
}

static char *put_size(char *out, const tb_grid *grid, char after) {
  return out + snprintf(out, LONGEST_HEADER, "%d %d%c", grid->height, grid->width, after);
}

static char *put_rows(char *out, const tb_grid *grid, char set, char blank) {
  const uint8_t *cell = grid->cells;
  for (int32_t row = 0, width = grid->width; row < grid->height; row++) {
    for (int32_t col = 0; col < width; col++)
      *out++ = *cell++ ? set : blank;
    *out++ = '\n';
  }
  return out;
}

static char *put_case(char *out, const tb_instance *instance) {
  if (format_of(instance) == TB_BAEKJOON_21277) {
    for (int i = 0; i < 2; i++)
      out = put_rows(put_size(out, &instance->figures[i], '\n'), &instance->figures[i], '1', '0');
    return out;
  }
  if (format_of(instance) == TB_BOARDCOVER)
    return put_rows(put_size(out, &instance->board, '\n'), &instance->board, '.', '#');
  const tb_grid *piece = &instance->pieces[0].shape;
  out = put_size(put_size(out, &instance->board, ' '), piece, '\n');
  return put_rows(put_rows(out, &instance->board, '.', '#'), piece, '#', '.');
}

char *tb_judge_write(const tb_instance *instances, size_t count, size_t *length) {
  size_t room = LONGEST_HEADER;
  for (const tb_instance *instance = instances; instance < instances + count; instance++)
    room += format_of(instance) == TB_BAEKJOON_21277
                ? room_for(&instance->figures[0]) + room_for(&instance->figures[1])
                : room_for(&instance->board) + room_for(&instance->pieces[0].shape);
  char *text = malloc(room), *out = text;
  if (!text)
    return NULL;
  if (count == 0 || format_of(instances) != TB_BAEKJOON_21277)
    out += snprintf(out, LONGEST_HEADER, "%zu\n", count);
  for (size_t i = 0; i < count; i++)
    out = put_case(out, &instances[i]);
  *out = '\0';
  *length = (size_t)(out - text);
  return text;
}
