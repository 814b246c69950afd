/* Stubs enough of an AVR for serial.c to be built for the host, where the sanitizers work. */
#pragma once

#include <stdint.h>

#define ISR(vector) void vector(void)
#define _BV(bit) (1 << (bit))

enum { U2X0, UCSZ00, UCSZ01, TXEN0, RXEN0, UDRIE0, RXCIE0 };
extern uint8_t UDR0, UCSR0A, UCSR0B, UCSR0C, UBRR0;

ISR(USART_RX_vect);
ISR(USART_UDRE_vect);
