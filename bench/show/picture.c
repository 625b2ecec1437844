#include "show/picture.h"

#include "generate/shapes.h"
#include "util/memory.h"

#include <stdlib.h>
#include <tilebench/puzzle.h>

tb_cell *cells_of_step(const tb_instance *instance, tb_placement step, int32_t *count) {
  if (step.piece < 0) {
    tb_cell *cell = NEW(tb_cell, 1);
    *cell = (tb_cell){step.row, step.col};
    *count = 1;
    return cell;
  }
  tb_cell *cells = tb_placement_cells(instance, step, count);
  must_allocate(cells != NULL);
  return cells;
}

int32_t size_of_step(const tb_instance *instance, tb_placement step) {
  return step.piece < 0 ? 1 : tb_grid_count(&instance->pieces[step.piece].shape);
}

void place_figures(tb_placement step, tb_placement figures[2]) {
  int32_t top = LESSER(step.row, 0), left = LESSER(step.col, 0);
  figures[0] = (tb_placement){.piece = 0, .row = -top, .col = -left};
  figures[1] = (tb_placement){.piece = 1, .turn = step.turn, .row = step.row - top, .col = step.col - left};
}

picture picture_new(int32_t height, int32_t width, int32_t owner_count) {
  picture drawn = {.height = height,
                   .width = width,
                   .owners = NEW(int32_t, (size_t)height * width),
                   .owner_count = owner_count,
                   .letters = NEW(char, owner_count),
                   .labels = NEW(const char *, owner_count),
                   .colours = NEW(uint8_t, owner_count)};
  for (size_t i = 0; i < (size_t)height * width; i++)
    drawn.owners[i] = CELL_EMPTY;
  return drawn;
}

static picture blank_picture(const tb_instance *instance, const tb_placement *placements, int32_t count) {
  int32_t height = instance->board.height, width = instance->board.width, owner_count = count;
  bool has_figures = tb_problem_at(instance->problem)->has_figures;
  for (int32_t i = 0; has_figures && i < count; i++) {
    tb_grid turned;
    must_allocate(tb_grid_turn(&instance->figures[i], placements[i].turn, &turned));
    height = GREATER(height, placements[i].row + turned.height);
    width = GREATER(width, placements[i].col + turned.width);
    tb_grid_free(&turned);
  }
  while (tb_placed_at(instance, owner_count - count))
    owner_count++;
  picture drawn = picture_new(height, width, owner_count);
  for (int32_t i = 0; !has_figures && i < height * width; i++)
    if (!instance->board.cells[i])
      drawn.owners[i] = CELL_BLOCKED;
  drawn.legend = lettering_new(instance);
  return drawn;
}

static uint8_t first_colour_not_taken(int32_t wanted, unsigned taken) {
  int32_t step = 0;
  while (step < PICTURE_COLOURS && taken >> (wanted + step) % PICTURE_COLOURS & 1)
    step++;
  return (uint8_t)((wanted + step) % PICTURE_COLOURS);
}

typedef struct {
  letter_set letters;
  unsigned colours;
} looks;

static looks looks_of_neighbours(const picture *drawn, const tb_cell *cells, int32_t size) {
  looks taken = {0};
  for (int32_t k = 0; k < size; k++)
    for (int side = 0; side < SIDES; side++) {
      tb_cell beside = cell_beside(cells[k], side);
      int32_t other = picture_at(drawn, beside.row, beside.col);
      if (other >= 0) {
        taken.letters |= set_of_letter(drawn->letters[other]);
        taken.colours |= 1U << drawn->colours[other];
      }
    }
  return taken;
}

static void cover_cells(picture *drawn, int32_t owner, const tb_cell *cells, int32_t size) {
  for (int32_t k = 0; k < size; k++) {
    int32_t *known = &drawn->owners[cells[k].row * drawn->width + cells[k].col];
    *known = owner >= 0 && *known >= 0 ? CELL_CLASH : owner;
  }
}

void picture_lay(picture *drawn, int32_t owner, const char *label, const tb_cell *cells, int32_t size) {
  looks taken = looks_of_neighbours(drawn, cells, size);
  drawn->labels[owner] = label;
  drawn->letters[owner] = lettering_choose(&drawn->legend, label, owner, taken.letters);
  drawn->colours[owner] = first_colour_not_taken(owner, taken.colours);
  cover_cells(drawn, owner, cells, size);
}

void picture_place(picture *drawn, int32_t owner, char letter, const tb_cell *cells, int32_t size) {
  drawn->letters[owner] = letter;
  drawn->colours[owner] = PLACED_COLOUR;
  cover_cells(drawn, owner, cells, size);
}

picture picture_of(const tb_instance *instance, const tb_placement *placements, int32_t count) {
  picture drawn = blank_picture(instance, placements, count);
  int32_t size;
  for (int32_t i = 0; tb_placed_at(instance, i); i++) {
    tb_cell *cells = cells_of_step(instance, tb_placed_at(instance, i)->placement, &size);
    picture_place(&drawn, count + i, tb_placed_at(instance, i)->letter, cells, size);
    free(cells);
  }
  for (int32_t i = 0; i < count; i++) {
    tb_cell *cells = cells_of_step(instance, placements[i], &size);
    int32_t piece = placements[i].piece;
    if (piece >= 0)
      picture_lay(&drawn, i, shown_label(instance, piece), cells, size);
    else
      cover_cells(&drawn, CELL_LEFT_EMPTY, cells, size);
    free(cells);
  }
  return drawn;
}

void picture_free(picture *drawn) {
  free(drawn->owners);
  free(drawn->letters);
  free(drawn->labels);
  free(drawn->colours);
}
