/* A DLX file is refused with its place, or else is sound, and the same after a way to a worker and back. */
#include "config/instance_file.h"
#include "fuzz.h"
#include "solvers/wire.h"

#include <ctype.h>
#include <string.h>
#include <tilebench/exact_cover.h>

static void require_same_cover(const tb_exact_cover *one, const tb_exact_cover *other) {
  REQUIRE(one->item_count == other->item_count && one->primary_count == other->primary_count &&
          one->option_count == other->option_count && one->colour_count == other->colour_count);
  REQUIRE(!memcmp(one->items, other->items, one->item_count * sizeof *one->items));
  REQUIRE(!memcmp(one->first_use, other->first_use, (one->option_count + 1) * sizeof *one->first_use));
  REQUIRE(!memcmp(one->uses, other->uses, one->first_use[one->option_count] * sizeof *one->uses));
  for (int32_t i = 0; i < one->item_count; i++)
    REQUIRE(same_string(one->item_names[i], other->item_names[i]));
  for (int32_t i = 0; i < one->colour_count; i++)
    REQUIRE(same_string(one->colour_names[i], other->colour_names[i]));
}

static void check_cover(const tb_instance *instance) {
  tb_error error;
  REQUIRE_OK(tb_instance_check(instance, NULL, &error), error);
  text sent = {0};
  wire_add_instance(&sent, instance);
  tb_instance received = wire_take_instance(&(wire_reader){sent.bytes, sent.bytes + sent.length, false});
  require_same_cover(instance->exact_cover, received.exact_cover);
  tb_instance_free(&received);
  text_free(&sent);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  tb_cases cases;
  fault why = {""};
  if (instance_dlx_read("input", &(text){(char *)bytes, size, size}, TB_COUNT, &cases, &why)) {
    check_cover(cases.instances);
    tb_cases_free(&cases);
  } else {
    REQUIRE_OK(!strncmp(why.message, "input:", strlen("input:")) && isdigit(why.message[strlen("input:")]),
               why);
  }
  return 0;
}
