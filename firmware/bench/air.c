#include "air.h"

#include <assert.h>
#include <stdlib.h>

static bool near(unsigned one, unsigned other) {
    return abs((int)(one % 8) - (int)(other % 8)) < 4 && abs((int)(one / 8) - (int)(other / 8)) < 4;
}

static void power_tags(struct air *air, nanoseconds now) {
    for (struct laid_tag *laid = air->tags; laid < air->tags + air->tag_count; laid++)
        tag_power(&laid->tag, air->fields[laid->socket] || air->fields[laid->also_on], now);
}

void air_lay(struct air *air, struct laid_tag tag, nanoseconds now) {
    assert(air->tag_count < MOST_TAGS);
    air->tags[air->tag_count++] = tag;
    power_tags(air, now);
}

void air_clear(struct air *air, unsigned socket) {
    for (unsigned i = air->tag_count; i--;)
        if (air->tags[i].socket == socket) air->tags[i] = air->tags[--air->tag_count];
}

void air_switch_field(struct air *air, unsigned socket, bool on, nanoseconds now) {
    if (air->fields[socket] == on) return;
    air->fields[socket] = on;
    power_tags(air, now);

    air->log.looks += on;
    air->log.hasty_looks += on && air->off_since[socket] && now - air->off_since[socket] < MILLISECONDS(5);
    air->off_since[socket] = now;
    unsigned fields = 0;
    for (unsigned other = 0; on && other < SOCKETS; other++) {
        fields += air->fields[other];
        air->log.crowdings += air->fields[other] && other != socket && near(socket, other);
    }
    if (fields > air->log.most_fields) air->log.most_fields = fields;
}

/* We assume the worst: a tag that its own reader powers can be heard from three squares away. */
static bool within_earshot(const struct air *air, const struct laid_tag *laid, unsigned socket) {
    return laid->also_on == socket || (air->fields[laid->socket] && near(laid->socket, socket));
}

static void overlay(struct reception *heard, const struct frame *answer) {
    for (unsigned i = 0; i < answer->bits / 8; i++) {
        heard->collision |= heard->frame.bits && heard->frame.bytes[i] != answer->bytes[i];
        heard->frame.bytes[i] |= answer->bytes[i];
    }
    if (answer->bits > heard->frame.bits) heard->frame.bits = answer->bits;
}

static unsigned roll(struct air *air, unsigned sides) { return (unsigned)rand_r(&air->chance) % sides; }

/* Two flips in one byte slip past its parity bit, which leaves them to the BCC or the CRC. */
static void damage(struct air *air, struct reception *heard) {
    const unsigned flips = (1u << roll(air, 8)) | (1u << roll(air, 8)) * roll(air, 2);
    heard->frame.bytes[roll(air, heard->frame.bits / 8)] ^= (uint8_t)flips;
    heard->parity_error = __builtin_parity(flips);
}

struct reception air_exchange(struct air *air, unsigned socket, const struct frame *command,
                              nanoseconds now) {
    struct reception strong = {0}, weak = {0};
    for (struct laid_tag *laid = air->tags; laid < air->tags + air->tag_count; laid++) {
        if (!air->fields[socket] || !within_earshot(air, laid, socket)) continue;
        const struct frame answer = tag_hear(&laid->tag, command, now);
        air->log.selections += answer.bits && laid->tag.state == TAG_ACTIVE;
        struct reception *heard = laid->weak ? &weak : &strong;
        overlay(heard, &answer);
        heard->parity_error |= answer.bits && laid->tag.flaw == FLAW_PARITY;
    }
    struct reception heard = strong.frame.bits ? strong : weak;
    if (heard.frame.bits && roll(air, 1000) < air->noise) damage(air, &heard);
    return heard;
}
