"""These functions take the draft of "Add my box" a step further, by what they find in its pictures."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial

from companion.games.base.errors import BadInput
from companion.games.base.message import Json
from companion.games.base.schema import narrowed
from companion.games.wizard.boxes import Boxes
from companion.games.wizard.editing import jobs
from companion.games.wizard.editing.draft import (
    MAX_CARDS,
    MAX_SHOTS,
    Draft,
    DraftStore,
    FoundSheet,
    Shot,
)
from companion.games.wizard.editing.form import Kind, Shown, picture_id
from companion.games.wizard.editing.saving import save
from companion.games.wizard.editing.teaching import card_of, first_picture, lesson_of
from companion.games.wizard.rules.cards import SHEETS
from companion.games.wizard.rules.map import Map
from companion.hosting.room import Conflict
from companion.web.photos import in_own_process


def as_sent(draft: Draft, sent: Draft) -> Draft:
    """Takes a page's draft, unless that was made from an earlier version."""
    if sent.version != draft.version:
        raise Conflict("adding.changed-elsewhere")
    return sent


def with_board(draft: Draft, store: DraftStore, photo: bytes) -> Draft:
    kept = store.add_picture(in_own_process(jobs.ReduceBoard(photo)))
    return draft.model_copy(update={"photo": kept, "corners": None, "straightened": None, "step": "corners"})


def with_squares(draft: Draft, store: DraftStore) -> Draft:
    """Straightens the board by its corners."""
    if not (draft.photo and draft.corners):
        raise BadInput("adding.no-board")
    job = jobs.Straighten(store.picture(draft.photo), Map(draft.form.board).size, draft.corners)
    if (straightened := in_own_process(job)) is None:
        raise BadInput("camera.bad-corners")
    return draft.model_copy(update={"straightened": store.add_picture(straightened), "step": "castle"})


def with_cards(draft: Draft, store: DraftStore, photo: bytes) -> Draft:
    small, found = in_own_process(jobs.FindCards(photo))
    if not found:
        raise BadInput("adding.no-cards")
    if any(shot.photo == picture_id(small) for shot in draft.shots):
        raise BadInput("adding.same-photo")
    if len(draft.shots) >= MAX_SHOTS or sum(len(it.cards) for it in draft.shots) + len(found) > MAX_CARDS:
        raise BadInput("adding.many-cards", cards=MAX_CARDS, photos=MAX_SHOTS)
    cards = {store.add_picture(png): outline for png, outline in found}
    shot = Shot.model_validate({"photo": store.add_picture(small), "cards": cards})
    return draft.model_copy(update={"shots": (*draft.shots, shot), "unsorted": (*draft.unsorted, *cards)})


def with_kinds(draft: Draft, store: DraftStore) -> Draft:
    """Sorts the new cards into kinds, and guesses again at each kind that the owner has not answered."""
    known = len(draft.form.kinds)
    kinds = _guessed(_sorted(draft, store) if draft.unsorted else draft.form.kinds, store)
    # The plainest come first, so that each mark is learnt alone, and twins come one after the other.
    kinds[known:] = sorted(kinds[known:], key=lambda it: (len(it.marks), it.marks, it.face or ()))
    form = draft.form.model_copy(update={"kinds": tuple(kinds)})
    return draft.model_copy(update={"form": form, "unsorted": (), "step": "kinds"})


def with_sheets(draft: Draft, store: DraftStore, photo: bytes) -> Draft:
    """Finds the sheets, and names them in the order in which the owner was asked to lay them."""
    faces = [first_picture(kind, store.picture) for kind in draft.form.kinds if kind.pictures]
    if not (found := in_own_process(jobs.FindSheets(photo, faces))):
        raise BadInput("adding.no-sheets")
    named = zip(map(store.add_picture, found), SHEETS, strict=False)
    sheets = tuple(FoundSheet.model_validate({"id": it, "name": name}) for it, name in named)
    return draft.model_copy(update={"sheets": sheets})


def install(store: DraftStore, boxes: Boxes, seen: Collection[str]) -> Json:
    """Saves the draft as a new box, and returns the page's answer. Once it is saved, the draft is deleted."""
    with store.lock:
        if not (draft := store.load()).straightened:
            raise BadInput("adding.no-board")
        sheets = {str(it.name): store.picture(it.id) for it in draft.sheets if it.name}
        teach = partial(lesson_of, draft.form, store.picture, sheets, store.picture(draft.straightened))
        if "saved" in (answer := save(draft.form, boxes, None, teach, seen)):
            store.discard()
    return answer


def _sorted(draft: Draft, store: DraftStore) -> list[Kind]:
    """Adds each new card to the kind that most of its group are in, or else to a new kind.

    The cards that were sorted before stay where they are, since the owner may have put them there.
    """
    kinds = list(draft.form.kinds)
    cards = [*(it for kind in kinds for it in kind.pictures), *(Shown(id=it) for it in draft.unsorted)]
    kind_of = [number for number, kind in enumerate(kinds) for _ in kind.pictures]
    for group in in_own_process(
        jobs.GroupCards([jobs.Rotated(store.picture(it.id), it.rotation) for it in cards])
    ):
        old = [(kind_of[number], rotation) for number, rotation in group if number < len(kind_of)]
        if not old:
            kinds.append(Kind(roads="", count="0"))
        home, upright = Counter(old).most_common(1)[0][0] if old else (-1, 0)
        new = [
            Shown.model_validate({"id": cards[number].id, "rotation": (upright - rotation) % 360})
            for number, rotation in group
            if number >= len(kind_of)
        ]
        kinds[home] = _with_copies(kinds[home], new)
    return kinds


def _with_copies(kind: Kind, pictures: Sequence[Shown]) -> Kind:
    count = len(kind.pictures)
    with suppress(ValueError):
        count = int(narrowed(kind.count))
    return kind.model_copy(
        update={"pictures": (*kind.pictures, *pictures), "count": str(count + len(pictures))}
    )


def _guessed(kinds: Sequence[Kind], store: DraftStore) -> list[Kind]:
    pictured = [kind for kind in kinds if kind.pictures]
    if all(kind.answered for kind in pictured):
        return list(kinds)
    answers = {at: card_of(kind) for at, kind in enumerate(pictured) if kind.answered and kind.face}
    job = jobs.GuessCards([first_picture(kind, store.picture) for kind in pictured], answers)
    guesses = {
        kind: kind.model_copy(update={"roads": card.roads, "marks": card.marks})
        for kind, card in zip(pictured, in_own_process(job), strict=True)
        if not kind.answered
    }
    return [guesses.get(kind, kind) for kind in kinds]
