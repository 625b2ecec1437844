#include <stdio.h>
#include <tilebench/tilebench.h>

int main(void) {
  tb_instance instance = {.problem = TB_COUNT, .reflect = true};
  tb_request request = {.limits = {.time_ns = 60000000000}};
  tb_result result;
  tb_error error = {.message = "out of memory"};
  bool ok = tb_grid_init(&instance.board, 3, 20, 1) && tb_instance_add_set(&instance, "pentominoes", 1, &error) &&
            tb_solve(&instance, &request, &result, &error);
  if (ok) {
    printf("%s: %s\n", tb_status_name(result.status), result.lower); /* solved: 8 */
    tb_result_free(&result);
  } else {
    fprintf(stderr, "%s\n", error.message);
  }
  tb_instance_free(&instance);
  return !ok;
}
