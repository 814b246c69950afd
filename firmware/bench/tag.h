/* Models a tag, as far as ISO 14443-3 type A goes. Anticollision on part of a UID is not modelled. */
#pragma once

#include <stdbool.h>

#include "frame.h"
#include "timing.h"

enum tag_state { TAG_IDLE, TAG_READY, TAG_ACTIVE, TAG_HALTED };

/* Each flaw is caught by just one of the firmware's checks. */
enum flaw { FLAW_NONE, FLAW_BCC, FLAW_SAK_CRC, FLAW_PARITY };

struct tag {
    enum flaw flaw;
    uint8_t uid[10];
    unsigned uid_length;
    enum tag_state state;
    unsigned level;
    bool powered;
    nanoseconds listens_from, forgets_at;
};

void tag_power(struct tag *tag, bool powered, nanoseconds now);

/* Hears a command that starts `now`. The answer has no bits if the tag keeps silent. */
struct frame tag_hear(struct tag *tag, const struct frame *command, nanoseconds now);
