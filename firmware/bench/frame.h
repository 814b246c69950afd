/* A frame is the bits that a reader or a tag sends over the air. */
#pragma once

#include <stdint.h>

#define FIFO_SIZE 64

struct frame {
    unsigned bits;
    uint8_t bytes[FIFO_SIZE];
};

/* Computes the CRC with the polynomial x^16 + x^12 + x^5 + 1, least significant bit first. */
static inline uint16_t crc16(uint16_t crc, const uint8_t *bytes, unsigned count) {
    for (unsigned bit = 0; bit < 8 * count; bit++) {
        const unsigned feedback = (crc ^ bytes[bit / 8] >> bit % 8) & 1;
        crc = crc >> 1 ^ (feedback ? 0x8408 : 0);
    }
    return crc;
}
