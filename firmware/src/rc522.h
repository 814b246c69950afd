/* Drives one MFRC522, at register level. Nothing here waits. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define LONGEST_ANSWER 5

struct answer {
    uint8_t length;
    uint8_t bytes[LONGEST_ANSWER];
};

enum heard { HEARD_NOTHING_YET, HEARD_SILENCE, HEARD_ANSWER, HEARD_COLLISION, HEARD_NOISE };

/* Returns whether a register keeps what is written to it. The version is no test, since clones vary. */
bool rc522_responds(uint8_t socket);
uint8_t rc522_version(uint8_t socket);

void rc522_reset(uint8_t socket);

/* Returns false while the chip is still resetting. The data sheet does not say how long that takes. */
bool rc522_configure(uint8_t socket);

/* Returns false if the chip has lost its settings, as after a dip in the supply, or has overheated. */
bool rc522_field_on(uint8_t socket);
void rc522_field_off(uint8_t socket);

/* Sends a frame. Call it only after `rc522_field_on` or HEARD_ANSWER, which leave the chip ready to send. */
void rc522_send(uint8_t socket, const uint8_t *frame, uint8_t bits);
enum heard rc522_listen(uint8_t socket, struct answer *answer);
