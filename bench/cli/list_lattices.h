/* The lattices and their sets, for `tilebench list`. */
#ifndef BENCH_CLI_LIST_LATTICES_H
#define BENCH_CLI_LIST_LATTICES_H

#include "formats/json.h"
#include "util/text.h"

void list_lattices(text *out);
void list_sets(text *out);
json_object *lattices_to_json(void);

#endif
