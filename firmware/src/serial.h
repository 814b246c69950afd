/* Sends and receives frames on the UART, as docs/protocol.md specifies them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define LONGEST_BODY 32

struct frame {
    uint8_t kind;
    uint8_t length;
    const uint8_t *payload; /* good until the next `serial_receive` */
};

void serial_start(void);
void serial_send(uint8_t kind, const uint8_t *payload, uint8_t length);

/* Returns false when no whole, sound frame has come. */
bool serial_receive(struct frame *frame);
