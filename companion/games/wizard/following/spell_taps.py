"""This module decides what the tap of a spell card means."""

from collections import defaultdict

from companion.games.base.errors import Illegal
from companion.games.base.rules import Action
from companion.games.wizard.following.open_turn import OpenTurn
from companion.games.wizard.rules.actions import Buy, Cast
from companion.games.wizard.rules.spells import name_of

_LEAVE_NO_TRACE = ("double", "boost", "ban")


class SpellTaps:
    """SpellTaps remembers who bought which tag. A player's own card is cast, and any other is bought."""

    def __init__(self) -> None:
        self._owned: dict[tuple[str, int, str], set[bytes]] = defaultdict(set)

    def meaning(self, turn: OpenTurn, tag: bytes, spell: str) -> Action | None:
        """Returns the purchase or the cast, or None for a cast that the board will show, or has shown."""
        state, seat = turn.state, turn.state.turn.seat
        name = name_of(state, spell)
        was_cast = any(isinstance(line.action, Cast) and line.action.spell == spell for line in turn.lines)
        copies, tags = state.player.spells.count(spell) + was_cast, self._owned[turn.game, seat, spell]
        # A card that was bought on a screen has not shown its tag yet.
        if tag not in tags and len(tags) >= copies:
            return Buy(seat=seat, spell=spell)
        if state.header.box.spells[spell].by_hand:
            raise Illegal("W19", "wizard.not-aimed", spell=name)
        may_cast = not (state.turn.cast or state.banned)
        if was_cast or (may_cast and spell not in _LEAVE_NO_TRACE):
            return None
        if spell not in _LEAVE_NO_TRACE:
            raise Illegal("W18", "wizard.banned") if state.banned else Illegal("W2", "wizard.cast-already")
        return Cast(seat=seat, spell=spell)

    def forget_spent(self, turn: OpenTurn | None) -> None:
        """Forgets the tags of spells that their buyers no longer hold. It is called as a turn begins."""
        for game, seat, spell in list(self._owned):
            if not (turn and turn.game == game and spell in turn.start.players[seat].spells):
                del self._owned[game, seat, spell]

    def bought(self, turn: OpenTurn, tag: bytes, spell: str) -> None:
        self._owned[turn.game, turn.state.turn.seat, spell].add(tag)
