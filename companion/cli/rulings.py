"""`judge` and `replay`: their answers for a program, and their reports for a person."""

from pathlib import Path

from companion import files
from companion.cli.answers import Answer, Status
from companion.cli.drawing import draw
from companion.games.base import record
from companion.games.base.match import Match
from companion.games.base.message import Message
from companion.games.registry import GAMES
from companion.games.rlyeh.rules import state as rlyeh
from companion.games.wizard.rules import position
from companion.games.wizard.rules import state as wizard
from companion.games.wizard.rules.routes import Length, Ruling
from companion.text import say, words


def judge(path: Path) -> Answer:
    with files.in_file(path):
        posed = position.read_position(files.read_json(files.read_bytes(path)))
    rulings = posed.rulings()
    report = [] if any(ruling.route for ruling in rulings.values()) else draw(posed.laid_out)
    for start, ruling in rulings.items():
        report += ["", *_ruling_report(start, ruling, posed.house.length)]
    report += ["", say("report.legend")]
    if any(ruling.assumed for ruling in rulings.values()):
        report.append(say("report.assumed"))
    return Answer(position.answer(rulings), report)


def replay(path: Path) -> Answer:
    with files.in_file(path):
        result = record.replay(files.read_json_lines(files.read_bytes(path)), GAMES)
    answer, report = result.answer(words), _match_report(result.match)
    if not result.refusal:
        return Answer(answer, [*report, say("report.legal")])
    verdict = say("report.illegal", line=answer["illegal_line"], rule=answer["rule"], why=answer["message"])
    return Answer(answer, [say("report.before"), *report, verdict], Status.ILLEGAL)


def _ruling_report(start: str, ruling: Ruling, length: Length) -> list[str]:
    headline = say("report.goal" if ruling.goal else "report.no-goal", start=start, why=ruling.in_words())
    if not ruling.route:
        return [headline]
    route = " ".join(ruling.route)
    if ruling.goal:
        caption = say("report.route", length=Message(f"report.{length}"), route=route)
    else:
        caption = say("report.nearest", route=route)
    return [headline, caption, *draw(ruling.board, ruling.route)]


def _match_report(match: Match) -> list[str]:
    state = match.state
    assert isinstance(state, wizard.State | rlyeh.State)
    report = _wizard_report(state) if isinstance(state, wizard.State) else _auction_report(state)
    if match.ended_by:
        report.append(say(f"outcome.{match.ended_by}"))
    elif winners := tuple(match.header.players[seat] for seat in state.winners):
        report.append(say("outcome.won" if len(winners) == 1 else "outcome.shared", players=winners))
    elif state.over:
        report.append(say("outcome.full"))
    return report


def _wizard_report(state: wizard.State) -> list[str]:
    report = []
    if state.over:
        for verdict in state.verdicts:
            name = state.players[verdict.seat].name
            ruling = _ruling_report(name, verdict.ruling, state.header.house.length)
            if verdict.overruled:
                ruling = [words(verdict.overruling_in_words(name)), *ruling, say("report.overruled")]
            report += ruling
    if not (state.over and any(verdict.ruling.route for verdict in state.verdicts)):
        report += draw(state.board)
    report.append(say("report.legend"))
    if state.winners:
        report.append(say("report.assumed"))
    report += [say("report.wizard", player=p.name, start=p.start, mana=p.mana) for p in state.players]
    if not state.over:
        report.append(say("report.turn", round=state.round, player=state.player.name))
    return report


def _auction_report(state: rlyeh.State) -> list[str]:
    names, report = state.header.players, []
    for number, (auction, treasure) in enumerate(zip(state.auctions, state.treasures, strict=False), 1):
        if auction.winner is not None:
            card = Message("report.not-entered")
            if treasure:
                card = Message("report.treasure", tier=Message(f"tier.{treasure.tier}"), value=treasure.value)
            winner, power = names[auction.winner], auction.bids[auction.winner] or 0
            report.append(say("report.auction", number=number, treasure=card, winner=winner, power=power))
    for seat, name in enumerate(names):
        score = state.score(seat)
        report.append(say("report.score", player=name, score="?" if score is None else score))
    if not state.over:
        report.append(words(state.waiting))
    return report
