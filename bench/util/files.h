/* Whole files, folders and paths. Every fault names the path. */
#ifndef BENCH_UTIL_FILES_H
#define BENCH_UTIL_FILES_H

#include "util/fault.h"
#include "util/text.h"

/* Appends a file ("-" is stdin) to `out`, and refuses one of more than `most_bytes`. */
bool read_file(const char *path, size_t most_bytes, text *out, fault *why);
/* From now on "-" is these bytes, which the caller keeps; after NULL it is stdin again. */
void replace_stdin(const char *bytes, size_t length);
/* Replaces a file in one step, so that a kill leaves the old one or the new one. */
bool write_file(const char *path, const void *bytes, size_t length, fault *why);
/* With its permissions, and making the folders that it needs. */
bool copy_file(const char *from, const char *to, fault *why);
/* Returns false if the input ends or fails first. */
bool read_fully(int descriptor, void *bytes, size_t length);
/* Returns false, with errno set, if not all was written. */
bool write_fully(int descriptor, const void *bytes, size_t length);
/* Makes a folder and its parents, if missing. */
bool make_folders(const char *path, fault *why);
/* Removes what it can of all that is in a folder. It follows no link, and enters no other file system. */
void empty_folder(const char *path);
bool path_exists(const char *path);
bool path_is_file(const char *path);
bool path_is_folder(const char *path);
/* Whether the path still leads to the open file. */
bool is_file_at(int descriptor, const char *path);

/* These return strings for free(). An absolute `path` is not joined. */
char *path_join(const char *folder, const char *path);
char *path_folder(const char *path);
char *path_absolute(const char *path);
/* Absolute, and without "." and "..". It goes by the text alone, and follows no link. */
char *path_normal(const char *path);
/* The way from a folder to a path, by their normal forms. */
char *path_relative(const char *folder, const char *path);

#endif
