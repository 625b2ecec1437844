/* The pictures that the Python packages ask for, any number in one call. */
#ifndef BENCH_CLI_DRAW_H
#define BENCH_CLI_DRAW_H

/* Each line of stdin is a JSON object: the rows of a `board`, which a frame lacks, and its `lattice`, `wrap`
 * and `origin`, as --with-board gives them; a `witness` and its `labels` as in solutions/, counted from the
 * corner of those rows; `shapes` to draw on their own, as rows; the `most_cells` of a picture; and whether it
 * is a small `preview`. Each gets a line in reply: any of `svg`, a `note` and the `shapes` as SVG; or else an
 * `error`. */
int draw_requests(void);

#endif
