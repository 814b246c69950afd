/* Times the firmware's sweep of the default map, in simulated time, by watching the fields. Usage: sweeps ELF
 */
#include <stdio.h>
#include <stdlib.h>

#include "nano.h"

#define READERS 44
#define SWEEPS 16 /* the firmware's rolling resets come round in 8 */

static const char *const MAP[] = {"S.....S", ".......", ".......", "...C...",
                                  ".......", ".......", "S.....S"};

/* These are the FIELDS frames that ask for 1, 2 and 4 fields. */
static const struct {
    unsigned fields;
    uint8_t frame[7];
} SETTINGS[] = {
    {1, {0x7E, 0x02, 0x00, 0x01, 0xB2, 0xDD, 0x7E}},
    {2, {0x7E, 0x02, 0x00, 0x02, 0x82, 0xBE, 0x7E}},
    {4, {0x7E, 0x02, 0x00, 0x04, 0xE2, 0x78, 0x7E}},
};

#define SETTING_COUNT (sizeof SETTINGS / sizeof *SETTINGS)

static void require(bool holds, const char *otherwise) {
    if (holds) return;
    fprintf(stderr, "sweeps: %s\n", otherwise);
    exit(EXIT_FAILURE);
}

static struct board *default_board(bool full) {
    struct board *board = board_new(0);
    for (unsigned row = 0; row < sizeof MAP / sizeof *MAP; row++) {
        for (unsigned column = 0; MAP[row][column]; column++) {
            const unsigned socket = 8 * row + column;
            const uint8_t uid[7] = {0x04, 0x5A, (uint8_t)socket, 0x12, 0x34, 0x56, 0x80};
            if (MAP[row][column] != '.') continue;
            board_fit(board, socket, 0x92);
            if (full) board_lay(board, socket, uid, sizeof uid, socket, false, FLAW_NONE);
        }
    }
    return board;
}

static void run_until_looks(struct nano *nano, struct board *board, uint64_t looks) {
    const nanoseconds deadline = board_now(board) + MILLISECONDS(2000) * SWEEPS;
    while (board_log(board)->looks < looks) {
        require(board_now(board) < deadline, "the firmware has stopped sweeping");
        nano_run(nano, MICROSECONDS(100));
    }
}

static double sweep_milliseconds(const char *elf, size_t setting, bool full) {
    struct board *board = default_board(full);
    struct nano *nano = nano_new(elf, board);
    require(nano, "cannot load the firmware");
    nano_run(nano, MILLISECONDS(100));
    nano_write(nano, SETTINGS[setting].frame, sizeof SETTINGS[setting].frame);
    nano_run(nano, MILLISECONDS(3000)); /* start-up, and the second look at every reader */

    const struct air_log *log = board_log(board);
    run_until_looks(nano, board, log->looks + 1);
    const nanoseconds began = board_now(board);
    const uint64_t selections_before = log->selections;
    run_until_looks(nano, board, log->looks + READERS * SWEEPS);
    const double milliseconds = (double)(board_now(board) - began) / MILLISECONDS(SWEEPS);

    require(log->selections - selections_before == (full ? READERS * SWEEPS : 0), "a look missed its tag");
    require(log->most_fields == SETTINGS[setting].fields, "the number of fields was not the one asked for");
    require(!log->crowdings, "two fields were on within three squares of each other");
    nano_free(nano);
    board_free(board);
    return milliseconds;
}

int main(int count, char **arguments) {
    require(count == 2, "give the firmware's ELF file");
    double empty[SETTING_COUNT], full[SETTING_COUNT];
    printf("A sweep of %d readers in ms, simulated\nfields   empty    full\n", READERS);
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        empty[i] = sweep_milliseconds(arguments[1], i, false);
        full[i] = sweep_milliseconds(arguments[1], i, true);
        printf("%6u %7.1f %7.1f\n", SETTINGS[i].fields, empty[i], full[i]);
    }
    for (size_t i = 0; i < SETTING_COUNT; i++)
        printf("%s\"%u\": {\"empty\": %.1f, \"full\": %.1f}", i ? ", " : "{", SETTINGS[i].fields, empty[i],
               full[i]);
    puts("}");
}
