"""Makes boards that are crowded with crosses, and plays hosted games up to one."""

from companion.games.wizard.rules.board import Board
from companion.games.wizard.rules.cards import Card
from companion.games.wizard.rules.map import Map
from tests.support.games import act, place, wizard_header


def marks_for(gain):
    return ("heart",) * gain + ("thorn",) * -gain


def crosses(rows, gain=lambda: 0):
    board = Map(tuple(rows))
    return Board(board, {space: Card("NESW", marks_for(gain())) for space in board.spaces})


LONG_TO_JUDGE = crosses(["S.......", *["........"] * 2, "...C....", *["........"] * 3, ".......S"])


def before_the_ruling(server, board, start):
    """Returns a game in which `start` has laid this board and declared, and the action that has it judged."""
    faces = {card.marks for card in board.cards.values()}
    edition = {
        "format": 1,
        "name": "Crowded",
        "board": list(board.map.rows),
        "clouds": [_deck_row(board, marks) for marks in sorted(faces)],
        "spells": {},
    }
    rival = next(other for other in board.map.starts if other != start)
    game = server.host(wizard_header(edition=edition, starts=[start, rival]))
    *squares, last = (square for square in board.paths_from(start) if square in board.cards)
    for number, square in enumerate([*squares, last]):
        card = board.cards[square]
        turns = [[place(0, square, card.roads, *card.marks), act(0, "end")], [act(1, "end")]]
        *actions, closing = turns[number % 2] + turns[1 - number % 2]  # the lead passes each round
        game.play(*actions, act(0, "declare") if square == last else closing)
    return game, closing


def _deck_row(board, marks):
    shapes = [card.face.shape for card in board.cards.values() if card.marks == marks]
    return {"marks": list(marks), **{shape: shapes.count(shape) for shape in shapes}}
