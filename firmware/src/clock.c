#include "clock.h"

#include <avr/interrupt.h>
#include <avr/sleep.h>
#include <util/atomic.h>

#define PRESCALER 8

static volatile ticks now;

ISR(TIMER0_COMPA_vect) { now++; }

void clock_start(void) {
    TCCR0A = _BV(WGM01);
    OCR0A = F_CPU / PRESCALER / 1000 / TICKS_PER_MS - 1;
    TCCR0B = _BV(CS01);
    TIMSK0 = _BV(OCIE0A);
}

ticks clock_now(void) {
    ticks copy;
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) { copy = now; }
    return copy;
}

ticks clock_after(ticks span) { return clock_now() + span + 1; /* the current tick may be nearly over */ }

bool clock_reached(ticks deadline) { return (int16_t)(clock_now() - deadline) >= 0; }

void clock_nap(void) { sleep_mode(); }

void clock_wait(ticks span) {
    const ticks deadline = clock_after(span);
    while (!clock_reached(deadline)) clock_nap();
}
