"""What must hold after every step."""

from django.test import Client

from recommender.published.current import current_build
from recommender.published.exporting import exported_papers, exported_scholars
from scholars.models import Authorship, Paper, Scholar
from tests.stateful.model import WORKS, title_of


def public_text(model, reader):
    """All that a visitor, a signed-in reader and a program can see, in lower case."""
    site, visitor = current_build(), Client()
    works = [*(work.address for work in model.works.values()), *model.doubtful.values()]
    people = Authorship.objects.filter(paper__in=works).values_list("scholar", flat=True)
    addresses = ["/", "/topics/", "/api/v1/papers?limit=100", "/search/?q=marsh+creeks+films+wage"]
    addresses += [f"/papers/{pk}/" for pk in works]
    addresses += [f"/researchers/{pk}/" for pk in set(people)]
    addresses += [f"/embed/related.json?id=10.1234/{number}" for number in model.works]
    addresses += [f"/topics/{pk}/" for pk in (site.topic_ids if site else [])]
    pages = [visitor.get(address, follow=True) for address in addresses]
    private = ("/feed/", "/feed/saved/", "/feed/saved.bib", "/feed/settings/data/", "/atom/token/")
    pages += [reader.get(address) for address in private]
    assert {page.status_code for page in pages} <= {200, 404}
    exported = [paper for paper in exported_papers(site) if paper["status"] != "hidden"]
    return " ".join([*(page.text for page in pages), *(p["title"] for p in exported)]).lower()


def check_works(model, reader):
    text, saved = public_text(model, reader), reader.get("/feed/saved/").text
    expected = set()
    for number, (word, _) in enumerate(WORKS):
        work = model.works.get(number)
        has_a_twin = number in model.doubtful and not (work and work.is_withdrawn)
        if has_a_twin:
            expected.add(model.doubtful[number])
        if work and work.is_visible:
            expected.add(work.address)
            check_page(number, work)
            assert (f"/papers/{work.address}/" in saved) == work.saved
        else:
            assert f"{word}secret" not in text
            assert has_a_twin or word not in text
    visible = Paper.objects.visible().exclude(source="background")
    assert set(visible.values_list("pk", flat=True)) == expected


def check_page(number, work):
    paper = Client().get(f"/api/v1/papers/{work.address}").json()
    assert (paper["id"], paper["retracted"]) == (work.address, work.retracted)
    if work.title:
        assert paper["title"] == work.title
    elif work.corrected_version is not None:
        assert paper["title"] == title_of(number, work.corrected_version)
    if work.has_lost_its_abstract:
        assert "secret" not in str(paper)


def holders(model):
    """Who stands at each place."""
    numbers = {work.address: number for number, work in model.works.items()}
    links = Authorship.objects.filter(paper__in=numbers).select_related("scholar")
    return {(numbers[link.paper_id], link.position): link.scholar for link in links}


def check_people(model):
    people, visitor = holders(model), Client()
    exported = {person["name"] for person in exported_scholars(current_build())}
    for place in model.opted_out:
        person = people[place]
        assert visitor.get(person.get_absolute_url()).status_code == 404
        assert visitor.get(f"/api/v1/people/{person.pk}").status_code == 404
        assert person.name not in exported or Scholar.objects.researchers().filter(name=person.name)
    assert {place: people[place].pk for place in model.pinned} == model.pinned

    for person in Scholar.objects.all():
        assert (
            person.paper_count
            == Paper.objects.ours().filter(authorships__scholar=person).distinct().count()
        )
        if person.opted_out:
            assert person.name.split()[-1] != "Tesk", "a bystander has been opted out"


def check_topics(model):
    if site := current_build():
        labels = dict(zip(site.topic_ids, site.tree.topics.labels, strict=True))
        assert model.hidden_topics.isdisjoint(labels)
        for pk, label in labels.items():
            assert label == model.topic_names.get(pk, label)
            assert model.topic_names.get(pk) == label or label not in model.topic_names.values()


def check_background(model, background):
    """Nothing else has gone, but for what staff hid."""
    visible = Paper.objects.visible().filter(source="background")
    assert visible.count() == len(background)
    names = {f"{one['given']} {one['family']}" for r in background for one in r["authors"]}
    assert names <= set(Scholar.objects.researchers().values_list("name", flat=True))
    if site := current_build():
        assert set(site.as_found.ids) - set(site.topic_ids) <= model.hidden_topics
