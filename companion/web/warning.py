"""Renders the page that shows how to pass the browser's warning about the table's certificate."""

from flask import render_template, request

from companion.games.base.message import Message
from companion.text import LANGUAGES, words


def warning_page() -> str:
    """Returns the page in the browser's own language, which the warning will be in too."""
    language = request.accept_languages.best_match(LANGUAGES, default=LANGUAGES[0])
    systems = ("android", "ios") if "Android" in request.user_agent.string else ("ios", "android")

    def say(key: str, **params: str) -> str:
        return words(Message(key, **params), language)

    return render_template("warning.html", language=language, systems=systems, say=say)
