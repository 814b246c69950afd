/* A visit reads one reader, with as many looks and resets as it takes to be sure what lies there. */
#pragma once

#include "look.h"

enum visit_phase { VISIT_OVER, WAKING, LOOKING, PAUSING };

struct visit {
    enum visit_phase phase;
    uint8_t socket;
    uint8_t looks;
    uint8_t fresh_look; /* which of them followed a reset; 0 if none has */
    ticks deadline;
    struct look look;
    struct reading previous; /* what the look before found */
};

void visit_begin(struct visit *visit, uint8_t socket);
void visit_step(struct visit *visit);

/* Returns whether the visit is waiting on the chip, and not merely for time to pass. */
bool visit_in_a_hurry(const struct visit *visit);
