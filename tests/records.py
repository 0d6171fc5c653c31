"""Invented records for tests."""

import json
import random
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLE = ROOT / "collegia" / "sample" / "university.jsonl"
TITLE = "Nest survival of wading birds in restored salt marshes"
FIELDS = {
    "birds": "salt marsh,wading birds,tidal creeks,nest survival,winter roosts,mudflat prey",
    "cells": "solar cells,thin films,ion migration,band gap,charge transport,grain boundaries",
    "wages": "minimum wage,labour market,job search,income inequality,union density,payroll taxes",
}


def person(name):
    return {"id": name, "given": name.title(), "family": "Tesk"}


def record(id, title="Salt marsh birds", by="", **fields):
    return {"id": id, "title": title, "authors": [person(name) for name in by.split()], **fields}


def copy(id, **fields):
    """One more record of the same work."""
    return record(id, **{"title": TITLE, "by": "pia ilo", "year": 2020, **fields})


def sample_records():
    return [json.loads(line) for line in SAMPLE.read_text("utf-8").splitlines()]


def planted(papers_each=20):
    """Three fields that share neither a phrase nor an author. Ids begin with the field."""
    chance = random.Random(1)
    records = []
    for field, phrases in FIELDS.items():
        for number in range(papers_each):
            a, b, c, d = chance.sample(phrases.split(","), 4)
            authors = " ".join(f"{field}{n}" for n in chance.sample(range(8), 2))
            abstract = f"The {a} is tied to the {c}. The {d} is not."
            details = {"abstract": abstract, "year": 2020, "pages": str(number + 1)}
            records.append(record(f"{field}-{number}", f"{a} and {b}", authors, **details))
    return records


def doubtful_pairs(count):
    titles = [f"{TITLE} on island {number}" for number in range(count)]
    return [
        copy(f"{side}{number}", title=title, doi=f"10.1234/{side}{number}")
        for number, title in enumerate(titles)
        for side in "ab"
    ]


def partly_filed():
    """Three papers of each field have no subject."""
    return [
        paper | ({"subjects": [paper["id"].split("-")[0].title()]} if place % 20 > 2 else {})
        for place, paper in enumerate(planted())
    ]


def bulk(count, name="bulk"):
    """Many records, no two with one text."""
    chance = random.Random(name)
    words = ["".join(chance.choices("bdfgklmnprt", k=4)) + "orn" for _ in range(3000)]
    return [
        record(
            f"{name}-{n}",
            " ".join(chance.sample(words, 5)),
            f"{name}{chance.randrange(300)}",
            abstract=". ".join(" of the ".join(chance.sample(words, 3)) for _ in range(3)),
        )
        for n in range(count)
    ]


def write_lines(path, records):
    lines = [r if isinstance(r, str) else json.dumps(r, ensure_ascii=False) for r in records]
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return path


def history(years=8, teams=60, citing=True):
    """Teams that publish each year on a subject of their own, among the papers of many others.

    When citing, each cites last year's papers by the two teams nearest in subject.
    """
    chance = random.Random(2)
    words = ["".join(chance.choices("bdfgklmnprt", k=3)) + "orn" for _ in range(400)]
    records = []
    for year in range(2000, 2000 + years):
        for team in range(teams):
            subject = words[team * 3 : team * 3 + 6]
            title = " and ".join(chance.sample(subject, 3) + chance.sample(words, 3))
            cited = [f"{year - 1}-{(team + step) % teams}" for step in (1, -1)] * citing
            authors = f"a{team} b{team} c{(team + year % 2) // 2}"
            records.append(record(f"{year}-{team}", title, authors, year=year, references=cited))
    return records
