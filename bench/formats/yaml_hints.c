#include "formats/yaml_hints.h"

#include "util/memory.h"

#include <string.h>

static const char NO_BREAK_SPACE[] = "\xc2\xa0";

static bool ends_line(char c) {
  return c == '\n' || c == '\0';
}

static bool is_cell(char c) {
  return c == '#' || c == '.' || c == '?';
}

/* "##.", "###," and "# . #" do, while "# words", "## Heading" and "# ..." do not. */
static bool looks_like_row(const char *comment) {
  size_t length = strspn(comment, "#./?^v");
  const char *after = comment + length + strspn(comment + length, " \t");
  if (ends_line(*after) || strchr(",]}", *after) || memchr(comment, '.', length))
    return true;
  if (length > 1)
    return *after == '#';
  while (is_cell(*after) && after[1] == ' ')
    after += 2;
  return ends_line(*after) || (is_cell(*after) && strchr(",]}\n", after[1]));
}

const char *find_lost_row(const char *from, const char *to) {
  while (from < to) {
    const char *comment = memchr(from, '#', (size_t)(to - from));
    if (!comment || looks_like_row(comment))
      return comment;
    from = strchrnul(comment, '\n');
  }
  return NULL;
}

static const char *line_start(const yaml_tree *tree, const char *at) {
  while (at > tree->source && at[-1] != '\n')
    at--;
  return at;
}

static void fault_lost_row(fault *why, const yaml_tree *tree, const char *row) {
  const char *line = line_start(tree, row);
  if (line + strspn(line, " \t") < row)
    yaml_fault(
        why, tree, row,
        "YAML reads this '#' as the start of a comment; quote this row, cells side by side, as in \"##.\"");
  else
    yaml_fault(why, tree, row,
               "YAML reads this line as a comment; quote this row, or put the grid under '|' with all rows "
               "indented alike and '.' for a gap (if it is a comment, put a blank line before it)");
}

bool loses_no_row(const yaml_node *node, fault *why) {
  if (node->lost_row)
    fault_lost_row(why, node->tree, node->lost_row);
  return !node->lost_row;
}

/* The first '#' that opens a comment which looks like a row. Quotes and earlier comments are stepped over. */
static const char *find_unquoted_row(const char *at, const char *to) {
  for (char before = ' '; at < to; before = *at++) {
    if (!strchr(" \t\n[{,", before))
      continue;
    if (*at == '#' && looks_like_row(at))
      return at;
    if (*at == '#' || *at == '"' || *at == '\'')
      at += 1 + strcspn(at + 1, *at == '#' ? "\n" : *at == '"' ? "\"\n" : "'\n");
    if (!*at)
      break;
  }
  return NULL;
}

static const struct {
  const char *problem, *advice;
} ADVICE[] = {
    {"mapping values are not allowed", "check the indentation, and quote text that holds ': '"},
    {"did not find expected key", "check the indentation of this line and the one before"},
    {"did not find expected '-'", "check the indentation of this line and the one before"},
    {"could not find expected ':'", "a key needs ': ' after it, and a grid needs '|' before it"},
    {"did not find expected ','", "a bracket is left open, or a comma is missing"},
    {"found unexpected end of stream", "a quote is left open"},
    {"alphabetic or numeric character", "quote text that starts with '*' or '&'"},
    {"Unicode character escape", "this is half of a character, or none"},
    {"escape character", "use '/' in paths, or single quotes"},
};

/* What comes along when text is pasted, and is hard to see. `from` is the line at fault, or an earlier one.
 */
static bool names_stray_text(fault *why, const yaml_tree *tree, const char *from, const char *line) {
  const char *content = line + strspn(line, " ");
  const char *hard_space =
      memmem(from, (size_t)(strchrnul(line, '\n') - from), NO_BREAK_SPACE, strlen(NO_BREAK_SPACE));
  if (*content == '\t')
    yaml_fault(why, tree, content, "a tab in the indentation; YAML allows only spaces there");
  else if (!strncmp(content, "```", 3))
    yaml_fault(why, tree, content, "a Markdown fence; remove the lines of backticks");
  else if (hard_space)
    yaml_fault(why, tree, hard_space, "a no-break space, which YAML reads as a letter; retype it as a space");
  else
    return false;
  return true;
}

void fault_syntax(fault *why, const yaml_tree *tree, syntax_error found) {
  const char *problem = found.problem, *place = found.place, *line = line_start(tree, place);
  bool in_brackets = strstr(problem, "expected ','");
  const char *row = find_unquoted_row(in_brackets ? found.opened : found.last_end, place + (*place != '\0'));
  /* What was left open says more than the place where that came to light. */
  if (!*place || strstr(problem, "expected ':'"))
    place = found.opened;
  if (names_stray_text(why, tree, line_start(tree, LESSER(found.last_start, found.place)), line))
    return;
  if (row) {
    fault_lost_row(why, tree, row);
    return;
  }
  const char *advice = "";
  for (size_t i = 0; i < COUNT_OF(ADVICE); i++)
    if (strstr(problem, ADVICE[i].problem))
      advice = ADVICE[i].advice;
  if (*found.last_start == '|' && strstr(problem, "expected key"))
    advice = "no row under '|' may be indented less than the first; if that starts with blanks, write '|2' "
             "and indent the drawing by 2";
  yaml_fault(why, tree, place, "not valid YAML: %s%s%s", problem, *advice ? "; " : "", advice);
}
