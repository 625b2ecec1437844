#include "solvers/params.h"

#include "util/memory.h"
#include "util/text.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

const tb_param *find_param(const tb_param *params, const char *name) {
  for (const tb_param *param = params; param && param->name; param++)
    if (!strcmp(param->name, name))
      return param;
  return NULL;
}

char *param_text(const tb_param *param, double value) {
  if (param->type == TB_PARAM_FLAG)
    return copy_string(value != 0 ? "true" : "false");
  if (param->type == TB_PARAM_CHOICE)
    return copy_string(param->choices[(size_t)value]);
  if (param->type == TB_PARAM_INTEGER)
    return format_string("%lld", (long long)value);
  char *brief = format_string("%.*g", DBL_DIG, value);
  if (strtod(brief, NULL) == value)
    return brief;
  free(brief);
  return format_string("%.*g", DBL_DECIMAL_DIG, value);
}

char *param_range(const tb_param *param) {
  if (param->type == TB_PARAM_FLAG)
    return copy_string("true|false");
  text range = {0};
  if (param->type == TB_PARAM_CHOICE) {
    for (size_t i = 0; param->choices[i]; i++)
      text_addf(&range, "%s%s", i ? "|" : "", param->choices[i]);
  } else {
    char *least = param_text(param, param->least), *most = param_text(param, param->most);
    text_addf(&range, "%s to %s", least, most);
    free(least);
    free(most);
  }
  return text_take(&range);
}

const char *param_type_name(const tb_param *param) {
  static const char *const NAMES[] = {[TB_PARAM_INTEGER] = "integer",
                                      [TB_PARAM_REAL] = "real",
                                      [TB_PARAM_FLAG] = "flag",
                                      [TB_PARAM_CHOICE] = "choice"};
  return NAMES[param->type];
}
