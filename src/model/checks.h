/* The checks of each form of instance, and of its witnesses. cover/source.c puts them together. */
#ifndef TB_MODEL_CHECKS_H
#define TB_MODEL_CHECKS_H

#include <tilebench/model.h>

/* Whether the problem exists, and the features make sense for it. */
bool tb_check_question(const tb_instance *instance, tb_error *error);

/* As tb_instance_check, where `culprit` is not NULL. */
typedef bool tb_instance_checker(const tb_instance *instance, int32_t *culprit, tb_error *error);
tb_instance_checker tb_check_puzzle, tb_check_figures, tb_check_exact_cover;
/* The part of tb_check_puzzle that follows once its grids are sound. */
tb_instance_checker tb_check_lattice;

/* As tb_witness_check. `value` starts at 0. */
typedef bool tb_witness_checker(const tb_instance *instance, const tb_placement *placements, int32_t count,
                                int64_t *value, tb_error *error);
tb_witness_checker tb_check_geometry, tb_check_options;

#endif
