from companion.devices.cameras import CameraFrame
from companion.games.wizard.following.board_model import EditionModel
from companion.games.wizard.rules.cards import Card
from companion.games.wizard.rules.edition import Edition, default_edition
from companion.storage.calibration import Calibration
from companion.tracking.camera import CameraTracker
from companion.tracking.camera_state import NO_HINTS
from tests.support.shop_box.contents import BOARD
from tests.support.shop_box.photos import board_photo
from tests.support.shop_box.taught import taught_faces, taught_squares
from vision.decoding import decode
from vision.pictures import within


def test_a_leaning_phone_follows_a_taught_board_that_has_no_markers(rooms):
    calibration = Calibration(rooms.database)
    calibration.of_box("Default").replace_pictures([*taught_faces(), *taught_squares()])
    model = EditionModel(Edition(**default_edition().to_json() | {"board": BOARD, "starts": {}}))
    tracker, laid = CameraTracker(calibration), {"b1": Card("SW", ("star",)), "g6": Card("EW")}
    frame = within(decode(board_photo(laid, seed=3, roll=180, tilt=45).jpeg), 1280)
    for second in range(6):
        state = tracker.update(CameraFrame(frame, second), model, NO_HINTS)
    seen = {at: state.state_of(at)[1:3] for at in model.spaces if state.shows_something_on(at)}
    assert seen in ({"b1": ("corner-star", 180), "g6": ("straight", it)} for it in (90, 270))
