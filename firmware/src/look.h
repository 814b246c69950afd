/* A look is one attempt to read a tag on one reader: field on, ISO 14443-A selection, field off.
 * It goes step by step and never waits, so that several readers can look at once. */
#pragma once

#include "clock.h"
#include "reading.h"

/* A tag needs this long in the field to start, and as long out of it to reset. */
#define TAG_POWER_TIME MS(5.1)

#define UID_PART_LENGTH 5 /* four bytes, and their BCC */

enum look_step { POWERING, REQUESTING, ANTICOLLISION, SELECTING, ASKING_FOR_OTHERS, LOOK_DONE, CHIP_FAILED };

struct look {
    uint8_t socket;
    enum look_step step;
    ticks deadline;
    uint8_t level;
    uint8_t part[UID_PART_LENGTH];
    struct reading found; /* at LOOK_DONE or CHIP_FAILED */
};

void look_begin(struct look *look, uint8_t socket);
void look_step(struct look *look);
