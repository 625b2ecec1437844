/* Which letter each piece of a drawing gets. A placed piece keeps its own, and a labelled one gets the
 * initial of its label where it can. As long as there are enough letters, one stands for one label, and
 * neighbours differ. */
#ifndef BENCH_SHOW_LETTERING_H
#define BENCH_SHOW_LETTERING_H

#include "util/text.h"

#include <tilebench/model.h>

enum { LETTER_COUNT = 52 };

/* Bit i stands for letter i, from 'A' to 'Z' and then 'a' to 'z'. */
typedef uint64_t letter_set;

typedef struct {
  const char *labels[LETTER_COUNT];        /* what each letter is kept for, or NULL */
  letter_set placed, labelled, unlabelled; /* kept for such pieces */
  letter_set drawn, shared;                /* by labelled pieces; by pieces that it is not kept for */
} lettering;

/* The label that a drawing shows, or NULL. A catalogue name says nothing where there is one kind of piece. */
const char *shown_label(const tb_instance *instance, int32_t piece);

letter_set set_of_letter(char letter);
lettering lettering_new(const tb_instance *instance);
/* For a piece with this shown label, which is number `index` in the drawing. */
char lettering_choose(lettering *letters, const char *label, int32_t index, letter_set neighbours);
/* Whether pieces with this label were drawn with several letters. */
bool lettering_has_several(const lettering *letters, const char *label);
/* A line such as "S s: sword" for each label that was drawn, but for "S: S" and the catalogue's names. */
void lettering_add_legend(const lettering *letters, text *out);

#endif
