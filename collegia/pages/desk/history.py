"""The decisions that a member of staff can still undo. They are kept in the session."""

import secrets
from typing import NamedTuple

from django.contrib.sessions.backends.base import SessionBase

SESSION_KEY = "desk-steps"
UNDO_STEPS = 20


class DecidedRow(NamedTuple):
    pk: int
    replaced: str  # the verdict that undoing brings back
    state: str  # how the decision left it, by `ReviewList.states`


class Step(NamedTuple):
    id: str  # an Undo button names its step, as another tab may have decided more since
    review_list: str
    what: str
    rows: list[DecidedRow]


def add(
    session: SessionBase,
    review_list: str,
    what: str,
    replaced: dict[int, str],
    states: dict[int, str],
) -> None:
    rows = [DecidedRow(pk, replaced[pk], state) for pk, state in states.items()]
    step = Step(secrets.token_hex(4), review_list, what, rows)
    session[SESSION_KEY] = [*session.get(SESSION_KEY, []), step][-UNDO_STEPS:]


def latest(session: SessionBase) -> Step | None:
    steps = session.get(SESSION_KEY)
    if not steps:
        return None
    step = Step(*steps[-1])
    return step._replace(rows=[DecidedRow(*row) for row in step.rows])


def drop_latest(session: SessionBase) -> None:
    session[SESSION_KEY] = session[SESSION_KEY][:-1]
