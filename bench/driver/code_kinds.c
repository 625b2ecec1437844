#include "driver/code_kinds.h"

#include "util/files.h"

#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* Extensions, each followed by a blank. */
static const char DATA[] =
    "cnf csv dat dlx gz in jpg json log lp md npy npz pdf png svg tsv txt xz yaml yml zst ";
static const char FOR_A_SHELL[] = "bash ksh sh zsh ";
static const char TO_COMPILE[] =
    "c c++ cc cpp cs cu cxx d f f90 go h hh hpp java kt nim pas rs scala swift zig ";
static const char TO_LOAD[] = "awk beam cjs class clj dart dll egg el erl escript ex exe exs fish fsx gap gp "
                              "groovy hs inc jar jl js jsx kts lhs "
                              "lisp lua m mjs ml mod mzn node php pi pl pm pro pth pxd py pyc pyw pyx pyz r "
                              "rb rkt sage sc scm sed so sql tcl ts wasm whl wl ";

static bool has_extension_in(const char *list, const char *name) {
  const char *dot = strrchr(basename(name), '.');
  size_t length = dot ? strlen(dot + 1) : 0;
  for (const char *at = list; dot && *at; at = strchr(at, ' ') + 1)
    if (!strncasecmp(at, dot + 1, length) && at[length] == ' ')
      return true;
  return false;
}

bool is_named_as_data(const char *name) {
  return has_extension_in(DATA, name);
}

static code_kind kind_by_content(const char *path) {
  char start[64] = "";
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return NOT_CODE;
  ssize_t got = read(file, start, sizeof start - 1);
  close(file);
  if (got > 0 && !strncmp(start, "\177ELF", strlen("\177ELF")))
    return access(path, X_OK) == 0 ? CODE_NATIVE : NOT_CODE; /* a core dump starts so too */
  if (got <= 0 || strncmp(start, "#!", strlen("#!")) != 0)
    return NOT_CODE;
  *strchrnul(start, '\n') = '\0';
  return strstr(start, "sh") ? CODE_FOR_A_SHELL : CODE_TO_LOAD;
}

code_kind code_kind_of(const char *path) {
  const char *name = basename(path);
  if (!path_is_file(path) || is_named_as_data(name))
    return NOT_CODE;
  if (has_extension_in(FOR_A_SHELL, name))
    return CODE_FOR_A_SHELL;
  if (has_extension_in(TO_LOAD, name) || strstr(name, ".so."))
    return CODE_TO_LOAD;
  if (has_extension_in(TO_COMPILE, name) || !strcasecmp(name, "Makefile"))
    return CODE_TO_COMPILE;
  return !strchr(name, '.') || access(path, X_OK) == 0 ? kind_by_content(path) : NOT_CODE;
}
