/* This is the reader board's firmware. It polls up to 64 RC522s, and tells the host what lies on each. */
#include <avr/interrupt.h>
#include <avr/wdt.h>

#include "bus.h"
#include "clock.h"
#include "host.h"
#include "serial.h"
#include "sweep.h"

int main(void) {
    MCUSR = 0; /* after it has fired, the watchdog stays on at its shortest period until this is cleared */
    wdt_disable();
    wdt_enable(WDTO_1S);
    clock_start();
    serial_start();
    bus_start();
    sei();
    sweep_start();
    for (;;) {
        host_step();
        if (!sweep_step()) clock_nap();
    }
}
