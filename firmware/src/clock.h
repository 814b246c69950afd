/* Keeps time, in ticks of 100 us. It wraps every 6.5 s, so no deadline may lie over 3 s away. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint16_t ticks;

#define TICKS_PER_MS 10
#define MS(milliseconds) ((ticks)((milliseconds)*TICKS_PER_MS + 0.5))

void clock_start(void);
ticks clock_now(void);

/* Returns a deadline that is at least `span` away. */
ticks clock_after(ticks span);
bool clock_reached(ticks deadline);

/* Sleeps until the next tick at most. */
void clock_nap(void);
void clock_wait(ticks span);
