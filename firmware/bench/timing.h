/* Defines simulated time, and how long ISO 14443-A takes at 106 kbit/s. */
#pragma once

#include <stdint.h>

typedef uint64_t nanoseconds;

#define NEVER UINT64_MAX
#define MICROSECONDS(count) ((nanoseconds)(count)*1000)
#define MILLISECONDS(count) (MICROSECONDS(count) * 1000)
#define CARRIER_CYCLES(count) ((nanoseconds)(count)*100000 / 1356) /* of 13.56 MHz */

#define BIT_TIME CARRIER_CYCLES(128)
#define ANSWER_DELAY CARRIER_CYCLES(1236)  /* from the end of a command to its answer */
#define COMMAND_DELAY CARRIER_CYCLES(1172) /* the least from the end of an answer to the next command */

/* Returns a frame's duration: a start bit, the data with a parity bit after each whole byte, and an end. */
static inline nanoseconds air_time(unsigned bits) { return (1 + bits + bits / 8 + 1) * BIT_TIME; }
