"""Twin games differ only in what one seat may not know. Its phone must not be able to tell them apart."""

from random import Random

import pytest

from tests.support.browser import caught_up
from tests.support.twins import KINDS, find_twins

# Whether a connection is kept depends only on how many are open.
MASKED_HEADERS = dict.fromkeys(("date", "connection", "keep-alive"))
KEEP_THE_STREAM = """
    const real = fetch;
    window.streamed = "";
    fetch = async (path, options) => {
        const response = await real(path, options);
        if (path.endsWith("/events")) {
            const copy = new WritableStream({ write: (text) => { streamed += text; } });
            response.clone().body.pipeThrough(new TextDecoderStream()).pipeTo(copy).catch(() => {});
        }
        return response;
    };
"""


def received(devices, seat, header, *actions):
    game, page, responses = devices.server.host(header), devices.open(), []
    page.add_init_script(KEEP_THE_STREAM)
    page.on("requestfinished", lambda request: responses.append(request.response()))
    devices.seat(page, game, seat)
    for action in actions:
        game.play(action)
        caught_up([page], game.view()["version"])  # so that both twins draw every view
    page.wait_for_function("() => [...document.images].every((image) => image.complete)")

    def masked(text):
        return text.replace(game.id, "ID").replace(game.code, "CODE")

    files = {
        masked(it.url): ({**it.headers, **MASKED_HEADERS}, masked(it.text()))
        for it in responses
        # The QR code is a picture of the code, and the browser fetches an icon when it likes.
        if not it.url.endswith(("qr.svg", "castle.svg"))
    }
    stream = page.evaluate("streamed").replace(":\n\n", "")
    assert stream.count("data: ") == len(actions) + 1
    return {**files, "the stream": masked(stream), "the page": masked(page.content())}


@pytest.mark.parametrize("kind", KINDS)
def test_all_that_a_phone_receives_and_shows_is_equal(devices, kind):
    chance = Random(0)
    seat, records = next(
        twins
        for twins in iter(lambda: find_twins(kind, chance), None)
        if twins.seat is not None and 6 < len(twins.records[0]) < 16
    )
    first, second = (received(devices, seat, *record) for record in records)
    assert [name for name in first | second if first.get(name) != second.get(name)] == []
