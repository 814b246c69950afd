/* Keeps what is known of each socket, and what the host has yet to be told. */
#pragma once

#include "bus.h"
#include "clock.h"
#include "reading.h"

struct reader {
    struct reading reading;
    ticks rests_at;
    uint8_t version;
    uint8_t resets, misreads; /* they stop at 255 */
    bool fitted : 1;          /* it has answered at some time */
    bool down : 1;            /* the chip failed its last look */
    bool configured : 1;
    bool glimpsed : 1; /* the reading is new, and is to be checked at `rests_at` */
    bool doubted : 1;  /* its tag has turned up on another reader */
    bool reading_unsent : 1;
    bool health_unsent : 1;
};

/* The grid is the smallest that holds every reader that has answered. */
struct grid {
    uint8_t columns, rows;
};

extern struct reader readers[SOCKETS];
extern struct grid grid;

void readers_start(void);
void readers_note_fitted(uint8_t socket, uint8_t version);
void readers_note_reading(uint8_t socket, const struct reading *reading);
void readers_note_reset(uint8_t socket);
void readers_note_misread(uint8_t socket);

/* Returns whether this reader should be looked at out of turn. */
bool readers_urgent(uint8_t socket);

/* Returns whether there is anything new for the host since this was last asked. */
bool readers_take_news(void);
