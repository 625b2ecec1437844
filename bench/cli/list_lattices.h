/* The lattices, for `tilebench list`. */
#ifndef BENCH_CLI_LIST_LATTICES_H
#define BENCH_CLI_LIST_LATTICES_H

#include "formats/json.h"
#include "util/text.h"

void list_lattices(text *out);
json_object *lattices_to_json(void);

#endif
