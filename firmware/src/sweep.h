/* A sweep visits every reader once. This decides which readers are visited when. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define MOST_FIELDS 4

struct sweep {
    uint8_t fields;        /* how many may be on at once */
    uint16_t milliseconds; /* what the last sweep took; 0 until every socket has been visited */
};

extern struct sweep sweep;

void sweep_start(void);

/* Returns false when it is only waiting for time to pass. */
bool sweep_step(void);
