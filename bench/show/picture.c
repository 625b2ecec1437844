#include "show/picture.h"

#include "formats/grid_write.h"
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

tb_point picture_point(const picture *drawn, int32_t index) {
  tb_grid box = picture_box(drawn);
  return tb_grid_point(&box, (tb_cell){index / drawn->width, index % drawn->width});
}

bool is_upright(const tb_lattice *lattice) {
  return !lattice->is_chequered && !has_slanted_rows(lattice);
}

/* Marks the blocked cells that a way through blocked cells leads to from off the board. */
static void mark_outside(const picture *drawn, bool *is_hidden) {
  int32_t *waiting = NEW(int32_t, picture_size(drawn)), count = 0;
  tb_grid box = picture_box(drawn);
  for (int32_t i = 0; i < picture_size(drawn); i++) {
    for (int side = 0; drawn->owners[i] == CELL_BLOCKED && side < drawn->lattice->corner_count; side++)
      is_hidden[i] |=
          tb_grid_index(&box, drawn->wrap, point_beside(drawn->lattice, picture_point(drawn, i), side)) < 0;
    if (is_hidden[i])
      waiting[count++] = i;
  }
  while (count > 0) {
    tb_point cell = picture_point(drawn, waiting[--count]);
    for (int side = 0; side < drawn->lattice->corner_count; side++) {
      int32_t other = picture_index(drawn, point_beside(drawn->lattice, cell, side));
      if (other >= 0 && !is_hidden[other] && drawn->owners[other] == CELL_BLOCKED) {
        is_hidden[other] = true;
        waiting[count++] = other;
      }
    }
  }
  free(waiting);
}

/* A slanted grid pads a board to a parallelogram, so only its holes show. Among balls, a hole is a blank. */
bool *find_padding(const picture *drawn) {
  bool *is_hidden = NEW(bool, picture_size(drawn));
  if (drawn->lattice->is_chequered)
    for (int32_t i = 0; i < picture_size(drawn); i++)
      is_hidden[i] = drawn->owners[i] == CELL_BLOCKED;
  else if (!is_upright(drawn->lattice))
    mark_outside(drawn, is_hidden);
  return is_hidden;
}

const char *seam_words(const picture *drawn) {
  static const char *const WORDS[] = {[TB_WRAP_ROWS] = "The top edge joins the bottom edge.",
                                      [TB_WRAP_COLUMNS] = "The left edge joins the right edge.",
                                      [TB_WRAP_ROWS | TB_WRAP_COLUMNS] = "Opposite edges join."};
  return WORDS[drawn->wrap & (TB_WRAP_ROWS | TB_WRAP_COLUMNS)];
}

picture picture_new(int32_t height, int32_t width, int32_t owner_count) {
  picture drawn = {.lattice = tb_lattice_at(TB_SQUARE),
                   .height = height,
                   .width = width,
                   .layers = 1,
                   .owners = NEW(int32_t, (size_t)height * width),
                   .owner_count = owner_count,
                   .letters = NEW(char, owner_count),
                   .labels = NEW(const char *, owner_count),
                   .colours = NEW(uint8_t, owner_count)};
  for (size_t i = 0; i < (size_t)height * width; i++)
    drawn.owners[i] = CELL_EMPTY;
  return drawn;
}

picture picture_of_grid(const tb_lattice *lattice, const tb_grid *grid, int32_t owner_count) {
  picture drawn = picture_new(grid->height, grid->width, owner_count);
  drawn.lattice = lattice;
  drawn.layers = tb_grid_layers(grid);
  for (int32_t i = 0; i < picture_size(&drawn); i++)
    if (!grid->cells[i])
      drawn.owners[i] = CELL_BLOCKED;
  return drawn;
}

picture picture_of_shape(const tb_lattice *lattice, const tb_grid *shape, int colour) {
  picture drawn = picture_of_grid(lattice, shape, 1);
  drawn.colours[0] = (uint8_t)colour;
  for (int32_t i = 0; i < picture_size(&drawn); i++)
    if (shape->cells[i])
      drawn.owners[i] = 0;
  return drawn;
}

static picture bare_frame(const tb_instance *instance, const tb_placement *placements, int32_t count) {
  int32_t height = 0, width = 0;
  for (int32_t i = 0; i < count; i++) {
    tb_grid turned;
    must_allocate(tb_grid_turn(&instance->figures[i], placements[i].turn, &turned));
    height = GREATER(height, placements[i].row + turned.height);
    width = GREATER(width, placements[i].col + turned.width);
    tb_grid_free(&turned);
  }
  return picture_new(height, width, count);
}

static picture bare_board(const tb_instance *instance, int32_t count) {
  int32_t placed = 0;
  while (tb_placed_at(instance, placed))
    placed++;
  picture drawn = picture_of_grid(tb_instance_lattice(instance), &instance->board, count + placed);
  drawn.wrap = instance->wrap;
  drawn.has_origin = tb_instance_origin(instance) != NULL;
  if (drawn.has_origin)
    drawn.origin = *tb_instance_origin(instance);
  for (int32_t i = 0; instance->optional.cells && i < picture_size(&drawn); i++)
    if (instance->optional.cells[i] && instance->board.cells[i])
      drawn.owners[i] = CELL_OPTIONAL;
  return drawn;
}

typedef struct {
  letter_set letters;
  unsigned colours;
} looks;

static looks looks_of_neighbours(const picture *drawn, const tb_cell *cells, int32_t size) {
  looks taken = {0};
  tb_grid box = picture_box(drawn);
  for (int32_t k = 0; k < size; k++) {
    tb_point cell = tb_grid_point(&box, cells[k]);
    const tb_point *steps = part_at(drawn->lattice, cell)->neighbours;
    for (int side = 0; side < drawn->lattice->neighbour_count; side++) {
      int32_t other = owner_round(drawn, tb_point_plus(cell, steps[side]));
      if (other >= 0) {
        taken.letters |= set_of_letter(drawn->letters[other]);
        taken.colours |= 1U << drawn->colours[other];
      }
    }
  }
  return taken;
}

/* Going round the first `count` from the owner's own; -1 if all are taken. */
static inline int free_colour(int32_t owner, unsigned taken, int count) {
  for (int step = 0; step < count; step++)
    if (!(taken >> (owner + step) % count & 1))
      return (owner + step) % count;
  return -1;
}

/* A flat picture takes the later colours only when it must. */
static uint8_t choose_colour(const picture *drawn, int32_t owner, unsigned taken) {
  int colour = picture_splits_pieces(drawn) ? -1 : free_colour(owner, taken, FLAT_COLOURS);
  if (colour < 0)
    colour = free_colour(owner, taken, PICTURE_COLOURS);
  return (uint8_t)(colour < 0 ? owner % PICTURE_COLOURS : colour);
}

static void cover_cells(picture *drawn, int32_t owner, const tb_cell *cells, int32_t size) {
  for (int32_t k = 0; k < size; k++) {
    int32_t *known = &drawn->owners[cells[k].row * drawn->width + cells[k].col];
    *known = owner >= 0 && *known >= 0 ? CELL_CLASH : owner;
  }
}

void picture_lay(picture *drawn, int32_t owner, const char *label, const tb_cell *cells, int32_t size) {
  looks taken = looks_of_neighbours(drawn, cells, size);
  if (drawn->lattice->part_count > 1)
    taken.letters |= set_of_letter(POINTS_DOWN);
  /* The parts of a split piece are found by its letter, so no two share one while there are enough. */
  if (picture_splits_pieces(drawn) && __builtin_popcountll(drawn->used | taken.letters) < LETTER_COUNT)
    taken.letters |= drawn->used;
  drawn->labels[owner] = label;
  drawn->letters[owner] = lettering_choose(&drawn->legend, label, owner, taken.letters);
  drawn->used |= set_of_letter(drawn->letters[owner]);
  drawn->colours[owner] = choose_colour(drawn, owner, taken.colours);
  cover_cells(drawn, owner, cells, size);
}

void picture_place(picture *drawn, int32_t owner, char letter, const tb_cell *cells, int32_t size) {
  drawn->letters[owner] = letter;
  drawn->used |= set_of_letter(letter);
  drawn->colours[owner] = PLACED_COLOUR;
  cover_cells(drawn, owner, cells, size);
}

picture picture_of(const tb_instance *instance, const tb_placement *placements, int32_t count) {
  bool has_figures = tb_problem_at(instance->problem)->has_figures;
  picture drawn = has_figures ? bare_frame(instance, placements, count) : bare_board(instance, count);
  drawn.legend = lettering_new(instance);
  int32_t size;
  for (int32_t i = 0; tb_placed_at(instance, i); i++) {
    tb_cell *cells = cells_of_step(instance, tb_placed_at(instance, i)->placement, &size);
    picture_place(&drawn, count + i, tb_placed_at(instance, i)->letter, cells, size);
    free(cells);
  }
  const char **labels = NEW(const char *, instance->piece_count); /* a figure has none */
  for (int32_t piece = 0; piece < instance->piece_count; piece++)
    labels[piece] = shown_label(instance, piece);
  for (int32_t i = 0; i < count; i++) {
    tb_cell *cells = cells_of_step(instance, placements[i], &size);
    int32_t piece = placements[i].piece;
    if (piece >= 0)
      picture_lay(&drawn, i, piece < instance->piece_count ? labels[piece] : NULL, cells, size);
    else
      cover_cells(&drawn, CELL_LEFT_EMPTY, cells, size);
    free(cells);
  }
  free(labels);
  return drawn;
}

void picture_free(picture *drawn) {
  free(drawn->owners);
  free(drawn->letters);
  free(drawn->labels);
  free(drawn->colours);
}
