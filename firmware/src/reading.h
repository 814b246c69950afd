/* A reading is what one reader sees. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define LONGEST_UID 10

/* These go to the host as they are. */
enum status { STATUS_EMPTY, STATUS_TAG, STATUS_COLLISION, STATUS_FAULTY };

struct reading {
    enum status status;
    uint8_t uid_length; /* 0 unless the status is STATUS_TAG */
    uint8_t uid[LONGEST_UID];
};

static inline bool same_reading(const struct reading *one, const struct reading *other) {
    return one->status == other->status && one->uid_length == other->uid_length &&
           memcmp(one->uid, other->uid, one->uid_length) == 0;
}
