#include "driver/nearby_code.h"

#include "solvers/placeholders.h"
#include "util/files.h"
#include "util/memory.h"
#include "util/word_list.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_SCRIPT = 1 << 20 };

static const char WORD_ENDS[] = " \t\n;&|<>()\"'`=:";

typedef struct {
  const command *external;
  code_files *files;
  name_map taken;    /* by normal path */
  word_list folders; /* normal */
} code_search;

/* The name counts, since renaming a module changes what is loaded. */
static void take(code_search *search, const code_file *file, const char *name) {
  if (name_map_put(&search->taken, file->path, search))
    return;
  code_files *files = search->files;
  code_file *copy = APPEND(files->items, files->count);
  *copy = *file;
  copy->path = copy_string(file->path);
  copy->is_nearby = true;
  files->nearby = digest_join(files->nearby, digest_join(digest_of(name, strlen(name)), file->content));
}

static bool is_on_path(const char *folder) {
  char *list = format_string(":%s:", getenv("PATH") ? getenv("PATH") : ""),
       *item = format_string(":%s:", folder);
  bool is_listed = strstr(list, item) != NULL;
  free(list);
  free(item);
  return is_listed;
}

static void add_folder(code_search *search, const char *path) {
  *APPEND(search->folders.items, search->folders.count) = path_normal(path);
}

/* A script finds its modules beside it. One among the installed programs does not. */
static void add_folder_of(code_search *search, const char *code) {
  char *folder = path_folder(code);
  if (!is_on_path(folder))
    add_folder(search, folder);
  free(folder);
}

static bool is_interpreter(const char *word) {
  static const char *const NAMES[] = {".",    "source", "sh",   "bash", "dash", "zsh",
                                      "perl", "ruby",   "node", "lua",  NULL};
  return word_index(NAMES, basename(word)) >= 0 || !strncmp(basename(word), "python", strlen("python"));
}

static bool take_if_file(code_search *search, const char *folder, const char *word) {
  char *joined = path_join(folder, word), *path = path_normal(joined);
  code_file file;
  fault unused;
  bool is_taken = path_is_file(path) && code_file_read(path, FILE_IS_CODE, &file, &unused);
  if (is_taken) {
    take(search, &file, word);
    free(file.path);
  }
  free(joined);
  free(path);
  return is_taken;
}

/* What a shell hands to an interpreter is code whatever its name, as in: . "$(dirname "$0")/helpers". It is
 * the first word after it that names a file, unless an option or the end of the command comes first. */
static void take_interpreted(code_search *search, const char *script, const char *script_folder) {
  bool is_sought = false;
  for (const char *at = script; *at; at += *at != '\0') {
    char *word = copy_prefix(at, strcspn(at, WORD_ENDS));
    const char *tail = *word == '$' || *word == '/' ? strchrnul(word, '/') : word;
    tail += *tail == '/';
    if (is_sought &&
        (take_if_file(search, search->external->folder, tail) || take_if_file(search, script_folder, tail)))
      is_sought = false;
    else
      is_sought = is_interpreter(word) || (is_sought && *word != '-');
    at += strlen(word);
    is_sought = is_sought && !strchr("\n;&|<>", *at);
    free(word);
  }
}

static void read_script(code_search *search, const char *path) {
  text script = {0};
  fault unused;
  char *folder = path_folder(path);
  if (read_file(path, LARGEST_SCRIPT, &script, &unused))
    take_interpreted(search, text_string(&script), folder);
  free(folder);
  text_free(&script);
}

/* An argument may be a whole line for a shell. An absolute folder, such as /tmp, counts only on a search
 * path. */
static void follow_words(code_search *search, const char *words, bool is_search_path) {
  for (const char *at = words; *at; at += *at != '\0') {
    char *word = copy_prefix(at, strcspn(at, WORD_ENDS)), *path = path_join(search->external->folder, word);
    code_kind kind = code_kind_of(path);
    if (*word && path_is_folder(path) && (is_search_path || *word != '/'))
      add_folder(search, path);
    else if (kind != NOT_CODE && (kind != CODE_NATIVE || *word != '/'))
      add_folder_of(search, path);
    at += strlen(word);
    free(path);
    free(word);
  }
}

static bool is_search_path_variable(const char *variable) {
  const char *value = strchr(variable, '=');
  size_t length = (size_t)(value - variable);
  return length > strlen("PATH") && (strstr(variable, "PATH=") == value - strlen("PATH") ||
                                     strstr(variable, "LIB=") == value - strlen("LIB"));
}

static void follow_command(code_search *search) {
  static const char *const CLASS_PATH_FLAGS[] = {"-cp", "-classpath", "--class-path", NULL};
  const command *external = search->external;
  char **arguments = fill_words(external->arguments, &external->params, NULL);
  char **variables = fill_words(external->variables, &external->params, NULL);
  add_folder(search, external->folder);
  for (char **argument = arguments; *argument; argument++) {
    char *path = path_join(external->folder, *argument); /* as one word, which may have blanks */
    code_kind kind = code_kind_of(path);
    if (kind != NOT_CODE && kind != CODE_NATIVE)
      add_folder_of(search, path);
    free(path);
    follow_words(search, *argument, argument > arguments && word_index(CLASS_PATH_FLAGS, argument[-1]) >= 0);
    take_interpreted(search, *argument, external->folder);
  }
  for (char **variable = variables; *variable; variable++)
    if (is_search_path_variable(*variable))
      follow_words(search, strchr(*variable, '='), true);
  words_free(arguments);
  words_free(variables);
}

/* A program of one's own that is compiled already does not read its sources. */
static bool may_compile(const command *external) {
  const char *name = external->arguments[0];
  return name[0] == '/' || !strchr(name, '/') || code_kind_of(external->program) != CODE_NATIVE;
}

void add_nearby_code(const command *external, code_folders *known, code_files *files) {
  code_search search = {.external = external, .files = files};
  for (size_t i = 0; i < files->count; i++) {
    char *path = path_normal(files->items[i].path);
    name_map_put(&search.taken, path, &search);
    free(path);
  }
  follow_command(&search);
  bool takes_sources = may_compile(external);
  for (size_t i = 0; i < search.folders.count; i++) {
    const code_folder *folder = code_folder_at(known, search.folders.items[i]);
    for (const found_code *code = folder->items; code < folder->items + folder->count; code++) {
      if (takes_sources || code->kind != CODE_TO_COMPILE)
        take(&search, &code->file, code->file.path + strlen(search.folders.items[i]));
      if (code->kind == CODE_FOR_A_SHELL)
        read_script(&search, code->file.path);
    }
  }
  word_list_free(&search.folders);
  name_map_free(&search.taken);
}
