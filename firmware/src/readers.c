#include "readers.h"

/* A sweep is slower than this, so the host alone could not tell a card at rest from one sliding by. */
#define REST_TIME MS(250)

struct reader readers[SOCKETS];
struct grid grid;

static bool news;

void readers_start(void) {
    for (uint8_t socket = 0; socket < SOCKETS; socket++) readers[socket].reading.status = STATUS_FAULTY;
}

void readers_note_fitted(uint8_t socket, uint8_t version) {
    struct reader *reader = &readers[socket];
    if (!reader->fitted || reader->version != version) news = reader->health_unsent = true;
    reader->version = version;
    reader->fitted = true;
    if (column_of(socket) >= grid.columns) grid.columns = column_of(socket) + 1;
    if (row_of(socket) >= grid.rows) grid.rows = row_of(socket) + 1;
}

static void doubt_other_holders(uint8_t socket, const struct reading *tag) {
    for (uint8_t other = 0; other < SOCKETS; other++)
        if (other != socket && same_reading(&readers[other].reading, tag)) readers[other].doubted = true;
}

static bool has_rested(const struct reader *reader) {
    return reader->glimpsed && clock_reached(reader->rests_at);
}

void readers_note_reading(uint8_t socket, const struct reading *reading) {
    struct reader *reader = &readers[socket];
    reader->doubted = false;
    if (!same_reading(&reader->reading, reading)) {
        reader->reading = *reading;
        reader->rests_at = clock_after(REST_TIME);
        news = reader->glimpsed = reader->reading_unsent = true;
        if (reading->status == STATUS_TAG) doubt_other_holders(socket, reading);
    } else if (has_rested(reader)) {
        reader->glimpsed = false;
        news = reader->reading_unsent = true;
    }
}

static void count(struct reader *reader, uint8_t *counter) {
    if (*counter == UINT8_MAX) return;
    ++*counter;
    news = reader->health_unsent = true;
}

void readers_note_reset(uint8_t socket) { count(&readers[socket], &readers[socket].resets); }

void readers_note_misread(uint8_t socket) { count(&readers[socket], &readers[socket].misreads); }

bool readers_urgent(uint8_t socket) { return readers[socket].doubted || has_rested(&readers[socket]); }

bool readers_take_news(void) {
    const bool taken = news;
    news = false;
    return taken;
}
