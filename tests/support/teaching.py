"""Teaches a running server a set of tiles as its owner would, and asks the desk about a photo of them."""

import json

import numpy as np
from playwright.sync_api import expect

from companion.games.wizard.rules.cards import Face
from tests.support.browser import drag_corners, tap
from tests.support.frames import HEIGHT, WIDTH, Conditions
from tests.support.hosting import bearer
from tests.support.tiles import on_table
from vision.pictures import encode

_LIGHT = Conditions(tilt=8, roll=3)


def install_edition(data, board, faces):
    clouds = (f"{{ marks = {json.dumps(it.marks)}, {it.shape} = 9 }}" for it in map(Face.named, faces))
    lines = ["format = 1", 'name = "Tiles"', "card_mm = 45", "pitch_mm = 50", f"board = {json.dumps(board)}"]
    (data / "editions").mkdir(exist_ok=True)
    (data / "editions" / "tiles.toml").write_text(
        "\n".join([*lines, f"clouds = [{', '.join(clouds)}]", "[spells]"])
    )


def teach(server, board, pictures):
    """Goes through the set-up page's lessons with photos of the bare table and of each face."""
    key, chance, size = bearer(server.host_key), np.random.default_rng(0), (len(board[0]), len(board))

    def show(laid):
        photo, corners = on_table(laid, chance, 0.9, _LIGHT, size)
        assert server.request("POST", "/camera/photo", encode(photo, ".jpg"), key).status_code == 200
        return corners

    def setup(do):
        return server.post("/setup/state", key, json={"do": do}).json

    server.post("/camera/state", key, json={"corners": (show({}) / (WIDTH, HEIGHT)).tolist()})
    setup("teach")
    plan = setup("save")["task"]["plan"]
    show({})
    show({square: (pictures[face], 0) for square, face in plan.items()})
    done = setup("save")
    assert done["task"] is None, done["task"]["problems"]


def photograph_at_desk(page, jpeg, corners, board):
    """Sends a photo with no markers, and drags its corners, which are shares of its width and height."""
    page.get_by_label("Choose a photo").set_input_files({"name": "a.jpg", "mimeType": "", "buffer": jpeg})
    expect(page.get_by_text("The board was not found in this photo")).to_be_visible()
    drag_corners(page, corners, board)
    expect(page.locator(".desk-board")).to_be_visible()


def settle_by_suggestion(page, cards):
    """Answers each ? with the first suggestion that has the right roads. Returns how many there were."""
    doubted = [it.get_attribute("data-square") for it in page.locator(".doubted").all()]
    for square in doubted:
        tap(page, square)
        sides = ", ".join(
            {"N": "north", "E": "east", "S": "south", "W": "west"}[it] for it in cards[square]["roads"]
        )
        page.locator(f".likely [aria-label$='roads {sides}']").first.click()
        expect(page.locator(f"[data-square={square}].doubted")).to_have_count(0)
    return len(doubted)


def expect_ruling(page, start, ruling):
    """Checks the desk's answer against that of `judge`."""
    assert ruling["goal"]
    page.locator("[data-player]", has_text=start).click()
    expect(page.locator("h1.answer")).to_have_text(f"Yes: {start} reaches the castle.")
    for number, square in enumerate(ruling["route"][1:-1], 1):
        expect(page.locator(f".desk-board [data-square={square}] .badge.count")).to_have_text(str(number))
    expect(page.locator(".desk-board .badge.count")).to_have_count(ruling["length"])
