"""Chooses, by correlation, the few templates that the comparator should judge for a square."""

from collections.abc import Sequence

import numpy as np

from vision.features import Floats, Patch
from vision.outline import find_outline
from vision.templates import Meaning, Template, TemplateMatch, Templates

# These say how hard to look. None of them decides an answer.
_MOST_PLACES, _MOST_RIVALS, _MOST_OF_ONE_NAME = 3, 5, 3
_CONVINCING, _BEYOND_DOUBT = 0.75, 0.92  # correlations
_NARROWEST_MARGIN, _WIDEST_MARGIN = 0.06, 0.25  # in correlation, within which a rival is worth judging
_SAME_PLACE = 0.1  # of a card
_SIZES, _SKEWS = (0.8, 0.86, 0.92, 1), (0, -4, 4, -8, 8)


def guess_cards(templates: Templates, patch: Patch, named: str | None = None) -> list[TemplateMatch]:
    """Finds the rough poses of the best template of a `named` face, and of the best few of all."""
    guesses = [*(templates.search(patch, 1, named) if named else ()), *templates.search(patch, _MOST_PLACES)]
    return list({(it.template, it.pose): it for it in guesses}.values())


def place_card(templates: Templates, patch: Patch, guesses: Sequence[TemplateMatch]) -> list[TemplateMatch]:
    """Aligns the guesses, and looks for a card's edges if none of them fits well. The best comes first."""
    placed: list[TemplateMatch] = []
    for guess in guesses:
        placed.append(guess.template.aligned(patch, guess.pose, from_afar=True))
        if placed[-1].correlation > _BEYOND_DOUBT:
            break
    if max(match.correlation for match in placed) < _CONVINCING:
        outline = find_outline(patch.colours, _SIZES, _SKEWS)
        placed.append(templates.rank(patch, outline)[0].template.aligned(patch, outline))
    return sorted(placed, key=lambda match: -match.correlation)


def rivals(
    templates: Templates,
    patch: Patch,
    placed: Sequence[TemplateMatch],
    covered: Floats,
    named: str | None = None,
) -> list[TemplateMatch]:
    """Returns the best of `placed`, then whatever else resembles the card's uncovered parts."""
    leader = placed[0]
    ranked = templates.rank(patch, leader.pose, np.square(1 - covered))
    # The more the best leaves unexplained, the further behind it the truth may be.
    margin = min(_NARROWEST_MARGIN + 1 - ranked[0].correlation, _WIDEST_MARGIN)
    close = [match.template for match in ranked if match.correlation > ranked[0].correlation - margin]
    chosen: dict[Template, TemplateMatch] = {}
    tried: set[Meaning] = set()

    def choose(template: Template) -> None:
        known = chosen.get(template)
        is_placed = known and known.pose.distance(leader.pose) < _SAME_PLACE
        # A road that looks much alike both ways up may have been found the wrong way up, and out of place.
        in_doubt = template.meaning == leader.template.meaning and leader.correlation < _BEYOND_DOUBT
        if not is_placed and (in_doubt or template.meaning not in tried):
            tries = [template.aligned(patch, leader.pose, from_afar=in_doubt), *filter(None, [known])]
            chosen[template] = max(tries, key=lambda match: match.correlation)
        tried.add(template.meaning)

    for match in placed:
        if match.correlation > leader.correlation - margin:
            chosen.setdefault(match.template, match)
    for template in close:
        # The rotations of one face must leave room for other faces.
        meanings = {it.meaning for it in chosen}
        namesakes = sum(name == template.face.name for name, _, _ in meanings)
        if template.meaning in meanings or (len(meanings) < _MOST_RIVALS and namesakes < _MOST_OF_ONE_NAME):
            choose(template)
    for template in [it for it in close if named in it.names][:_MOST_OF_ONE_NAME]:
        choose(template)
    return list(chosen.values())
