/* Everything that a program needs to read and solve instances. Plug-ins include strategy.h or rule.h. */
#ifndef TILEBENCH_H
#define TILEBENCH_H

#include "exact_cover.h"
#include "export.h"
#include "judge.h"
#include "lattice.h"
#include "machine.h"
#include "model.h"
#include "pieces.h"
#include "puzzle.h"
#include "solve.h"
#include "text.h"
#include "tilings.h"
#include "verify.h"

#endif
