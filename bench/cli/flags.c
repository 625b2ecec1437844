#include "cli/flags.h"

#include "util/memory.h"
#include "util/units.h"

#include <internal/text.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_help(const syntax *form) {
  printf("usage: tilebench %s %s\n\n%s\n\n", form->name, form->usage, form->summary);
  for (size_t i = 0; i < form->flag_count; i++) {
    const flag *each = &form->flags[i];
    char *spelling = format_string("--%s %s", each->name, each->value_name ? each->value_name : "");
    if (each->letter)
      printf("  -%c, %-20s %s\n", each->letter, spelling, each->help);
    else
      printf("      %-20s %s\n", spelling, each->help);
    free(spelling);
  }
  printf("  -h, %-20s %s\n", "--help", "show this help");
}

static bool unknown_flag(const syntax *form, const char *argument, fault *why) {
  const char **names = NEW(const char *, form->flag_count);
  for (size_t i = 0; i < form->flag_count; i++)
    names[i] = form->flags[i].name;
  char *typed = copy_prefix(argument, strcspn(argument, "="));
  const char *nearest = tb_nearest_name(typed + strspn(typed, "-"), names, form->flag_count);
  if (nearest)
    fault_set(why, "unknown flag '%s'; did you mean '--%s'?", typed, nearest);
  else
    fault_set(why, "unknown flag '%s'; see 'tilebench %s --help'", typed, form->name);
  free(typed);
  free(names);
  return false;
}

/* `attached` gets the value of --name=VALUE or -nVALUE. */
static const flag *find_flag(const syntax *form, char *argument, char **attached) {
  for (size_t i = 0; i < form->flag_count; i++) {
    const flag *each = &form->flags[i];
    size_t length = strlen(each->name);
    if (argument[1] == '-' && !strncmp(argument + 2, each->name, length) &&
        strchr("=", argument[2 + length])) {
      *attached = argument[2 + length] ? argument + 3 + length : NULL;
      return each;
    }
    if (argument[1] == each->letter) {
      *attached = argument[2] ? argument + 2 : NULL;
      return each;
    }
  }
  return NULL;
}

/* Where the word starts in the flag's list of choices, or NULL. */
static const char *find_choice(const flag *each, const char *word) {
  for (const char *at = each->value_name; *at; at += *at == '|') {
    size_t length = strcspn(at, "|");
    if (length == strlen(word) && !strncmp(at, word, length))
      return at;
    at += length;
  }
  return NULL;
}

static bool store_value(const flag *each, char *value, fault *why) {
  tb_error error;
  word_list *list = each->target;
  switch (each->type) {
  case FLAG_STRING:
    *(const char **)each->target = value;
    return *value || FAIL(why, "the value is empty");
  case FLAG_CHOICE:
    *(const char **)each->target = find_choice(each, value);
    return *(const char **)each->target || FAIL(why, "'%s' is not one of %s", value, each->value_name);
  case FLAG_STRINGS:
    *APPEND(list->items, list->count) = value;
    return true;
  case FLAG_WHOLE:
    return parse_whole(value, each->least, each->most, each->target, why);
  case FLAG_DURATION:
    return parse_duration(value, each->target, why);
  case FLAG_BYTES:
    return tb_parse_bytes(value, each->target, &error) || FAIL(why, "%s", error.message);
  default:
    return FAIL(why, "it takes no value");
  }
}

/* Reads the flag at *at, and moves *at to the last argument that it used. */
static bool read_flag(const syntax *form, int count, char **arguments, int *at, fault *why) {
  char *value = NULL;
  const flag *found = find_flag(form, arguments[*at], &value);
  if (!found)
    return unknown_flag(form, arguments[*at], why);
  if (found->type == FLAG_SWITCH && !value) {
    *(bool *)found->target = true;
    return true;
  }
  if (found->type == FLAG_CHOICE && !value && (*at + 1 == count || !find_choice(found, arguments[*at + 1]))) {
    *(const char **)found->target = found->value_name;
    return true;
  }
  if (!value && *at + 1 == count)
    return FAIL(why, "--%s needs a value (%s)", found->name, found->value_name);
  if (!value)
    value = arguments[++*at];
  return store_value(found, value, why) || FAIL(why, "--%s: %s", found->name, why->message);
}

static bool check_operands(const syntax *form, const word_list *operands, fault *why) {
  if (operands->count > form->most_operands)
    return FAIL(why, "unexpected argument '%s'\nusage: tilebench %s %s", operands->items[form->most_operands],
                form->name, form->usage);
  return operands->count >= form->least_operands ||
         FAIL(why, "an argument is missing\nusage: tilebench %s %s", form->name, form->usage);
}

bool parse_command_line(const syntax *form, int count, char **arguments, command_line *line) {
  *line = (command_line){.operands = {arguments, 0}, .tail = {arguments + count, 0}};
  fault why;
  bool ok = true, past_flags = false;
  for (int at = 0; ok && at < count; at++) {
    char *argument = arguments[at];
    if (past_flags || argument[0] != '-' || argument[1] == '\0') {
      arguments[line->operands.count++] = argument;
    } else if (!strcmp(argument, "--") && form->takes_tail) {
      line->tail = (word_list){arguments + at + 1, (size_t)(count - at - 1)};
      break;
    } else if (!strcmp(argument, "--")) {
      past_flags = true;
    } else if (!strcmp(argument, "--help") || !strcmp(argument, "-h")) {
      print_help(form);
      return false;
    } else {
      ok = read_flag(form, count, arguments, &at, &why);
    }
  }
  if (ok && check_operands(form, &line->operands, &why))
    return true;
  line->exit_code = complain(&why, EXIT_BAD_INPUT);
  return false;
}
