/* Work is the engines' clock: a count of simple operations, which is the same on every machine. These are the
 * rough rates at which each loop is charged. No rate can change an answer.
 *
 * The schedule gives each activity a portion of the work. So a rate that is too high starves its own activity
 * of time, and one that is too low starves the others, and leaves longer between looks at the limits. Any
 * change moves the node signatures. */
#ifndef TB_ENGINES_PACK_WORK_H
#define TB_ENGINES_PACK_WORK_H

/* To compare this work with that of the tiling engines. */
enum { PACK_WORK_A_NANOSECOND = 2 };

/* A tight loop over lists is charged for one in N of them, N times. */
enum { PACK_LISTS_A_CHARGE = 256 };

/* Set-up, once a run. Higher rates only make the first windows larger, whose size goes by the work so far. */
enum {
  WORK_GREEDY_KIND = 16,  /* to try a kind at a cell, */
  WORK_GREEDY_CELL = 8,   /* and for each of the kind's cells */
  WORK_JOIN_CELL = 5,     /* to join a cell of a move to its region */
  WORK_CAPACITY_KIND = 8, /* to add a kind to a region's area bound */
  WORK_COLOUR_CELL = 16,  /* to find the colour of a cell */
  WORK_DIVE_MOVE = 8,     /* to list a move for a dive */
};

/* Searches outside the schedule. Higher rates stop them sooner at a limit, but read the clock more often. */
enum {
  WORK_DIVE_NODE = 16,     /* for a node of a dive, */
  WORK_DIVE_PLACEMENT = 4, /* and for each placement that it may filter */
  WORK_EDGE = 10,          /* to list or colour an edge for the matching */
  WORK_MATCHING_NODE = 64, /* to scan a cell's edges, which mostly miss the cache */
};

/* Set packings and their prices. Each window pays for its own, so higher rates mean fewer windows between
 * sweeps. Those for cliques, presolve and parity are paid by the whole part alone, and mean more. */
enum {
  WORK_FIT_MOVE = 4,          /* to test a move, */
  WORK_FIT_CELL = 2,          /* and for each of its cells */
  WORK_SCATTER_ITEM = 2,      /* to copy an item of a list to a place out of turn */
  WORK_RELAX_ITEM = 4,        /* to enter a placement in a cell's row */
  WORK_SORT_LIST = 16,        /* to sort a row or a column by length */
  PADDING_ITEMS_A_WORK = 4,   /* filled in a straight run */
  ITERATION_ITEMS_A_WORK = 2, /* summed in vectors, in half an iteration */
  WORK_ROUND_ITEM = 2,        /* for a placement of a row whose price is rounded or repaired */
  WORK_CONFLICT_ROW = 4,      /* to find a row of the conflict graph, besides one for each word */
  WORK_PRESOLVE_WORD = 16,    /* for a word of such a row, which presolve meets with several others */
  WORK_CLIQUE_PAIR = 2,       /* to score one candidate against another */
  WORK_CLIQUE_CANDIDATE = 8,  /* to weigh a candidate that would complete a clique */
  WORK_IMAGE = 64,            /* to find the image of a placement under a half turn */
  WORK_PARITY_ROW = 8,        /* to add one vector to another, */
  PARITY_WORDS_A_WORK = 2,    /* and for their words */
};

/* The tables of a sweep. An axis pays for its own, so higher rates count against those with wide masks. */
enum {
  WORK_RANK_ITEM = 4,  /* to rank a placement on a cell */
  WORK_SPAN = 20,      /* to make the bit string of a cell or a clique, */
  WORK_SPAN_ITEM = 2,  /* and for each of its placements */
  WORK_MASK_WORD = 3,  /* for a word of a conflict mask, for each cell of its placement */
  WORK_TABLE_WORD = 4, /* for a word of a clique that a step might exhaust */
  WORK_NEAR_WORD = 8,  /* for a word of a conflict mask that is shifted to later steps */
  WORK_BAND_CELL = 8,  /* for a cell of a placement, to cut one band */
};

/* Sweeps. Higher rates for a state give more time to windows, which find packings, and less to proofs. */
enum {
  WORK_STATE = 60,        /* to merge, trim and expand a state, */
  WORK_STATE_WORD = 4,    /* and for each word of its mask, besides one for each group of cliques */
  WORK_DOMINANCE = 50,    /* to compare it with its rivals */
  WORK_WAITING_STATE = 4, /* to mark or move its link, */
  WORK_LINK = 2,          /* and to sift a link, when links are collected */
};

/* Windows. Higher rates give more time to proofs, and less to finding packings. */
enum {
  WORK_WINDOW = 256,     /* to cut out a window, */
  WORK_WINDOW_CELL = 16, /* and for each of its cells */
  WORK_BALL_CELL = 128,  /* to find a cell of a ball, and to sort it */
  WORK_DISTANCE = 16,    /* for the square root of a cell's distance from the goal */
  WORK_GAP_ITEM = 2,     /* for a placement of a clique, to draw a gap by loss */
  WORK_GAP_TRY = 16,     /* to try a random cell for a gap */
  WORK_GAP_CELL = 1,     /* to count or list the gaps */
  WORK_BROOM_CELL = 4,   /* to look for a gap at a cell, once a pass */
};

#endif
