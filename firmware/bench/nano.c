#include "nano.h"

#include <assert.h>
#include <avr_uart.h>
#include <sim_avr.h>
#include <sim_elf.h>
#include <sim_io.h>
#include <stdlib.h>
#include <string.h>

#define HERTZ 16000000
#define BAUD 115200
#define CYCLES_PER_UART_BYTE (11 * HERTZ / BAUD) /* simavr counts 11 bits */
#define QUEUE_SIZE 65536

/* These come from the data sheet and the circuit, not the firmware's headers, so that a slip there shows. */
enum { DDRB = 0x24, PORTB = 0x25, DDRC = 0x27, PORTC = 0x28, SPCR = 0x4C, SPSR = 0x4D, SPDR = 0x4E };
enum { UCSR0A = 0xC0, UBRR0L = 0xC4, UBRR0H = 0xC5, U2X = 0x02 };
enum { RESET_LINE = 0x02, SELECT_LINE = 0x04, SPI_OUTPUTS = 0x28, ADDRESS_LINES = 0x3F };
enum { SPI_SETTINGS = 0x7C, MASTER_IN_MODE_0 = 0x50, SPI_RATE = 0x03, SPIF = 0x80, SPI2X = 0x01 };

struct queue {
    uint8_t bytes[QUEUE_SIZE];
    size_t taken, put;
};

struct nano {
    avr_t *avr;
    struct board *board;
    uint8_t mosi, miso;
    bool jammed;
    struct queue to_avr, from_avr;
    avr_cycle_count_t next_uart_byte;
};

static void put(struct queue *queue, uint8_t byte) {
    if (queue->put - queue->taken < QUEUE_SIZE) queue->bytes[queue->put++ % QUEUE_SIZE] = byte;
}

static bool is_empty(const struct queue *queue) { return queue->taken == queue->put; }
static uint8_t take(struct queue *queue) { return queue->bytes[queue->taken++ % QUEUE_SIZE]; }

static void bring_board_up_to_date(struct nano *nano) {
    board_wait(nano->board, nano->avr->cycle * 1000 / (HERTZ / 1000000) - board_now(nano->board));
}

static void drive_lines(struct nano *nano) {
    const uint8_t *io = nano->avr->data;
    /* Undriven, SELECT is pulled up and RESET down. */
    const bool select_high = io[PORTB] & SELECT_LINE || !(io[DDRB] & SELECT_LINE);
    const bool reset_high = io[PORTB] & io[DDRB] & RESET_LINE;
    bring_board_up_to_date(nano);
    board_set_lines(nano->board, io[PORTC] & io[DDRC] & ADDRESS_LINES, select_high, reset_high);
}

static void on_port_write(avr_irq_t *, uint32_t, void *nano) { drive_lines(nano); }

static avr_cycle_count_t on_spi_done(avr_t *avr, avr_cycle_count_t, void *context) {
    struct nano *nano = context;
    const bool wired = (avr->data[DDRB] & SPI_OUTPUTS) == SPI_OUTPUTS;
    const bool understood = wired && (avr->data[SPCR] & SPI_SETTINGS) == MASTER_IN_MODE_0;
    bring_board_up_to_date(nano);
    nano->miso = understood ? board_transfer(nano->board, nano->mosi) : 0xFF;
    avr->data[SPSR] |= SPIF;
    return 0;
}

/* simavr would charge 100 us for each byte, whatever the divider. */
static void on_spi_write(avr_t *avr, avr_io_addr_t, uint8_t byte, void *context) {
    static const unsigned DIVIDERS[] = {4, 16, 64, 128};
    struct nano *nano = context;
    const unsigned divider = DIVIDERS[avr->data[SPCR] & SPI_RATE] / (avr->data[SPSR] & SPI2X ? 2 : 1);
    nano->mosi = byte;
    avr->data[SPSR] &= (uint8_t)~SPIF;
    if (!nano->jammed) avr_cycle_timer_register(avr, 8 * divider, on_spi_done, nano);
}

static uint8_t on_spi_read(avr_t *, avr_io_addr_t, void *nano) { return ((struct nano *)nano)->miso; }

static bool baud_matches(const avr_t *avr) {
    const int divisor =
        (avr->data[UCSR0A] & U2X ? 8 : 16) * ((avr->data[UBRR0H] << 8 | avr->data[UBRR0L]) + 1);
    return abs(HERTZ / divisor - BAUD) < BAUD * 3 / 100;
}

static void on_uart_byte(avr_irq_t *, uint32_t byte, void *context) {
    struct nano *nano = context;
    if (baud_matches(nano->avr)) put(&nano->from_avr, (uint8_t)byte);
}

static avr_irq_t *uart_line(avr_t *avr, int line) {
    return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), line);
}

static void skip_sleep(avr_t *, avr_cycle_count_t) {}

static void wire_up(struct nano *nano) {
    avr_t *avr = nano->avr;
    avr->sleep = skip_sleep;
    const avr_io_addr_t ports[] = {DDRB, PORTB, DDRC, PORTC};
    for (size_t i = 0; i < sizeof ports / sizeof *ports; i++)
        avr_irq_register_notify(avr_iomem_getirq(avr, ports[i], NULL, AVR_IOMEM_IRQ_ALL), on_port_write,
                                nano);

    const int spdr = AVR_DATA_TO_IO(SPDR);
    avr->io[spdr].w.c = on_spi_write;
    avr->io[spdr].r.c = on_spi_read;
    avr->io[spdr].w.param = avr->io[spdr].r.param = nano;

    uint32_t no_flags = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
    avr_irq_register_notify(uart_line(avr, UART_IRQ_OUTPUT), on_uart_byte, nano);
}

static void log_nothing(avr_t *, const int, const char *, va_list) {}

struct nano *nano_new(const char *elf, struct board *board) {
    avr_global_logger_set(log_nothing);
    elf_firmware_t firmware = {0};
    if (elf_read_firmware(elf, &firmware) != 0 || !firmware.flashsize) return NULL;
    firmware.frequency = HERTZ;

    struct nano *nano = calloc(1, sizeof *nano);
    assert(nano);
    nano->board = board;
    nano->avr = avr_make_mcu_by_name("atmega328p");
    avr_init(nano->avr);
    avr_load_firmware(nano->avr, &firmware);
    wire_up(nano);
    return nano;
}

void nano_free(struct nano *nano) {
    avr_terminate(nano->avr);
    free(nano->avr);
    free(nano);
}

void nano_run(struct nano *nano, nanoseconds span) {
    avr_t *avr = nano->avr;
    const avr_cycle_count_t end = avr->cycle + span * (HERTZ / 1000000) / 1000;
    while (avr->cycle < end) {
        if (avr->pc == 0) { /* a reset, by the pin or by the watchdog */
            nano->jammed = false;
            drive_lines(nano);
        }
        if (!is_empty(&nano->to_avr) && avr->cycle >= nano->next_uart_byte) {
            avr_raise_irq(uart_line(avr, UART_IRQ_INPUT), take(&nano->to_avr));
            nano->next_uart_byte = avr->cycle + CYCLES_PER_UART_BYTE;
        }
        const int state = avr_run(avr);
        assert(state == cpu_Running || state == cpu_Sleeping);
    }
    bring_board_up_to_date(nano);
}

void nano_reset(struct nano *nano) { avr_reset(nano->avr); }

void nano_jam(struct nano *nano) { nano->jammed = true; }

void nano_write(struct nano *nano, const uint8_t *bytes, size_t count) {
    while (count--) put(&nano->to_avr, *bytes++);
}

size_t nano_read(struct nano *nano, uint8_t *bytes, size_t room) {
    size_t count = 0;
    while (count < room && !is_empty(&nano->from_avr)) bytes[count++] = take(&nano->from_avr);
    return count;
}
