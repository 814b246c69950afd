"""This module does the work of `judge` and `replay` for one file."""

from pathlib import Path

from companion import files, parsing
from companion.cli.answers import ExitStatus, FileAnswer
from companion.games.base import record
from companion.games.base.match import Match
from companion.games.registry import GAMES
from companion.games.wizard.rules import position
from companion.games.wizard.terminal_report import position_report
from companion.text import say, words


def judge(path: Path) -> FileAnswer:
    with files.in_file(path):
        posed = position.read_position(parsing.read_json(files.read_bytes(path)))
    rulings = posed.rulings()
    return FileAnswer(position.answer(rulings), [words(line) for line in position_report(posed, rulings)])


def replay(path: Path) -> FileAnswer:
    with files.in_file(path):
        result = record.replay(parsing.read_json_lines(files.read_bytes(path)), GAMES)
    answer, report = result.answer(words), _match_report(result.match)
    if not result.refusal:
        return FileAnswer(answer, [*report, say("report.legal")])
    verdict = say("report.illegal", line=answer["illegal_line"], rule=answer["rule"], why=answer["message"])
    return FileAnswer(answer, [say("report.before"), *report, verdict], ExitStatus.ILLEGAL)


def _match_report(match: Match) -> list[str]:
    """Returns the game's own description of the match, and then how it ended."""
    report = [words(line) for line in match.game.report(match)]
    if match.ended_by:
        report.append(say(f"outcome.{match.ended_by}"))
    elif winners := tuple(match.header.players[seat] for seat in match.summary()["winners"]):
        report.append(say("outcome.won" if len(winners) == 1 else "outcome.shared", players=winners))
    return report
