"""Reads one square: which face lies there, how it is turned, and which sheets are on it.

A wrong answer changes a game and no answer costs a tap, so the likest picture is not enough. It must also fit
all over the card, and beat each of its near rivals in the very places where they differ.
"""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from vision.appearance import CROP, appearance, directions, smooth
from vision.blanks import Blank, is_empty
from vision.covers import Cover, Sheets, Sprite, find_cover
from vision.evidence import BLURS, Evidence, Fit, Verdict
from vision.faces import Face, View, Views
from vision.pictures import Picture
from vision.pose import Patch, Pose
from vision.search import Guess, Guesses, Search

# How hard to look.
_GUESSES_ALIGNED = 5
_GUESSES_EXAMINED = 3
_RIVALS = 6
_REALIGNMENTS = 3
_HOPELESS, _WORTH_EXAMINING, _CONVINCING, _BEYOND_DOUBT = 0.3, 0.4, 0.94, 0.975  # correlations
_FLATTERY = 0.04  # what a correlation can gain by leaving out a spot that it does not explain
_MOST_DRIFT = 0.3  # of a card, from the rough place to the exact one

# What it takes to be believed.
_LEAST_CONTRAST = 0.01
_MOST_FOREIGN = 0.08
_LEAST_MATCH, _MOST_UNEXPLAINED = 0.7, 2.0
# Leaving out the worst spot flatters any picture.
_LEAST_MATCH_BESIDE_STRANGER, _MOST_UNEXPLAINED_BESIDE_STRANGER = 0.85, 1.0
# A road shows through more blur than the small mark that tells two faces apart.
_MOST_BLUR_NAMED, _MOST_BLUR = BLURS[-2], BLURS[-3]


class Reading(NamedTuple):
    """None stands for unsure."""

    face: str | None = None
    turn: int | None = None  # degrees clockwise from the face's picture
    sheets: tuple[str, ...] | None = None
    empty: bool = False
    # Of the likest picture, believed or not.
    match: float = 0
    blur: float | None = None

    @property
    def sure(self) -> bool:
        return self.empty or self.face is not None or bool(self.sheets)


class CardReader:
    def __init__(self, faces: Sequence[Face], sheets: Sequence[Sheets] = ()) -> None:
        """Give every face of the set, since a card is confirmed only against the others."""
        opaque = [Face("", stack.picture[..., :3], 90, stack.names) for stack in sheets if stack.opaque]
        self._views = Views([*faces, *opaque])
        self._search = Search(self._views.all)
        self._sprites = [Sprite(stack) for stack in sheets if not stack.opaque]

    def read(self, picture: Picture, named: str | None = None, blanks: Sequence[Blank] = ()) -> Reading:
        """`picture` is a `Grid.patch`. With a face `named`, there is no answer unless it shows that face."""
        if blanks and is_empty(picture, blanks):
            return Reading(sheets=(), empty=True)
        patch, best = Patch(picture), Reading()
        aligned = self._aligned(patch, self._search.guesses(picture), named)
        for guess in _distinct(aligned)[:_GUESSES_EXAMINED]:
            reading = self._examined(patch, guess, [other.view for other in aligned], named)
            best = max(
                best, reading, key=lambda it: it.match + _FLATTERY * (it.sure and it.sheets is not None)
            )
            if best.match > _BEYOND_DOUBT:
                break
        return best

    def _aligned(self, patch: Patch, guesses: Guesses, named: str | None) -> list[Guess]:
        aligned: list[Guess] = []
        for guess in _in_order_of_trial(guesses, named):
            aligned += _refined(patch, guess)
            if aligned and aligned[-1].score > _CONVINCING:
                break
        if aligned:  # the rough search hardly sees a small mark, but by now we know where to look for one
            best = max(aligned, key=lambda guess: guess.score)
            if (likest := self._views.ranked(appearance(patch.crop(best.pose)))[0]) is not best.view:
                aligned += _refined(patch, best._replace(view=likest))
        return sorted(aligned, key=lambda guess: -guess.score)

    def _examined(self, patch: Patch, guess: Guess, others: list[View], named: str | None) -> Reading:
        view = guess.view
        cover, evidence = self._uncovered(patch, view, guess.pose)
        likest = self._views.ranked(evidence.observed, 1 - cover.alpha)[:_RIVALS]
        field = list(dict.fromkeys([view, *likest, *self._views.named[view.name], *others]))
        best, evidence, verdicts = evidence.contest(cover.over(np.array([view.as_cut(it) for it in field])))
        fit = evidence.fit(cover.alpha)
        unsure = Reading(match=fit.match, blur=evidence.blur if fit.match > _LEAST_MATCH else None)
        if not _believable(evidence, fit, cover, named) or _runs_on(patch, guess.pose, fit):
            return unsure
        if (answer := _answer(field[best], dict(zip(field, verdicts, strict=True)), cover, named)) is None:
            return unsure
        if answer.sheets:
            return unsure._replace(sheets=answer.sheets)
        sheets = cover.sheets if evidence.blur <= _MOST_BLUR else None
        return unsure._replace(face=answer.name, turn=answer.turn, sheets=sheets)

    def _uncovered(self, patch: Patch, view: View, pose: Pose) -> tuple[Cover, Evidence]:
        """A sheet pulls the alignment towards itself, so the two are found in turn."""
        for _ in range(_REALIGNMENTS):
            crop = patch.crop(pose)
            cover, evidence = find_cover(crop, view.crop, self._sprites)
            if not cover.alpha.any():
                break
            hidden = np.minimum(3 * smooth(cover.alpha, 1.2), 1)
            pose, before = view.aligner.refined(patch, pose, hidden), pose
            if pose.distance(before) < 0.01:
                break
        return cover, evidence


def _in_order_of_trial(guesses: Guesses, named: str | None) -> list[Guess]:
    own = list(islice(guesses.best_first(named), 4)) if named else []
    # Equal scores come from one picture that is there under several names or turns.
    different: dict[float, Guess] = {}
    for guess in guesses.best_first():
        if guess.score < _HOPELESS or len(different) == _GUESSES_ALIGNED:
            break
        different.setdefault(round(guess.score, 3), guess)
    return list(dict.fromkeys([*own[:1], *different.values(), *own[1:]]))


def _refined(patch: Patch, guess: Guess) -> list[Guess]:
    pose = guess.view.aligner.refined(patch, guess.pose)
    if pose.distance(guess.pose) > _MOST_DRIFT:
        return []
    seen, expected = directions(appearance(np.array([patch.crop(pose), guess.view.crop])))
    return [Guess(float(seen @ expected), guess.view, pose)]


def _distinct(aligned: list[Guess]) -> list[Guess]:
    kept: list[Guess] = []
    for guess in aligned:
        twins = (it.view.meaning == guess.view.meaning and it.pose.distance(guess.pose) < 0.03 for it in kept)
        if guess.score > _WORTH_EXAMINING and not any(twins):
            kept.append(guess)
    return kept


def _believable(evidence: Evidence, fit: Fit, cover: Cover, named: str | None) -> bool:
    beside_stranger = _LEAST_MATCH_BESIDE_STRANGER if named else _CONVINCING
    return bool(
        evidence.contrast > _LEAST_CONTRAST
        and evidence.blur <= (_MOST_BLUR_NAMED if named else _MOST_BLUR)
        and fit.foreign < _MOST_FOREIGN
        and fit.match > (beside_stranger if cover.is_stranger else _LEAST_MATCH)
        and evidence.unexplained.max()
        < (_MOST_UNEXPLAINED_BESIDE_STRANGER if cover.is_stranger else _MOST_UNEXPLAINED)
    )


def _runs_on(patch: Patch, pose: Pose, fit: Fit) -> bool:
    """A striped sleeve can pass for a straight road, but a card ends, and the stripes go on past it."""
    if fit.match > _BEYOND_DOUBT:
        return False
    slid = (pose._replace(centre=pose.centre + pose.scale * CROP * way / 4) for way in (0, 1, -1, 1j, -1j))
    here, *aside = directions(appearance(np.array([patch.crop(it) for it in slid])))
    return bool((np.array(aside) @ here).max() > fit.match)


def _answer(champion: View, verdicts: dict[View, Verdict], cover: Cover, named: str | None) -> View | None:
    # The readers know the face, so another one counts against it only by being the better picture.
    in_play = {view: it for view, it in verdicts.items() if not named or view.name == named or view.sheets}
    alike = [view for view, verdict in in_play.items() if verdict is Verdict.ALIKE]
    doubts = [view for view, verdict in in_play.items() if verdict is Verdict.OPEN]
    # Some look alike only because the cover hides what differs. Sheets in their proper place hide no mark.
    alike = [view for view in alike if view.turn == cover.home_turn] or alike
    if not alike:
        return None
    answer = min(alike, key=lambda view: (len(view.sheets), view is not champion))
    if cover.alpha.any() and len(alike) > 1:
        uncovered = Evidence(answer.crop, answer.crop).against(
            np.array([answer.as_cut(view) for view in alike])
        )
        doubts += [
            view for view, verdict in zip(alike, uncovered, strict=True) if verdict is not Verdict.ALIKE
        ]
    return answer if all(view.meaning == answer.meaning for view in doubts) else None
