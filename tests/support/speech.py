"""Gives a page voices of the test's own, and a clock that stands still until the test listens."""

import json

from tests.support.browser import caught_up, stop_time

STAND_IN = """
    window.heard = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    const synthesis = Object.assign(new EventTarget(), {
        voices: VOICES,
        holding: false, // if so, a sentence lasts until finish() is called
        getVoices: () => synthesis.voices,
        speak(utterance) {
            if (!utterance.text) return;
            heard.push(utterance.text);
            synthesis.current = utterance;
            if (!synthesis.holding) queueMicrotask(synthesis.finish);
        },
        finish: () => synthesis.current.onend(),
        cancel() {
            heard.push("(cut)");
            queueMicrotask(synthesis.current.onerror);
        },
    });
    Object.defineProperty(window, "speechSynthesis", { value: synthesis });
"""


def voice(name, lang, local=True, **keys):
    return {"name": name, "voiceURI": name, "lang": lang, "localService": local, "default": False, **keys}


VOICES = [voice("Ann", "en-GB"), voice("Kei", "ja_JP")]


def with_voices(page, voices=VOICES):
    """Call it before the page is loaded."""
    page.add_init_script(STAND_IN.replace("VOICES", json.dumps(voices)))
    return stop_time(page)


def heard(page, game=None, ms=800):
    """Lets the page catch up and time pass, and returns what it has said since the last call."""
    if game:
        caught_up([page], game.view()["version"])
    page.clock.run_for(ms)
    return page.evaluate("heard.splice(0)")
