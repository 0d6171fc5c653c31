"""What must hold of an installation, as data, and how to ask a running site about it.

A check is a dictionary, so that it can be kept as JSON beside the data that it is about:

    address   a path on the site. Redirects are followed
    as        who asks: "visitor" (the default), "token", or an account's name
    status    200 unless it is given
    ends_at   the path at which any redirects end
    shows     texts that the answer holds, and `lacks`, texts that it does not
    holds     JSON that is part of the answer
    built     true if it need hold only after a build, and false if only before one
"""

import html
from contextlib import ExitStack, contextmanager

from tests.visitors import Visitor

PASSWORD = "an invented password"
STAFF, READER = "librarian", "pia"


@contextmanager
def visitors_of(url, token):
    with ExitStack() as stack:
        visitors = {
            name: stack.enter_context(Visitor(url)) for name in ("visitor", "token", STAFF, READER)
        }
        visitors["token"].headers["Authorization"] = f"Bearer {token}"
        for name in (STAFF, READER):
            visitors[name].sign_in(PASSWORD, name)
        yield visitors


def due(checks, *, built):
    return [check for check in checks if check.get("built", built) == built]


def failures(checks, visitors):
    """A sentence for each way in which the site falls short."""
    return [
        f"{check['address']}: {fault}" for check in checks for fault in faults_of(check, visitors)
    ]


def faults_of(check, visitors):
    answer = visitors[check.get("as", "visitor")].get(check["address"], follow_redirects=True)
    if answer.status_code != check.get("status", 200):
        yield f"answers {answer.status_code}"
        return
    if "ends_at" in check and answer.url.path != check["ends_at"]:
        yield f"ends at {answer.url.path}, not at {check['ends_at']}"
    text = html.unescape(answer.text)
    yield from (f"lacks “{words}”" for words in check.get("shows", ()) if words not in text)
    yield from (f"shows “{words}”" for words in check.get("lacks", ()) if words in text)
    if "holds" in check and not is_part(check["holds"], answer.json()):
        yield f"does not hold {check['holds']}"


def is_part(part, whole):
    """
    >>> is_part({"a": [2]}, {"a": [1, 2], "b": 3}), is_part({"a": [4]}, {"a": [1, 2]})
    (True, False)
    """
    if isinstance(part, dict):
        return all(key in whole and is_part(value, whole[key]) for key, value in part.items())
    if isinstance(part, list):
        return all(any(is_part(item, other) for other in whole) for item in part)
    return part == whole


def census(visitor):
    """The address of every public paper and person, with its title or name."""
    found = {}
    for route, label in (("papers", "title"), ("people", "name")):
        address = f"/api/v1/{route}?limit=100"
        while address:
            answer = visitor.get(address).json()
            found |= {item["page"]: item[label] for item in answer["items"]}
            address = answer["next"]
    return found
