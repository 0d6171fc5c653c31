"""Take what sources said out of the papers, and leave there what staff decided.

Papers stay as visible as they were. `scholars.upgrading` then applies today's rules, and lists
those that leave the site.
"""

import re
from typing import Any

from django.db import migrations
from django.db.models import Q
from rapidfuzz import fuzz

from keywords.runtime.batches import batched
from keywords.text.normalising import normalise
from scholars.records.bylines import key_of, qualified
from scholars.records.identifiers import handles_in
from scholars.records.sameness import is_placeholder
from scholars.records.spelling import Match, match, spelling_of

TEXTS = (
    *("type", "title", "date", "venue", "volume", "issue", "pages", "language", "doi", "url"),
    "abstract",
)
LISTS = ("authors", "advisors", "keywords", "identifiers", "subjects", "references")
BLANK: dict[str, Any] = {
    "year": None,
    "outside": False,
    **dict.fromkeys(TEXTS, ""),
    **{n: [] for n in LISTS},
}
ID_OF_AN_INDEX = re.compile(r"W\d{5,}|2-s2\.0-\d+|WOS:\w+|oai:arXiv\.org:.+")
UUID = re.compile(r"[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}")


def copy_records(apps: Any, editor: Any) -> None:
    columns = ", ".join(
        map(editor.quote_name, ["id", "source", "local_id", "created_by_id", *BLANK])
    )
    editor.execute(
        f"INSERT INTO scholars_sourcerecord ({columns}, paper_id, corrected, other_titles) "
        f"SELECT {columns}, COALESCE(duplicate_of_id, id), '{{}}', '[]' FROM scholars_paper"
    )
    editor.execute("DELETE FROM scholars_matchkey")
    apps.get_model("scholars", "Repository").objects.update(works_outdated=True)


def note_origins(apps: Any, editor: Any) -> None:
    """Formats were not stored, but ids tell an index, and a DSpace export."""
    records = apps.get_model("scholars", "SourceRecord").objects
    sources = apps.get_model("scholars", "Source").objects
    records.filter(source__in=sources.values("label")).update(harvested=True)
    whole = sources.filter(sets="", outside=False).exclude(harvested_until=None)
    whole_labels = set(whole.values_list("label", flat=True))

    indexed, exported, harvested_prefixes = [], {}, set()
    rows = records.values_list("pk", "source", "local_id", "url", "identifiers")
    for pk, source, own_id, url, identifiers in rows.iterator():
        prefixes = {handle.partition("/")[0] for handle in handles_in([*identifiers, url])}
        is_its_number = f"pmid:{own_id}" in identifiers or f"arxiv.org/abs/{own_id}" in url
        if source.startswith("ror.org/") or ID_OF_AN_INDEX.fullmatch(own_id) or is_its_number:
            indexed.append(pk)
        elif source in whole_labels:
            harvested_prefixes |= prefixes
        elif UUID.fullmatch(own_id):
            exported[pk] = prefixes
    for pks in batched(indexed):
        records.filter(pk__in=pks).update(indexed=True)
    # Where the repository is harvested whole, what it does not list in public is private.
    for pks in batched(pk for pk, prefixes in exported.items() if prefixes & harvested_prefixes):
        records.filter(pk__in=pks, harvested=False).update(unconfirmed=True)


def status_columns(status: str, record: Any) -> dict[str, Any]:
    how = "harvest" if record.harvested else "file"
    return {"withdrawn": how if status == "hidden" else "", "retracted": status == "retracted"}


def part_edits_from_sources(apps: Any, editor: Any) -> None:
    """The column `edits` has so far held what the source said of each edited field."""
    papers = apps.get_model("scholars", "Paper").objects
    records = apps.get_model("scholars", "SourceRecord").objects
    for pk in list(papers.exclude(edits={}, status="public").values_list("pk", flat=True)):
        paper, record = papers.get(pk=pk), records.get(pk=pk)
        given = dict(paper.edits)
        edits = {name: getattr(paper, name) for name in given}
        status = given.pop("status", paper.status)
        given |= status_columns(status, record)
        given["withdrawal_overruled"] = status == "hidden" and paper.status != "hidden"
        given["retraction_overruled"] = status == "retracted" and paper.status == "public"
        if edits.get("status") == "public":
            del edits["status"]
        if "title" in edits:
            given["other_titles"] = [paper.title]
        for role in edits.keys() & {"authors", "advisors"}:
            edits[role] = qualified(edits[role], paper.source)
        records.filter(pk=pk).update(**given)
        papers.filter(pk=pk).update(edits=edits)


def convert_changes(apps: Any, editor: Any) -> None:
    records = apps.get_model("scholars", "SourceRecord").objects
    for change in apps.get_model("scholars", "Change").objects.all():
        status = change.before.pop("status", "public")
        columns = status_columns(status, records.get(pk=change.paper_id))
        change.before = BLANK | change.before | columns
        change.save()


def follow_tombstones(apps: Any, editor: Any) -> None:
    """They were kept as different works, beside the records that they were to withdraw."""
    records = apps.get_model("scholars", "SourceRecord").objects
    for tombstone in records.exclude(withdrawn=""):
        if is_placeholder(tombstone.title):
            source = re.sub(r" \(\d+\)$", "", tombstone.source)
            meant = records.filter(local_id=tombstone.local_id, source=source, withdrawn="")
            meant.update(withdrawn="file")


def fold_hidden_copies(apps: Any, editor: Any) -> None:
    """A hidden record was taken out of its work. It goes back in at the work's present address."""
    papers = apps.get_model("scholars", "Paper").objects
    records = apps.get_model("scholars", "SourceRecord").objects
    pairs = apps.get_model("scholars", "Pair").objects
    same = pairs.filter(Q(verdict="same") | Q(verdict="", finding="sure")).exclude(
        standing="folded"
    )
    for ends in list(same.values_list("first", "second")):
        rows = papers.filter(pk__in=ends)
        hidden = rows.filter(status="hidden", duplicate_of=None, copies=None).first()
        other = rows.exclude(status="hidden").first()
        if not (hidden and other):
            continue
        if hidden.edits.get("status") == "hidden":
            if hidden.pk < other.pk:
                continue  # the copy may have come after the withdrawal, and so got round it
            del hidden.edits["status"]  # staff saw both, and withdrew this record alone
            records.filter(pk=hidden.pk).update(left_out=True)
        hidden.duplicate_of_id = other.duplicate_of_id or other.pk
        hidden.save()
        records.filter(pk=hidden.pk).update(paper=hidden.duplicate_of_id)


def hide_what_was_not_shown(apps: Any, editor: Any) -> None:
    papers = apps.get_model("scholars", "Paper").objects
    papers.exclude(duplicate_of=None, screening__in=["", "accepted"]).update(status="hidden")


def name_pins_in_full(apps: Any, editor: Any) -> None:
    """So far they have held the last word of the family name."""
    for pin in apps.get_model("scholars", "Pin").objects.select_related("paper"):
        people = pin.paper.advisors if pin.advisor else pin.paper.authors
        last_words = [normalise(person.get("family", "")).rpartition(" ")[2] for person in people]
        if places := [place for place, word in enumerate(last_words) if word == pin.name_key]:
            pin.position = min(places, key=lambda place: abs(place - pin.position))
            pin.name_key = key_of(people[pin.position])
            pin.save()


def may_be_respelling(first: Any, second: Any) -> bool:
    if first.orcid and second.orcid and first.orcid != second.orcid:
        return False
    if match(spelling_of("", first.name), spelling_of("", second.name)) != Match.NONE:
        return True
    same_given_name = first.folded_name.split()[:1] == second.folded_name.split()[:1]
    return same_given_name and fuzz.ratio(first.name_key, second.name_key) >= 80


def doubt_later_namesakes(apps: Any, editor: Any) -> None:
    """Someone who opted out got a new page when a source respelled them or gave them a new id."""
    people = apps.get_model("scholars", "Scholar").objects.filter(merged_into=None)
    links = apps.get_model("scholars", "Authorship").objects
    decided = list(apps.get_model("scholars", "Decision").objects.values_list("people", flat=True))
    askers = list(people.filter(opted_out=True))
    shown = list(people.filter(opted_out=False, organisation=False)) if askers else []
    for asker in askers:
        co_authors = links.filter(paper__in=links.filter(scholar=asker).values("paper"))
        others = set(co_authors.values_list("scholar", flat=True))
        others.update(pk for pks in decided if asker.pk in pks for pk in pks)
        later = (one for one in shown if one.pk > asker.pk and one.pk not in others)
        people.filter(pk__in=[one.pk for one in later if may_be_respelling(asker, one)]).update(
            opted_out=True, opted_out_with=asker, opt_out_in_doubt=True
        )


class Migration(migrations.Migration):
    dependencies = [("scholars", "0010_records_and_works")]

    operations = [
        migrations.RunPython(step)
        for step in (
            copy_records,
            note_origins,
            part_edits_from_sources,
            convert_changes,
            follow_tombstones,
            fold_hidden_copies,
            hide_what_was_not_shown,
            name_pins_in_full,
            doubt_later_namesakes,
        )
    ]
