/* The steps of reading a record, which finding the header takes too. */
#ifndef BENCH_FORMATS_CSV_READ_H
#define BENCH_FORMATS_CSV_READ_H

#include "formats/csv.h"

/* Moves the span on to the next record. False at the end, or at a read error. */
bool csv_find_next(csv_file *file);
/* Fills the first `most` cells from the span. Returns how many it has, 0 if it is malformed, and `most` + 1
 * if any further one holds something. */
size_t csv_split(csv_file *file, size_t most);

#endif
