/* Spreadsheets and data frames write a number their own way: 20 for 20.000000000, 4,818E-06, or 16.0. */
#ifndef BENCH_RECORD_RESPELL_H
#define BENCH_RECORD_RESPELL_H

#include "record/row_source.h"

/* For row_source's `spellings`. In runs.csv, a column named as one of a long table is the user's own. */
uint8_t spelling_of(const char *name, bool may_be_of_long_table);

/* Gives the cells of the source's current record the spelling that tilebench writes. One that cannot be read,
 * or could be read two ways, stays as it is; the first such is named in `why`, and gives false. */
bool respell_cells(row_source *source, fault *why);

#endif
