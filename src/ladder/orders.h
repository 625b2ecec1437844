/* Branching orders other than the first open cell. */
#ifndef TB_LADDER_ORDERS_H
#define TB_LADDER_ORDERS_H

#include <tilebench/order.h>

/* The order that the options ask for, or NULL. */
const tb_branching *tb_branching_of(const tb_options *options);

#endif
