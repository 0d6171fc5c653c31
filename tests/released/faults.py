"""Scenarios in which the release showed what it should not have, or lost a decision."""

from tests.released.stories import (
    copy_of,
    fuller_copy_of,
    gone,
    holds,
    paper,
    person,
    profile,
    shows,
    staff_see,
)
from tests.scholars.harvesting.servers import deleted, record

HANDLES = "https://hdl.handle.net"


def harvested(number, title):
    link = f"<dc:identifier>{HANDLES}/123456789/{number}</dc:identifier>"
    return record(number, title, f"<dc:date>2021</dc:date>{link}")


def uploaded(number, title):
    link = f"{HANDLES}/123456789/{number}"
    return paper(f"upload-{number}", title, "Pia Orlund", url=link, doi=f"10.5555/m{number}")


def harvest_after_an_upload(site):
    """The uploaded copies lead, so the harvest's deletion and correction do not show."""
    removed = "Wildfowl decoys on the drained fen estates"
    wrong, right = (f"Sea walls raised after the great {word}" for word in ("serge", "surge"))
    site.export(uploaded(1, removed), uploaded(2, wrong))
    site.oai_records += [harvested(1, removed), harvested(2, wrong)]
    yield
    site.oai_records += [deleted(1), harvested(2, right)]
    yield
    site.post(f"/staff/sources/{site.one('SELECT id FROM scholars_source')}/pause/")
    return {
        "kept": [gone(site.page("oai:t:1")), staff_see("/staff/sources/", "Marsh Repository")],
        "mended": [gone(site.page("upload-1")), holds(site.route("upload-2"), {"title": right})],
        "listed": [removed],
        "records": ["upload-1", "upload-2", "oai:t:2"],
    }


def sure_copy_of_a_withdrawn_paper(site):
    first = paper("gone", "Plague pits beneath the market square", "Ivo Standish")
    site.export(first)
    yield
    site.edit("gone", status="hidden")
    site.export(copy_of(first, "gone-again"), source="faculty")
    yield
    return {
        "kept": [gone(site.page("gone"))],
        "mended": [gone(site.page("gone-again")), gone(profile(site.author("gone-again")))],
        "listed": [first["title"]],
        "records": ["gone-again"],
    }


def doubtful_copy_of_a_withdrawn_paper(site):
    first = paper(
        "doubt", "Witch marks carved on tithe barn doors", "Jana Welbeck", doi="10.5555/e"
    )
    site.export(first)
    yield
    site.edit("doubt", status="hidden")
    site.export(copy_of(first, "doubt-again", doi="10.5555/f"), source="faculty")
    yield
    return {
        "kept": [gone(site.page("doubt"))],
        "mended": [gone(site.page("doubt-again"))],
        "listed": [first["title"]],
        "records": ["doubt-again"],
    }


def tombstone(site):
    """It is kept as a different work under the same id."""
    first = paper("buried", "Gibbet sites along the coaching road", "Karl Unwick")
    site.export(first)
    yield
    site.export({"id": "buried", "title": "[Removed]", "status": "hidden"})
    yield
    return {
        "mended": [gone(site.page("buried"))],
        "listed": [first["title"]],
        "records": ["buried"],
    }


def dspace_row(number, title, prefix="123456789", entity="Publication"):
    return {
        "id": f"00000000-0000-4000-8000-{number:012}",
        "collection": f"{prefix}/900",
        "dc.contributor.author": "Orlund, Pia" if entity == "Publication" else "",
        "dc.date.issued": "2021",
        "dc.identifier.uri": f"{HANDLES}/{prefix}/{number}",
        "dc.title[en]": title,
        "dspace.entity.type": entity,
    }


def dspace_export(site):
    """The repository's harvest lists one row. Another is of a repository that no one harvests."""
    public = dspace_row(11, "Samphire gathering on the tidal flats")
    private = dspace_row(12, "Confidential audit of the harbour board")
    journal = dspace_row(13, "Journal of Marsh Studies", entity="Journal")
    elsewhere = dspace_row(14, "Peat cutting customs of the islands", prefix="987654321")
    site.dspace_rows += [public, private, journal, elsewhere]
    site.oai_records.append(harvested(11, public["dc.title[en]"]))
    yield
    return {
        "kept": [shows(site.page(row["id"]), row["dc.title[en]"]) for row in (public, elsewhere)],
        "mended": [gone(site.page(row["id"])) for row in (private, journal)],
        "listed": [row["dc.title[en]"] for row in (private, journal)],
        "records": [private["id"], journal["id"]],
    }


def edits_under_a_fuller_copy(site):
    first = paper("mine", "Perovskite coatings for greenhouse roof panels", "Lars Pemberly")
    site.export(first)
    yield
    site.edit("mine", keywords="glasshouses")
    pk = site.paper("mine")
    site.decide("to-file", "f", pk, **{f"other-{pk}": "Horticulture"})
    site.export(fuller_copy_of(first, "mine-fuller"), source="faculty")
    yield
    pages = site.page("mine"), site.page("mine-fuller")
    return {
        "kept": [shows(page, "On perovskite coatings") for page in pages],
        "mended": [shows(page, "glasshouses", "Horticulture") for page in pages],
    }


def copy_of_a_retitled_paper(site):
    """The copy has the source's title, and becomes a second work."""
    first = paper("retitled", "Untitled deposit on river navigation weirs", "Mara Oxenby")
    site.export(first)
    yield
    title = "Flash locks before the canal age"
    site.edit("retitled", title=title)
    site.export(fuller_copy_of(first, "retitled-fuller"), source="faculty")
    yield
    return {
        "kept": [holds(site.route("retitled"), {"title": title})],
        "mended": [holds(site.route("retitled-fuller"), {"title": title}, built=True)],
        "records": ["retitled", "retitled-fuller"],
    }


def fuller_copy_of_a_paper_split_off(site):
    noor = person("Noor Haldane", id="haldane")
    moved = paper("moved", "Sundial mottoes in northern churchyards", noor)
    site.export(paper("remains", "Kelp burning for soda ash", noor), moved)
    yield
    first = site.author("moved")
    site.post(f"/staff/people/{first}/split/", paper=site.paper("moved"))
    second = site.author("moved")
    site.export(fuller_copy_of(moved, "moved-fuller"))
    yield
    mended = [
        shows(profile(second), moved["title"], ends_at=profile(second), built=True),
        holds(f"/api/v1/people/{first}", {"papers": 1}, built=True),
    ]
    return {"kept": [shows(profile(first), "Kelp burning")], "mended": mended}


def opted_out_and_respelled(site):
    first = paper("respelled", "Lace schools and child labour", "Ysolde Quarrendon")
    site.export(first)
    yield
    before = site.author("respelled")
    site.opt_out(before)
    site.export(first | {"authors": [person("Ysolde Quarendon")]})
    yield
    return {
        "kept": [gone(profile(before)), shows(site.page("respelled"), first["title"])],
        "mended": [gone(profile(site.author("respelled")))],
        "listed": ["Ysolde Quarendon"],
        "records": ["respelled"],
    }


def opted_out_and_given_two_ids(site):
    name = "Zeno Farthingale"
    papers = [paper("id-1", "Straw plaiting", name), paper("id-2", "Clog making in towns", name)]
    site.export(*papers)
    yield
    before = site.author("id-1")
    site.opt_out(before)
    site.export(*(one | {"authors": [person(name, id=f"z{one['id']}")]} for one in papers))
    yield
    others = {site.author(one["id"]) for one in papers} - {before}
    return {
        "kept": [gone(profile(before))],
        "mended": [gone(profile(pk)) for pk in sorted(others)],
        "listed": [name],
        "records": ["id-1", "id-2"],
    }


SCENARIOS = [
    harvest_after_an_upload,
    sure_copy_of_a_withdrawn_paper,
    doubtful_copy_of_a_withdrawn_paper,
    tombstone,
    dspace_export,
    edits_under_a_fuller_copy,
    copy_of_a_retitled_paper,
    fuller_copy_of_a_paper_split_off,
    opted_out_and_respelled,
    opted_out_and_given_two_ids,
]
