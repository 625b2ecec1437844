#include "cover/source.h"

#include "cover/grid.h"
#include "cover/lattice.h"
#include "cover/listed.h"
#include "model/exact_cover.h"
#include "runtime/numbers.h"

#include <internal/puzzle.h>

static const tb_cover *cover_board(tb_run *run, const tb_instance *instance, int32_t turn, bool dedupe) {
  return (tb_is_plain_grid(instance) ? tb_grid_cover : tb_lattice_cover)(run, instance, turn, dedupe);
}

static int64_t cells_times_pieces(const tb_instance *instance) {
  return (int64_t)tb_grid_count(&instance->board) * instance->piece_count;
}

static int64_t area_bound(const tb_instance *instance) {
  int64_t cells = tb_grid_count(&instance->board), supply = 0, room = 0;
  int32_t size_step = 0;
  for (int32_t i = 0; i < instance->piece_count; i++) {
    const tb_piece *piece = &instance->pieces[i];
    int32_t size = TB_MAX(tb_grid_count(&piece->shape), 1);
    int64_t worth = instance->maximize_cells ? size : tb_piece_worth(instance, i);
    size_step = tb_gcd(size_step, size);
    room = TB_MAX(room, cells * worth / size);
    supply += (piece->copies == TB_UNLIMITED ? cells : piece->copies) * worth;
    supply = TB_MIN(supply, INT64_MAX / 2);
  }
  if (instance->maximize_cells && size_step > 0)
    room -= room % size_step;
  return TB_MIN(supply, room);
}

static const tb_cover *cover_options(tb_run *run, const tb_instance *instance, int32_t turn, bool dedupe) {
  (void)turn, (void)dedupe;
  return tb_listed_cover(run, instance);
}

static int64_t count_options(const tb_instance *instance) {
  return instance->exact_cover->option_count;
}

static int64_t worth_of_all_options(const tb_instance *instance) {
  int64_t worth = 0;
  for (int32_t option = 0; option < instance->exact_cover->option_count; option++)
    worth += tb_option_worth(instance->exact_cover, option);
  return worth;
}

static const tb_source SOURCES[TB_FORMS] = {
    [TB_PUZZLE] = {.check = tb_check_puzzle,
                   .check_witness = tb_check_geometry,
                   .cover = cover_board,
                   .size = cells_times_pieces,
                   .most_worth = area_bound},
    [TB_FIGURES] = {.check = tb_check_figures, .check_witness = tb_check_geometry},
    [TB_EXACT_COVER] = {.check = tb_check_exact_cover,
                        .check_witness = tb_check_options,
                        .cover = cover_options,
                        .size = count_options,
                        .most_worth = worth_of_all_options},
};

const tb_source *tb_source_of(const tb_instance *instance) {
  return &SOURCES[tb_instance_form(instance)];
}

bool tb_instance_check(const tb_instance *instance, int32_t *culprit, tb_error *error) {
  int32_t unused;
  culprit = culprit ? culprit : &unused;
  *culprit = -1;
  return tb_check_question(instance, error) && tb_source_of(instance)->check(instance, culprit, error);
}

bool tb_witness_check(const tb_instance *instance, const tb_placement *placements, int32_t count,
                      int64_t *value, tb_error *error) {
  *value = 0;
  return tb_source_of(instance)->check_witness(instance, placements, count, value, error);
}

const tb_cover *tb_cover_new(tb_run *run, const tb_instance *instance, int32_t turn, bool dedupe) {
  return tb_source_of(instance)->cover(run, instance, turn, dedupe);
}
