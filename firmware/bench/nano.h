/* Runs the real ELF on an ATmega328P at 16 MHz under simavr, wired to a board of readers. */
#pragma once

#include <stddef.h>

#include "board.h"

/* Returns NULL if the file cannot be loaded. */
struct nano *nano_new(const char *elf, struct board *board);
void nano_free(struct nano *nano);

void nano_run(struct nano *nano, nanoseconds span);
void nano_reset(struct nano *nano);

/* Stops the SPI hardware until the next reset: a hang that only the watchdog can end. */
void nano_jam(struct nano *nano);

/* These are the host's end of the UART. Like a real one, it loses what there is no room for. */
void nano_write(struct nano *nano, const uint8_t *bytes, size_t count);
size_t nano_read(struct nano *nano, uint8_t *bytes, size_t room);
