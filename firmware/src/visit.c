#include "visit.h"

#include "rc522.h"
#include "readers.h"

#define MOST_LOOKS 5
#define WAKING_PATIENCE MS(50)

static const struct reading FAULTY = {.status = STATUS_FAULTY};

static void conclude(struct visit *visit, const struct reading *reading) {
    readers_note_reading(visit->socket, reading);
    visit->phase = VISIT_OVER;
}

static void note_failure(uint8_t socket) {
    struct reader *reader = &readers[socket];
    if (reader->fitted && !reader->down) readers_note_reset(socket);
    reader->down = true;
    reader->configured = false;
}

static void give_up(struct visit *visit) {
    note_failure(visit->socket);
    conclude(visit, &FAULTY);
}

static void start_look(struct visit *visit) {
    visit->phase = LOOKING;
    look_begin(&visit->look, visit->socket);
}

static void prepare_look(struct visit *visit) {
    if (readers[visit->socket].configured) {
        start_look(visit);
    } else if (rc522_responds(visit->socket)) {
        /* A chip that hangs before its first look must count too, or no hard reset would come for it. */
        if (!readers[visit->socket].fitted) readers_note_fitted(visit->socket, rc522_version(visit->socket));
        rc522_reset(visit->socket);
        visit->fresh_look = visit->looks + 1;
        visit->phase = WAKING;
        visit->deadline = clock_after(WAKING_PATIENCE);
    } else {
        give_up(visit);
    }
}

static void wake(struct visit *visit) {
    const bool overdue = clock_reached(visit->deadline);
    if (rc522_configure(visit->socket)) {
        readers_note_fitted(visit->socket, rc522_version(visit->socket));
        readers[visit->socket].configured = true;
        start_look(visit);
    } else if (overdue) {
        give_up(visit);
    }
}

static void look_again(struct visit *visit) {
    if (visit->looks == MOST_LOOKS) {
        conclude(visit, &FAULTY);
        return;
    }
    visit->previous = visit->look.found;
    visit->phase = PAUSING;
    visit->deadline = clock_after(TAG_POWER_TIME);
}

static void weigh_failure(struct visit *visit) {
    note_failure(visit->socket);
    if (visit->fresh_look) conclude(visit, &FAULTY);
    else look_again(visit);
}

static void weigh_reading(struct visit *visit) {
    struct reader *reader = &readers[visit->socket];
    const struct reading *found = &visit->look.found;
    const bool looked_before = visit->looks > 1 && !reader->down;
    reader->down = false;

    if (same_reading(found, &reader->reading)) {
        if (looked_before && visit->looks == visit->fresh_look) readers_note_reset(visit->socket);
        else if (looked_before) readers_note_misread(visit->socket);
        conclude(visit, found);
    } else if (!looked_before || !same_reading(found, &visit->previous)) {
        look_again(visit);
    } else if (found->status == STATUS_EMPTY && !visit->fresh_look) {
        reader->configured = false; /* a deaf reader looks just like a card that has left */
        look_again(visit);
    } else {
        conclude(visit, found);
    }
}

static void keep_looking(struct visit *visit) {
    look_step(&visit->look);
    if (visit->look.step < LOOK_DONE) return;
    visit->looks++;
    if (visit->look.step == CHIP_FAILED) weigh_failure(visit);
    else weigh_reading(visit);
}

void visit_begin(struct visit *visit, uint8_t socket) {
    visit->socket = socket;
    visit->looks = visit->fresh_look = 0;
    prepare_look(visit);
}

void visit_step(struct visit *visit) {
    switch (visit->phase) {
    case WAKING: wake(visit); break;
    case LOOKING: keep_looking(visit); break;
    case PAUSING:
        if (clock_reached(visit->deadline)) prepare_look(visit);
        break;
    case VISIT_OVER: break;
    }
}

bool visit_in_a_hurry(const struct visit *visit) {
    return visit->phase == WAKING || (visit->phase == LOOKING && visit->look.step != POWERING);
}
