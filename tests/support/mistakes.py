"""Makes random wizard games with one wrong entry, each beside the same game with the right one."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from companion.games.base.errors import Illegal
from companion.games.base.match import Match
from companion.games.wizard.rules.amendments import AMENDING
from companion.games.wizard.rules.supply import Dealt
from tests.support.games import SMALL_EDITION, act, all_legal, begin, play, random_header

KINDS = (
    "nothing", "place", "buy", "declare", "move", "swap", "double", "remove", "seal", "thorn", "heart",
    "shift", "boost", "ban", "chest",
)  # fmt: skip


class Mistake(NamedTuple):
    """A Mistake is one wrong entry, with the game as it is and as it should have been."""

    header: dict
    lines: list  # with the wrong entry among them
    seat: int
    entered: dict | None
    meant: dict | None
    wrong: Match
    right: Match

    @property
    def cards(self):
        """Returns the squares that differ, each with the card that should lie there, or None."""
        wrong, right = self.wrong.state.board, self.right.state.board
        return {
            at: right.cards.get(at) for at in right.map.spaces if wrong.cards.get(at) != right.cards.get(at)
        }

    @property
    def spell_changes(self):
        told = (
            (self.entered, {"buy": "not-bought", "cast": "not-cast"}),
            (self.meant, {"buy": "bought", "cast": "cast"}),
        )
        return [
            {"seat": self.seat, "spell": line["spell"], "was": ways[line["do"]]}
            for line, ways in told
            if line and line["do"] in ways
        ]

    @property
    def retrieved(self):
        """Returns the dealt cards that would be discarded, and should not be."""
        wrong, right = self.wrong.state, self.right.state
        if not isinstance(wrong.supply, Dealt):
            return []
        before, after = (Counter(card.face for card in it.board.cards.values()) for it in (wrong, right))
        faces = Counter(wrong.supply.face_up) + (before - after) - Counter(right.supply.face_up)
        return [face.name for face in faces.elements()]


def mistake(seed, entered_kind, meant_kind=None, **fixed):
    """Plays on from the seed until an entry of the first kind can be made in place of one of the second."""
    chance = Random(seed)
    while True:
        header = random_header(chance, "wizard", edition=SMALL_EDITION, **fixed)
        if found := _in_game(header, chance, entered_kind, meant_kind):
            return found


def _in_game(header, chance, entered_kind, meant_kind):
    seats = range(len(header["players"]))
    held = [chance.sample(sorted(SMALL_EDITION["spells"]), 5) for _ in seats]
    lines = [act(0, "correct", mana=[4 for _ in seats], spells=held)]
    lines += [act(seat, "consent", agree=True) for seat in seats[1:]]
    match, not_before = play(begin(header), *lines), chance.randrange(12)
    for number in range(40):
        if match.over:
            break
        entries = _entries(match)
        if number >= not_before and entries[entered_kind]:
            entered = chance.choice(entries[entered_kind])
            entries[entered_kind].remove(entered)
            if others := [kind for kind in KINDS if entries[kind] and meant_kind in (None, kind)]:
                meant = chance.choice(entries[chance.choice(others)])
                wrong, right = (play(match, *filter(None, [it])) for it in (entered, meant))
                lines += filter(None, [entered])
                return _played_on(
                    Mistake(header, lines, match.state.turn.seat, entered, meant, wrong, right), chance
                )
        lines.append(_any_action(match, chance))
        match = play(match, lines[-1])
    return None


def _entries(match):
    """Returns what the player on turn could enter, by kind.

    Secret spells cannot be put back, so are left out.
    """
    state, entries = match.state, defaultdict(list)
    if state.open_sale:
        return entries
    entries["nothing"].append(None)
    for action in match.legal(state.turn.seat):
        if action.do != "cast":
            entries[action.do].append(action.to_json())
        elif action.spell in state.player.spells:
            card = state.board.cards[action.at] if action.spell == "seal" else None
            pays = card and "mimic" in card.marks and not card.chest_opened
            entries["chest" if pays else action.spell].append(action.to_json())
    return entries


def _any_action(match, chance):
    kinds = defaultdict(list)
    for action in all_legal(match):
        kinds[action.do].append(action)
    kinds.pop("redraw", None)
    return chance.choice(chance.choice(list(kinds.values()))).to_json()


def _played_on(game, chance):
    """Plays on for a while, but not to the game's end or until another secret is shown."""
    for _ in range(chance.choice([0, 3, 12])):
        line = _any_action(game.wrong, chance)
        with suppress(Illegal):
            wrong, right = play(game.wrong, line), play(game.right, line)
            steps = [it.steps[-1] for it in (wrong, right)]
            if not any(it.after.over or AMENDING.shows_secret(it.before, it.after) for it in steps):
                game = game._replace(lines=[*game.lines, line], wrong=wrong, right=right)
    return game


def standing_of(state):
    """Returns all that bears on the rest of the game: not the log, nor the order of what is held."""
    supply = state.supply
    # A spell that a wrong purchase turned up stays in the market, so the top four count as one group.
    piles = [sorted(supply.spells[:4]), supply.spells[4:]]
    if isinstance(supply, Dealt):
        piles += [[sorted(hand) for hand in supply.hands], supply.deck, sorted(supply.discards)]
    players = [replace(it, spells=sorted(it.spells)) for it in state.players]
    return dict(state.board.cards), players, state.round, state.turn, state.banned, piles
