/* Frontiers as keys, on any cover.
 *
 * The ranks of a sweep are the cells at which an option starts. An item is live from the rank of its first
 * option to that of its last, and only then has a field in the key. Afterwards no option can touch it, so it
 * is checked against its least and forgotten, and its bits are the slot of some later item. */
#ifndef TB_ENGINES_COUNT_SLOTS_FIELDS_H
#define TB_ENGINES_COUNT_SLOTS_FIELDS_H

#include "cover/cover.h"
#include "cover/lists.h"

/* What a sweep is made from. */
typedef struct tb_sweep_input {
  const tb_cover *cover;
  const tb_matrix *matrix;
  const int32_t *cells;    /* in the order of the sweep */
  const uint32_t *weights; /* by option: the options that it stands for, or 0; NULL if each is itself */
} tb_sweep_input;

typedef enum tb_field_form {
  TB_NO_FIELD, /* its range rules nothing out */
  TB_ONCE,     /* a bit: it is used, and may not be again */
  TB_TOUCHED,  /* a bit: it is used, and may be again */
  /* Each colour is a code that sets half of the bits, and clashes with the others. No code lies within
   * another, so one AND finds any other colour. */
  TB_COLOURED,
  TB_COUNTED,  /* a counter, whose top bit, the guard, comes on with the last use that it may have */
  TB_AT_LEAST, /* a counter that stops when its guard comes on, with the last use that it must have */
} tb_field_form;

typedef struct tb_field {
  tb_field_form form;
  int32_t first, last; /* the ranks at which it is live */
  int32_t word, shift, width;
  int32_t limit;   /* the uses that turn a counter's guard on */
  int32_t least;   /* the uses that it must have had when it is forgotten */
  int32_t stride;  /* the most uses that one option makes: 1, except in a quotient */
  int32_t reach;   /* no solution uses it more often */
  int32_t colours; /* that it gets */
  int32_t rank;    /* of a cell that has one; or else -1 */
} tb_field;

typedef struct tb_fields {
  tb_sweep_input input;
  bool is_hopeless; /* some item has too few options */
  int32_t rank_count, key_bits, key_words;
  int32_t *cells;    /* by rank */
  tb_lists starting; /* by rank: its options */
  tb_field *by_item;
  uint64_t *codes; /* beside the matrix's `colours`, if it has any: the bits that the use sets in its field */
} tb_fields;

tb_fields tb_fields_new(tb_sweep_input input);
void tb_fields_free(tb_fields *fields);

static inline uint64_t tb_field_mask(const tb_field *field) {
  return ((UINT64_C(1) << field->width) - 1) << field->shift;
}

static inline uint64_t tb_field_guard(const tb_field *field) {
  return UINT64_C(1) << (field->shift + field->width - 1);
}

static inline bool tb_is_counter(const tb_field *field) {
  return field->form == TB_COUNTED || field->form == TB_AT_LEAST;
}

/* Before any use. */
static inline uint64_t tb_field_start(const tb_field *field) {
  return tb_is_counter(field) ? tb_field_guard(field) - ((uint64_t)field->limit << field->shift) : 0;
}

static inline const tb_stencil *tb_option_stencil(const tb_sweep_input *input, int32_t option) {
  return &input->cover->stencils[input->matrix->moves[option].stencil];
}

/* The item of the option's kind, or -1 if that is unlimited. */
static inline int32_t tb_kind_item(const tb_sweep_input *input, int32_t option) {
  const tb_stencil *stencil = tb_option_stencil(input, option);
  bool is_limited = input->cover->kinds[stencil->kind].copies > 0;
  return is_limited ? tb_list(&input->matrix->options, option)[stencil->size] : -1;
}

#endif
