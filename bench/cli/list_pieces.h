/* The page of `tilebench list pieces`. */
#ifndef BENCH_CLI_LIST_PIECES_H
#define BENCH_CLI_LIST_PIECES_H

#include "util/text.h"

void list_pieces(text *out);

#endif
