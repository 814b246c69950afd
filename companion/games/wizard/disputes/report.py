"""All that the desk shows of one board. It is built up from public facts, and is the same for every seat."""

from collections.abc import Sequence
from typing import Any

from companion.games.base.message import Json, Message, to_json
from companion.games.wizard.disputes.contest import Alternative, Contest, contest_between
from companion.games.wizard.disputes.finding import Finding, find
from companion.games.wizard.disputes.grounds import grounds_for
from companion.games.wizard.disputes.history import Moment, differences
from companion.games.wizard.disputes.lapse import Lapse, latest_lapse
from companion.games.wizard.disputes.what_if import Trial, try_out
from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.edition import Edition
from companion.games.wizard.rules.header import House
from companion.games.wizard.rules.position import Position
from companion.games.wizard.rules.routes import Length
from companion.games.wizard.rules.state import Player, Verdict
from companion.games.wizard.rules.view import card_view

TIMELINE_REACH = 1000  # moments on each side of the one shown; a real game has some hundreds in all


def on_position(position: Position, edition: Edition, tries: Sequence[Any] = ()) -> Json:
    """Each start stands for a player. The edition gives the cards and spells that can be tried."""
    board, length = position.laid_out, position.house.length
    players = [Player(start, start) for start in board.map.starts]
    trial = try_out(board, players, edition, tries)
    findings = [find(trial.board, player.start, length) for player in players]
    contest = contest_between(players, [finding.ruling for finding in findings], declared=())
    return {
        **_scene(board, trial, edition),
        **_rulings(findings, contest, length, lapses=[None] * len(players)),
        "house": _alternatives([contest.by_other_length(length)] if contest.claims else []),
        "position": as_position(board, position.house),
    }


def on_game(history: Sequence[Moment], number: int, tries: Sequence[Any] = ()) -> Json:
    past = history[: number + 1]
    moment, state = past[-1], past[-1].state
    players, edition, length = state.players, state.header.box, state.header.house.length
    trial = try_out(state.board, players, edition, tries)
    findings = [find(trial.board, player.start, length) for player in players]
    rulings = [finding.ruling for finding in findings]
    contest = contest_between(players, rulings, _declared(moment))
    if moment.closes_round and state.verdicts and not tries:
        contest = Contest(players, state.verdicts, "judged")
    # A copy has no past: nothing lapsed on it, and nobody had a turn.
    lapses = [None if tries else latest_lapse(past, seat) for seat in range(len(players))]
    alternatives = [contest.by_other_length(length)] if contest.claims else []
    if contest.claims and not tries:
        alternatives.append(contest.by_other_declare(past, rulings))
    return {
        **_scene(state.board, trial, edition),
        **_rulings(findings, contest, length, lapses),
        **({} if tries else {"changed": moment.changed}),
        "house": _alternatives(alternatives),
        "moment": number,
        "timeline": [_stop(it) for it in _listed(history, number)],
    }


def as_position(board: Board, house: House) -> Json:
    """As a position file spells it."""
    cards = {
        square: {"roads": card.roads, "marks": list(card.marks), "sheets": list(card.sheets)}
        for square, card in board.cards.items()
    }
    return {"format": 1, "board": list(board.map.rows), "cards": cards, "house": {"length": house.length}}


def _listed(history: Sequence[Moment], number: int) -> list[Moment]:
    """Of the moments at which something happened: the first, the last, and those near this one."""
    last = next(it.number for it in reversed(history) if it.events)
    near = range(max(0, number - TIMELINE_REACH), min(number + TIMELINE_REACH, last))
    return [history[it] for it in sorted({0, *near, last}) if history[it].events]


def _stop(moment: Moment) -> Json:
    return {
        "moment": moment.number,
        "round": moment.round,
        "closes_round": moment.closes_round,
        "events": to_json(moment.events),
    }


def _declared(moment: Moment) -> list[int]:
    if moment.closes_round:
        return [verdict.seat for verdict in moment.state.verdicts]
    return [seat for seat, player in enumerate(moment.state.players) if player.declared]


def _scene(board: Board, trial: Trial, edition: Edition) -> Json:
    return {
        "map": list(board.map.rows),
        "cards": _cards(trial.board),
        "changed": differences(board, trial.board),
        "tried": to_json(trial.events),
        "faces": [face.name for face in edition.deck],
        "spells": {
            spell: {"name": to_json(edition.spell_name(spell)), "by_hand": edition.spells[spell].by_hand}
            for spell in +edition.spell_deck
        },
    }


def _cards(board: Board) -> Json:
    return {square: card_view(card) for square, card in board.cards.items()}


def _rulings(
    findings: Sequence[Finding], contest: Contest, length: Length, lapses: Sequence[Lapse | None]
) -> Json:
    overruled = {claim.seat: claim for claim in contest.claims if claim.overruled}
    players = [
        {
            "name": player.name,
            "start": player.start,
            "finding": finding.to_json(),
            "overruled": _decree(player, overruled[seat]).to_json() if seat in overruled else None,
            "lapse": _lapse(player, lapse, length) if lapse else None,
            "grounds": [it.to_json() for it in grounds_for(finding, length, contest, lapse is not None)],
        }
        for seat, (player, finding, lapse) in enumerate(zip(contest.players, findings, lapses, strict=True))
    ]
    return {
        "players": players,
        "focus": _focus(findings, contest),
        "contest": contest.to_json() if contest.claims else None,
    }


def _focus(findings: Sequence[Finding], contest: Contest) -> int:
    """The player whom the dispute is likeliest to be about."""
    nearest = min(
        range(len(findings)), key=lambda seat: len(findings[seat].faults) or not findings[seat].whole
    )
    return next(iter([*contest.winners, *(claim.seat for claim in contest.claims)]), nearest)


def _decree(player: Player, verdict: Verdict) -> Message:
    if verdict.stands:
        return Message("desk.overruled.stands", player=player.name, cards=verdict.length)
    return Message("desk.overruled.lapses", player=player.name)


def _lapse(player: Player, lapse: Lapse, length: Length) -> Json:
    def side(board: Board) -> Json:
        return {"cards": _cards(board), "finding": find(board, player.start, length).to_json()}

    cause = lapse.cause
    key = "desk.lapse.lapsed" if lapse.final else "desk.lapse.broken"
    return {
        "moment": cause.number,
        "summary": Message(key, player=player.name, round=cause.round).to_json(),
        "events": to_json(cause.events),
        "changed": cause.changed,
        "before": side(cause.before.board),
        "after": side(cause.state.board),
    }


def _alternatives(alternatives: Sequence[Alternative]) -> list[Json]:
    moot = [Alternative(False, Message("desk.house.moot"))]
    return [{"matters": matters, "text": text.to_json()} for matters, text in alternatives or moot]
