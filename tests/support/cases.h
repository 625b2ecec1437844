/* Instances for tests, and short ways to solve them. Anything that goes wrong fails the test. */
#ifndef TESTS_SUPPORT_CASES_H
#define TESTS_SUPPORT_CASES_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <tilebench/tilebench.h>

/* It needs the standard headers above. */
#include <cmocka.h>

/* From `least` to `most`, both included. */
int32_t random_between(uint64_t *seed, int32_t least, int32_t most);

/* Each cell is set with the chance `percent`. */
tb_grid random_grid(uint64_t *seed, int32_t height, int32_t width, int32_t percent);

/* Any case of the general model, on a board or figures of at most this size: holes, margins, up to three
 * kinds of piece (not all connected), copies, mirroring, no rotation, and maximised cells. */
tb_instance random_instance(uint64_t *seed, tb_problem problem, int32_t most_height, int32_t most_width);

/* The same, with each of these features at random: TB_RANGES and so on. */
tb_instance random_puzzle(uint64_t *seed, tb_problem problem, int32_t most_height, int32_t most_width,
                          unsigned features);

/* Lists some of the pieces again, turned, with copies of their own and now and then another worth. */
void repeat_random_pieces(uint64_t *seed, tb_instance *instance, unsigned features);

/* `pieces` are names or rows, joined by spaces, as in "L3 ##/.#". */
tb_instance drawn_instance(tb_problem problem, const char *board, const char *pieces);
tb_instance rectangle_instance(tb_problem problem, int32_t height, int32_t width, const char *pieces);

/* `spec` is a strategy with options, as in "memo:rules=area:table=1KiB"; it overrides those of the request.
 * The witness must not be invalid. */
tb_result solve_request(const tb_instance *instance, const char *spec, tb_request request);
/* Without limits; it must come out solved. */
tb_result solve_with(const tb_instance *instance, const char *spec);
void assert_answer(const tb_instance *instance, const char *spec, const char *answer);

#endif
