/* Packs copies of a piece on a board, and lists their cells: pack '..../..../....' T4 */
#include <stdio.h>
#include <stdlib.h>
#include <tilebench/tilebench.h>

static bool read_instance(const char *board, const char *piece, tb_instance *instance, tb_error *error) {
  tb_grid shape;
  if (!tb_grid_parse(board, '.', '#', &instance->board, error) || !tb_piece_parse(piece, &shape, error))
    return false;
  bool added = tb_instance_add_piece(instance, &shape, TB_UNLIMITED);
  tb_grid_free(&shape);
  if (!added)
    *error = (tb_error){.message = "out of memory"};
  return added;
}

static void print_placement(const tb_instance *instance, tb_placement placement) {
  int32_t count;
  tb_cell *cells = tb_placement_cells(instance, placement, &count);
  for (int32_t i = 0; cells && i < count; i++)
    printf("(%d,%d)%c", cells[i].row, cells[i].col, i + 1 < count ? ' ' : '\n');
  free(cells);
}

int main(int argc, char **argv) {
  tb_instance instance = {.problem = TB_PACK};
  tb_request request = {.limits = {.time_ns = 2000000000}};
  tb_result result;
  tb_error error = {.message = "usage: pack BOARD PIECE"};
  if (argc != 3 || !read_instance(argv[1], argv[2], &instance, &error) ||
      !tb_solve(&instance, &request, &result, &error)) {
    fprintf(stderr, "%s\n", error.message);
    tb_instance_free(&instance);
    return 2;
  }

  if (result.status == TB_SOLVED)
    printf("%s pieces fit\n", result.lower);
  else
    printf("%s: at least %s pieces fit\n", tb_status_name(result.status), result.lower ? result.lower : "0");
  for (int32_t i = 0; i < result.witness_count; i++)
    print_placement(&instance, result.witness[i]);

  tb_result_free(&result);
  tb_instance_free(&instance);
  return 0;
}
