"""The keys by which recorded papers can be cited, whether they are on the site or not."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from scholars.citations.algorithms.choosing import Candidate
from scholars.citations.algorithms.traits import KIND_BITS, Kind, Traits, id_key, naming_of
from scholars.citations.outdating import note_new_keys
from scholars.database.bulk import among, insert_rows
from scholars.models import Paper, PaperKey, SourceRecord

NAMING = ("doi", "identifiers", "title", "year", "authors", "venue", "volume", "pages")


def index_papers(works: Collection[int], rows: Collection[int]) -> None:
    """`rows` has the works and all that is folded into them."""
    described = describe(works)
    wanted = {(key, pk) for pk, (_, by_key) in described.items() for key in by_key}
    stored = PaperKey.objects.filter(among("paper", rows)).values_list("key", "paper", "pk")
    outdated = []
    for key, paper, pk in stored:
        # A withdrawn paper is still known by what it once said, should its record be emptied.
        is_remembered = paper in described and described[paper][0].hidden
        if (key, paper) in wanted:
            wanted.remove((key, paper))
        elif not is_remembered or key & KIND_BITS == Kind.ID:
            outdated.append(pk)
    PaperKey.objects.filter(among("pk", outdated)).delete()
    insert_rows(PaperKey, ["key", "paper_id"], sorted(wanted))
    note_new_keys([key for key, _ in wanted])


def describe(works: Collection[int]) -> dict[int, tuple[Candidate, dict[int, Traits]]]:
    """Each work as its page has it, and all its keys with the traits that go with each."""
    described = {}
    papers = Paper.objects.filter(among("pk", works))
    for paper in papers.values("pk", "status", "outside", *NAMING):
        traits, keys, _ = naming_of(paper, "")
        hidden = paper["status"] == Paper.Status.HIDDEN
        shown = Candidate(hidden, paper["outside"], paper["pk"], traits.title, traits)
        described[shown.pk] = shown, dict.fromkeys(keys, traits)

    records = SourceRecord.objects.filter(among("paper", works)).order_by("pk")
    for record in records.values("paper", "source", "local_id", "indexed", "other_titles", *NAMING):
        shown, by_key = described[record["paper"]]
        source, local_id = record["source"], record["local_id"]
        titles = ({**record, "title": title} for title in record["other_titles"])
        by_key[id_key(source, local_id)] = shown.traits
        for fields in (record, *titles, {"id": local_id}):
            traits, keys, _ = naming_of(fields, source, indexed=record["indexed"])
            for key in keys:
                if key not in by_key and key & KIND_BITS != Kind.ID:
                    by_key[key] = traits.filled_from(shown.traits)
    return described


def known_keys(keys: Iterable[int]) -> set[int]:
    return set(PaperKey.objects.filter(among("key", keys)).values_list("key", flat=True))


def candidates_for(keys: Iterable[int]) -> dict[int, list[Candidate]]:
    """By key, for those that any paper has."""
    held = list(PaperKey.objects.filter(among("key", keys)).values_list("key", "paper"))
    described = describe({paper for _, paper in held})
    found = defaultdict(list)
    for key, paper in held:
        shown, by_key = described[paper]
        found[key].append(shown._replace(traits=by_key.get(key, shown.traits)))
    return dict(found)
