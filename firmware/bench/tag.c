#include "tag.h"

#include <string.h>

#define START_UP MILLISECONDS(5)
#define CRC_A 0x6363

enum { REQA = 0x26, WUPA = 0x52, HLTA = 0x50, CASCADE_TAG = 0x88 };
enum { SAK_NOT_COMPLETE = 0x04, SAK_CLASSIC = 0x08, SAK_NTAG = 0x00 };

static const struct frame SILENCE;

void tag_power(struct tag *tag, bool powered, nanoseconds now) {
    if (powered == tag->powered) return;
    tag->powered = powered;
    if (now >= tag->forgets_at) tag->state = TAG_IDLE;
    tag->forgets_at = powered ? NEVER : now + START_UP;
    tag->listens_from = now + START_UP;
}

static unsigned last_level(const struct tag *tag) { return (tag->uid_length - 4) / 3; }

static struct frame uid_part(const struct tag *tag) {
    struct frame part = {.bits = 40, .bytes = {CASCADE_TAG}};
    const unsigned skipped = tag->level < last_level(tag) ? 1 : 0;
    memcpy(part.bytes + skipped, tag->uid + 3 * tag->level, 4 - skipped);
    part.bytes[4] = part.bytes[0] ^ part.bytes[1] ^ part.bytes[2] ^ part.bytes[3] ^ (tag->flaw == FLAW_BCC);
    return part;
}

static struct frame be_selected(struct tag *tag) {
    uint8_t sak = SAK_NOT_COMPLETE;
    if (tag->level++ == last_level(tag)) {
        tag->state = TAG_ACTIVE;
        sak = tag->uid_length == 4 ? SAK_CLASSIC : SAK_NTAG;
    }
    const uint16_t crc = crc16(CRC_A, &sak, 1) ^ (tag->flaw == FLAW_SAK_CRC);
    return (struct frame){24, {sak, crc & 0xFF, crc >> 8}};
}

static struct frame answer_to(struct tag *tag, const struct frame *command) {
    const uint8_t *bytes = command->bytes;
    const uint8_t short_command = command->bits == 7 ? bytes[0] & 0x7F : 0;
    const bool crc_sound = crc16(CRC_A, bytes, command->bits / 8) == 0;

    if (tag->state == TAG_IDLE || tag->state == TAG_HALTED) {
        if (short_command != WUPA && (short_command != REQA || tag->state == TAG_HALTED)) return SILENCE;
        tag->state = TAG_READY;
        tag->level = 0;
        return (struct frame){16, {(uint8_t)(last_level(tag) << 6 | 0x04), 0x00}};
    }
    if (tag->state == TAG_READY && bytes[0] == 0x93 + 2 * tag->level) {
        const struct frame part = uid_part(tag);
        if (command->bits == 16 && bytes[1] == 0x20) return part;
        if (command->bits == 72 && bytes[1] == 0x70 && crc_sound && !memcmp(bytes + 2, part.bytes, 5))
            return be_selected(tag);
    }
    const bool halted = tag->state == TAG_ACTIVE && command->bits == 32 && bytes[0] == HLTA && crc_sound;
    tag->state = halted ? TAG_HALTED : TAG_IDLE;
    return SILENCE;
}

struct frame tag_hear(struct tag *tag, const struct frame *command, nanoseconds now) {
    if (!tag->powered || now < tag->listens_from) return SILENCE;
    const struct frame answer = answer_to(tag, command);
    if (answer.bits)
        tag->listens_from =
            now + air_time(command->bits) + ANSWER_DELAY + air_time(answer.bits) + COMMAND_DELAY;
    return answer;
}
