"""This module saves a form as a box, unless it has a mistake or a doubt that the owner has not yet seen."""

from collections.abc import Callable, Collection

from companion.games.base.errors import BadFields
from companion.games.base.message import Json
from companion.games.wizard.boxes import Box, Boxes
from companion.games.wizard.editing.form import Checked, Form, check
from companion.games.wizard.editing.teaching import Lesson


def checked(form: Form, boxes: Boxes, old: Box | None) -> Checked:
    """Checks a form that is to replace a box, or with None, to be a new one."""
    edition, mistakes = check(form)
    try:
        boxes.check_name(form.name.strip(), old.id if old and old.is_installed else None)
    except BadFields as error:
        return Checked(None, {"name": error.mistakes[0].message} | mistakes)
    return Checked(edition, mistakes)


def save(
    form: Form, boxes: Boxes, old: Box | None, teach: Callable[[], Lesson], seen: Collection[str]
) -> Json:
    """Returns the page's answer: the `mistakes`, or else the `doubts`, or else the id that was `saved`."""
    edition, _ = found = checked(form, boxes, old)
    if edition is None:
        return found.to_json()
    taught, doubts = teach()
    if doubts.keys() - seen:
        return {"doubts": doubts}
    return {
        "saved": (
            boxes.replace(old.id, edition, taught) if old else boxes.add(edition, taught, first=True)
        ).id
    }
