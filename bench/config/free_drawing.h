/* A board drawn in its writer's own characters, of which `free` names those that are free cells. */
#ifndef BENCH_CONFIG_FREE_DRAWING_H
#define BENCH_CONFIG_FREE_DRAWING_H

#include "formats/yaml.h"

#include <tilebench/model.h>

/* Any other character is blocked, and so is what a short row lacks. On failure there is nothing to free. */
bool read_free_drawing(const yaml_node *node, const char *free_characters, tb_grid *board, fault *why);

#endif
