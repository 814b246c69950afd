#include "bus.h"

#include "clock.h"
#include "pins.h"

/* The data sheet leaves this to the crystal, which takes a few milliseconds. */
#define CRYSTAL_START MS(50)

_Static_assert(PIN_COLUMN0 == 0 && PIN_COLUMN1 == 1 && PIN_COLUMN2 == 2 && PIN_ROW0 == 3 && PIN_ROW1 == 4 &&
                   PIN_ROW2 == 5,
               "bus_select writes the socket's number straight to port C");

void bus_start(void) {
    PORTB = _BV(PIN_SELECT);
    DDRB = _BV(PIN_SELECT) | _BV(PIN_RESET) | _BV(PIN_MOSI) | _BV(PIN_SCK);
    DDRC = SOCKETS - 1;
    SPCR = _BV(SPE) | _BV(MSTR) | _BV(SPR0); /* mode 0, and 1 MHz for the sake of the long cables */
}

void bus_reset_readers(void) {
    PORTB &= (uint8_t)~_BV(PIN_RESET);
    clock_wait(MS(1));
    PORTB |= _BV(PIN_RESET);
    clock_wait(CRYSTAL_START);
}

void bus_select(uint8_t socket) {
    PORTC = socket; /* first, so that no other reader sees a glitch */
    PORTB &= (uint8_t)~_BV(PIN_SELECT);
}

uint8_t bus_transfer(uint8_t byte) {
    SPDR = byte;
    loop_until_bit_is_set(SPSR, SPIF); /* we drive the clock, so no reader can hold this up */
    return SPDR;
}

void bus_release(void) { PORTB |= _BV(PIN_SELECT); }
