/* Gives the firmware's decoder each line of hex on standard input, and answers with a line of its frames. */
#include <avr/interrupt.h>
#include <stdio.h>

#include "../src/clock.h"
#include "../src/serial.h"

uint8_t UDR0, UCSR0A, UCSR0B, UCSR0C, UBRR0;

void clock_nap(void) {}

static void print_frames(void) {
    for (struct frame frame; serial_receive(&frame);) {
        printf(" %02x", frame.kind);
        for (int at = 0; at < frame.length; at++) printf("%02x", frame.payload[at]);
    }
}

int main(void) {
    for (char line[8192]; fgets(line, sizeof line, stdin);) {
        for (int count = 0; sscanf(line + 2 * count, "%2hhx", &UDR0) == 1;) {
            USART_RX_vect();
            if (++count % 50 == 0) print_frames(); /* in bursts, but before the ring is full */
        }
        print_frames();
        putchar('\n');
        fflush(stdout);
    }
}
