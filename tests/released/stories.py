"""What the scenarios share. Every record in them is invented, and model-written.

A scenario is a generator. At each `yield`, the records of all scenarios are imported and the site
is built. That happens three times, and what is exported after it is the latest import, which no
build follows. A scenario returns what must hold after an upgrade:

    kept     checks that held in the release, and still must
    mended   checks that failed in the release, and that the upgrade must put right
    listed   the titles and names that staff must be told it took off the site
    undone   checks that must hold once the latest import is undone
    records  the ids of records whose pages, and whose authors' pages, an upgrade may change
"""

from tests.released.checks import STAFF


def paper(record_id, title, *authors, **fields):
    people = [author if isinstance(author, dict) else person(author) for author in authors]
    return {"id": record_id, "title": title, "authors": people, "year": 2021, **fields}


def person(name, **fields):
    given, family = name.split()
    return {"given": given, "family": family, **fields}


def copy_of(record, record_id, **fields):
    return record | {"id": record_id, **fields}


def fuller_copy_of(record, record_id):
    return copy_of(record, record_id, abstract=f"On {record['title'].lower()}.", pages="1-9")


def shows(address, *texts, **more):
    return {"address": address, "shows": list(texts), **more}


def staff_see(address, *texts, **more):
    return shows(address, *texts, **more) | {"as": STAFF}


def holds(address, part, **more):
    return {"address": address, "holds": part, **more}


def gone(address, **more):
    return {"address": address, "status": 404, **more}


def profile(pk):
    return f"/researchers/{pk}/"
