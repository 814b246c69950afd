/* Drives the wires to the readers: SPI, the multiplexers' address, and the reset line that all share. */
#pragma once

#include <stdint.h>

#define GRID_SIDE 8
#define SOCKETS (GRID_SIDE * GRID_SIDE)

/* A socket's number is its address: three bits of row, then three of column. */
static inline uint8_t column_of(uint8_t socket) { return socket % GRID_SIDE; }
static inline uint8_t row_of(uint8_t socket) { return socket / GRID_SIDE; }

void bus_start(void);
void bus_reset_readers(void);

void bus_select(uint8_t socket);
uint8_t bus_transfer(uint8_t byte);
void bus_release(void);
