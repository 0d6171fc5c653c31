"""Scenarios of what staff and sources decided about papers."""

from tests.released.stories import (
    copy_of,
    fuller_copy_of,
    gone,
    holds,
    paper,
    person,
    shows,
    staff_see,
)

ORCID = "0000-0002-1825-0097"
PASSAGES = (
    "Lantern keepers along the northern skerries recorded fog signals, wick trimming, paraffin "
    "deliveries and wrecked herring boats inside leather ledgers which survive almost unbroken "
    "across ninety winters, revealing how remote households bargained with distant inspectors.",
    "Glass harmonica builders ground nested bowls against wet sandstone wheels, tuned rims through "
    "patient abrasion, mounted them along iron spindles and painted coloured bands marking "
    "semitones, before fashionable physicians blamed their shimmering tones for melancholy.",
)


def edited_fields(site):
    ada = person("Ada Velkor", id="velkor", orcid=ORCID)
    record = paper("edited", "Tidle mills of the estuary", ada, "Bram Oste", venue="Mill Notes")
    site.export(record)
    yield
    title = "Tidal mills of the inner estuary"
    site.edit("edited", title=title, authors="Velkor, Ada\nOsterby, Bram")
    site.export(record | {"venue": "Mill Studies"})
    yield
    edited = {"title": title, "authors": ["Ada Velkor", "Bram Osterby"], "venue": "Mill Studies"}
    ada_now = holds(f"/api/v1/people/{site.author('edited')}", {"orcid": ORCID, "papers": 1})
    return {"kept": [holds(site.route("edited"), edited), ada_now]}


def statuses_set_by_staff(site):
    site.export(
        paper("withdrawn", "Rope walks and their apprentices", "Cato Imbre"),
        paper("retracted", "Dowsing for buried culverts", "Dara Fenwyl"),
        paper("overruled", "Ice houses on country estates", "Edda Morrix", status="hidden"),
    )
    yield
    site.edit("withdrawn", status="hidden")
    site.edit("retracted", status="retracted")
    site.edit("overruled", status="public")
    kept = [
        gone(site.page("withdrawn")),
        staff_see(site.page("withdrawn"), "Rope walks"),
        holds(site.route("retracted"), {"retracted": True}),
        shows(site.page("overruled"), "Ice houses"),
    ]
    return {"kept": kept}


def statuses_set_by_the_source(site):
    hidden = paper("hidden", "Smuggling routes over the moor", "Finn Arlesk")
    site.export(hidden, paper("notice", "Perpetual clocks", "Gita Norvane", status="retracted"))
    yield
    site.export(hidden | {"status": "hidden"})
    yield
    return {"kept": [gone(site.page("hidden")), holds(site.route("notice"), {"retracted": True})]}


def outside_source_drops_its_copy(site):
    ours = paper("ours", "Charcoal burning in coppiced hazel woodland", "Hale Brisko")
    theirs = copy_of(ours, "theirs", outside=True)
    site.export(ours)
    site.export(theirs, source="elsewhere")
    yield
    site.export(theirs | {"status": "hidden"}, source="elsewhere")
    yield
    return {"kept": [shows(site.page("ours"), ours["title"])]}


def fold_led_by_a_later_record(site):
    first = paper("early", "Bell founding in travelling medieval workshops", "Ines Talmor")
    site.export(first)
    yield
    site.export(fuller_copy_of(first, "late"), source="faculty")
    yield
    lead = site.page("late")
    pages = [site.page("early"), lead]
    return {"kept": [shows(page, "On bell founding", ends_at=lead) for page in pages]}


def folded_work_withdrawn(site):
    lead = paper("whole", "Eel traps woven from split willow rods", "Joss Pendrel")
    site.export(lead)
    site.export(copy_of(lead, "whole-copy"), source="faculty")
    yield
    site.edit("whole", status="hidden")
    return {"kept": [gone(site.page("whole")), gone(site.page("whole-copy"))]}


def copy_withdrawn_alone(site):
    """In the release, withdrawing a copy that does not lead takes away that record alone."""
    lead = paper("stays", "Dovecote architecture across the chalk downs", "Kira Solvent")
    site.export(lead)
    site.export(copy_of(lead, "stays-copy"), source="faculty")
    yield
    site.edit("stays-copy", status="hidden")
    return {"kept": [shows(site.page("stays"), lead["title"])]}


def verdicts_on_pairs(site):
    same = paper("same", "Lime kilns beside the upland canal", "Lev Harrowby", doi="10.5555/a")
    draft = paper("draft", "Windmill sails and their gearing", "Mina Corvath", doi="10.5555/b")
    twin = paper("twin", "Annual survey of village pumps and wells", "Nils Ebbery")
    site.export(same, draft, twin)
    site.export(
        copy_of(same, "same-too", doi="10.5555/c"),
        copy_of(draft, "draft-too", doi="10.5555/d"),
        copy_of(twin, "twin-too"),
        source="faculty",
    )
    yield
    site.decide_pair("doubtful", "s", "same", "same-too")
    site.decide_pair("doubtful", "v", "draft", "draft-too")
    site.decide_pair("folded", "d", "twin", "twin-too")
    page = site.page
    kept = [
        shows(page("same-too"), ends_at=page("same")),
        shows(page("draft-too"), ends_at=page("draft-too")),
        staff_see("/staff/desk/versions/", draft["title"]),
        shows(page("twin"), ends_at=page("twin")),
        shows(page("twin-too"), ends_at=page("twin-too")),
        staff_see("/staff/desk/decided-pairs/", same["title"], draft["title"], twin["title"]),
    ]
    return {"kept": kept}


def verdicts_on_shared_text(site):
    site.export(
        paper("ledgers", "Lighthouse ledgers", "Oda Wrenlow", abstract=PASSAGES[0], year=2015),
        paper("fine", "Households at the edge", "Per Aldwin", abstract=PASSAGES[0] + " We agree."),
        paper("bowls", "Singing bowls", "Quin Merrowe", abstract=PASSAGES[1], year=2015),
        paper("suspect", "Music and nerves", "Rhea Tolvik", abstract=PASSAGES[1] + " We differ."),
    )
    yield
    for record_id, key in (("fine", "f"), ("suspect", "o")):
        finding = f"SELECT id FROM scholars_reuse WHERE paper_id = {site.paper(record_id)}"
        site.decide("others-text", key, site.one(finding))
    kept = [
        staff_see("/staff/desk/looked-at/", "Households at the edge"),
        staff_see("/staff/desk/follow-up/", "Music and nerves"),
    ]
    return {"kept": kept}


def filing(site):
    site.export(
        paper("filed", "Perovskite solar cells on barn roofs", "Sven Okkery"),
        paper("unfiled", "Childhood immunisation in folk songs", "Tova Linmark"),
    )
    yield
    filed = site.paper("filed")
    site.decide("to-file", "f", filed, **{f"other-{filed}": "Rural Energy"})
    site.decide("to-file", "n", site.paper("unfiled"))
    kept = [
        shows(site.page("filed"), "Rural Energy"),
        staff_see("/staff/desk/filed/", "barn roofs", "folk songs"),
    ]
    return {"kept": kept}


def advert(record_id, product):
    abstract = f"Buy cheap {product} online now. Best discount price, free shipping, order today."
    return paper(record_id, f"Buy cheap {product} online", abstract=abstract)


def screening(site):
    products = ("watches", "pills", "essays", "handbags")
    site.export(*(advert(f"advert-{product}", product) for product in products))
    yield
    yield
    for product in products:
        site.decide("newest", "r", site.paper(f"advert-{product}"))
    site.export(advert("held", "diplomas"), advert("accepted", "textbooks"))
    yield
    site.decide("held", "l", site.paper("accepted"))
    kept = [
        *(gone(site.page(f"advert-{product}")) for product in products),
        staff_see("/staff/desk/rejected/", *(f"cheap {product}" for product in products)),
        gone(site.page("held")),
        staff_see("/staff/desk/held/", "cheap diplomas"),
        shows(site.page("accepted"), "cheap textbooks"),
    ]
    return {"kept": kept}


def latest_import(site):
    """It changes one record, hides another, and adds a third, which waits to be screened."""
    changed = paper("changed", "Packhorse bridges of the dales", "Una Desmery", venue="Old Roads")
    dropped = paper("dropped", "Toll houses and their keepers", "Vito Ransell")
    site.export(changed, dropped)
    yield
    yield
    yield
    added = paper("waiting", "Salt marsh grazing rights in manorial court rolls", "Wyn Callister")
    site.export(changed | {"venue": "New Roads"}, dropped | {"status": "hidden"}, added)
    site.take_in()
    kept = [
        holds(site.route("changed"), {"venue": "New Roads"}),
        gone(site.page("dropped")),
        gone(site.page("waiting"), built=False),
        shows(site.page("waiting"), added["title"], built=True),
    ]
    undone = [
        holds(site.route("changed"), {"venue": "Old Roads"}),
        shows(site.page("dropped"), dropped["title"]),
        gone(site.page("waiting")),
    ]
    return {"kept": kept, "undone": undone}


SCENARIOS = [
    edited_fields,
    statuses_set_by_staff,
    statuses_set_by_the_source,
    outside_source_drops_its_copy,
    fold_led_by_a_later_record,
    folded_work_withdrawn,
    copy_withdrawn_alone,
    verdicts_on_pairs,
    verdicts_on_shared_text,
    filing,
    screening,
]
