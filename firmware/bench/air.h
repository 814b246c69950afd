/* Models the radio side: which fields are on, which tags lie in them, and what each reader hears. */
#pragma once

#include "tag.h"

#define SOCKETS 64
#define MOST_TAGS 128

struct laid_tag {
    struct tag tag;
    unsigned socket;
    unsigned also_on; /* a second reader that reaches it, or else `socket` again */
    bool weak;        /* it is drowned whenever a stronger tag answers too */
};

/* The log counts what instruments on the board would show. */
struct air_log {
    uint64_t looks;       /* times that a field came on */
    uint64_t selections;  /* times that a tag was selected, right to the end of its UID */
    uint64_t most_fields; /* the most that were on at once */
    uint64_t crowdings;   /* times that a field came on within three squares of another */
    uint64_t hasty_looks; /* times that one came on within 5 ms of going off, before a tag resets */
    uint64_t hard_resets;
    uint64_t glitches; /* changes of address while a reader was selected */
};

struct air {
    struct laid_tag tags[MOST_TAGS];
    unsigned tag_count;
    bool fields[SOCKETS];
    nanoseconds off_since[SOCKETS];
    unsigned noise;  /* how many answers in 1,000 are damaged */
    unsigned chance; /* the state of `rand_r` */
    struct air_log log;
};

struct reception {
    struct frame frame;
    bool collision, parity_error;
};

void air_lay(struct air *air, struct laid_tag tag, nanoseconds now);
void air_clear(struct air *air, unsigned socket);
void air_switch_field(struct air *air, unsigned socket, bool on, nanoseconds now);
struct reception air_exchange(struct air *air, unsigned socket, const struct frame *command, nanoseconds now);
