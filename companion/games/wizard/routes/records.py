"""This route lets the dispute desk step through a saved record. It stores nothing."""

from flask import Blueprint, request

from companion import parsing
from companion.games.base import record
from companion.games.base.errors import located
from companion.games.base.game import Games
from companion.games.base.match import Match
from companion.games.base.message import Json, Message
from companion.games.base.schema import parse
from companion.games.wizard.disputes import report
from companion.games.wizard.disputes.history import moments
from companion.games.wizard.routes.desk import GameQuestion
from companion.games.wizard.rules.header import WizardHeader
from companion.hosting.rooms import Rooms
from companion.web.admission import check_host
from companion.web.errors import Refused
from companion.web.requests import RECORD_ROUTE, raw_body


def record_routes(rooms: Rooms) -> Blueprint:
    routes = Blueprint("records", __name__)

    @routes.post(RECORD_ROUTE)
    def on_record() -> Json:
        check_host(rooms)
        with located("question"):
            asked = parse(GameQuestion, parsing.read_json(request.args.get("question", "{}").encode()))
        history = moments(_replayed(raw_body(), rooms.games))
        return report.on_game(history, asked.number_in(history), asked.tries)

    return routes


def _replayed(data: bytes, games: Games) -> Match:
    result = record.replay(parsing.read_json_lines(data), games)
    if (refusal := result.refusal) and result.illegal_line:
        raise Refused(
            409, "desk.record.illegal", line=result.illegal_line, rule=refusal.rule, why=refusal.explanation
        )
    if not isinstance(result.match.header, WizardHeader):
        raise Refused(409, "desk.record.other-game", game=Message(f"game.{result.match.header.game}"))
    return result.match
