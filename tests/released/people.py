"""Scenarios of what was decided about people and topics, and of what readers keep."""

from tests.released.checks import READER, STAFF
from tests.released.stories import fuller_copy_of, gone, holds, paper, profile, shows, staff_see

STAFF_LIST = """Name,E-mail,Department
Matthias Ehrenwald,ehrenwald@example.org,Institute of Sunlight
Aoife Brannelly,brannelly@example.org,School of Public Health
"""
LIBRARY = "@article{a, title={Ion migration in thin films}, author={Tesk, Bo}, year={2019}}"
SEND_DIGEST = """
from django.test import override_settings
from recommender import digests
from recommender.models import Reader

with override_settings(HAS_MAIL=True, EMAIL_BACKEND="django.core.mail.backends.dummy.EmailBackend"):
    readers = Reader.objects.filter(user__username="pia")
    readers.update(wants_digest=True)
    assert digests.send_due_digests([readers.get().pk]) == 1
"""


def merged_people(site):
    site.export(
        paper("maiden", "Thatching with water reed", "Alma Rookwood"),
        paper("married", "Cob walls in wet climates", "Alma Thistlewaite"),
    )
    yield
    first, second = site.author("maiden"), site.author("married")
    site.post(f"/staff/people/{first}/and/{second}/", merge="")
    titles = "Thatching with water reed", "Cob walls"
    return {"kept": [shows(profile(pk), *titles, ends_at=profile(first)) for pk in (first, second)]}


def split_person(site):
    site.export(
        paper("namesake-1", "Hedge laying styles", "Bert Quillon"),
        paper("namesake-2", "Organ pipe alloys", "Bert Quillon"),
    )
    yield
    first = site.author("namesake-1")
    site.post(f"/staff/people/{first}/split/", paper=site.paper("namesake-2"))
    second = site.author("namesake-2")
    kept = [
        holds(f"/api/v1/people/{pk}", {"id": pk, "name": "Bert Quillon", "papers": 1})
        for pk in (first, second)
    ]
    return {"kept": kept}


def people_kept_apart(site):
    site.export(
        paper("apart-1", "Ferry tolls on the river", "Cleo Marchbank"),
        paper("apart-2", "Drove roads and cattle fairs", "Clio Marchbank"),
    )
    yield
    first, second = site.author("apart-1"), site.author("apart-2")
    site.post(f"/staff/people/{first}/and/{second}/", apart="")
    kept = [holds(f"/api/v1/people/{pk}", {"id": pk, "papers": 1}) for pk in (first, second)]
    return {"kept": [*kept, staff_see("/staff/people/", "Kept Cleo Marchbank apart")]}


def opt_outs(site):
    site.export(
        paper("private", "Bee boles in garden walls", "Dov Hesketine"),
        paper("shy-1", "Cider presses of the border", "Elsa Grimwold"),
        paper("shy-2", "Perry pears and their names", "Elsa Vantongel"),
    )
    yield
    alone, first, second = map(site.author, ("private", "shy-1", "shy-2"))
    site.opt_out(alone)
    site.opt_out(second)
    site.post(f"/staff/people/{first}/and/{second}/", merge="")
    kept = [gone(profile(pk)) for pk in (alone, first, second)]
    return {"kept": [*kept, shows(site.page("private"), "Bee boles")]}


def staff_list(site):
    yield
    site.post("/staff/list/", files={"file": ("staff.csv", STAFF_LIST)})
    yield
    listed = {"department": "Institute of Sunlight", "ours": True}
    kept = [
        holds(f"/api/v1/people/{site.author('w001')}", listed),
        holds(f"/api/v1/people/{site.author('edited')}", {"ours": False}),
        staff_see("/staff/list/", "Ehrenwald", "Brannelly"),
    ]
    return {"kept": kept}


def topics(site):
    yield
    yield
    found = site.visitors["visitor"].get("/api/v1/topics?limit=100").json()["items"]
    renamed, hidden, merged, target, *_ = sorted(found, key=lambda topic: -topic["papers"])
    phrase = renamed["phrases"][1]
    site.post(f"/staff/topics/{renamed['id']}/", name="A name that staff chose")
    site.post(f"/staff/topics/{hidden['id']}/", hidden="on")
    site.post(f"/staff/topics/{merged['id']}/", merged_into=target["id"])
    site.post("/staff/phrases/", phrase=phrase)
    kept = [
        shows(renamed["page"], "A name that staff chose", built=True),
        gone(hidden["page"]),
        shows(merged["page"], ends_at=target["page"], built=True),
        staff_see("/staff/topics/", phrase),
        shows(f"/api/v1/topics/{renamed['id']}", lacks=[f'"{phrase}"'], built=True),
        # The hidden topic's fate has landed on no other.
        *(shows(topic["page"], built=True) for topic in found if topic is not hidden),
    ]
    return {"kept": kept}


def accounts(site):
    yield
    site.post(f"{profile(site.author('w001'))}claim/", site.reader)
    site.post(f"/staff/claims/{site.one('SELECT id FROM collegia_claim')}/", approve="")
    site.post(f"{profile(site.author('w002'))}claim/")
    site.post("/staff/accounts/", addresses="invited@example.org")
    site.post("/staff/accounts/", domain="marsh.example.org")
    # An invitation lasts two weeks, and this one must outlast the tests.
    site.installation.sql("UPDATE collegia_invitation SET created = '2100-01-01 00:00:00'")
    invitation = site.one("SELECT token FROM collegia_invitation")
    kept = [
        holds("/feed/settings/data/", {"profile": "Matthias Ehrenwald"}) | {"as": READER},
        holds("/feed/settings/data/", {"asked_to_be": ["Aoife Brannelly"]}) | {"as": STAFF},
        staff_see("/staff/accounts/", "invited@example.org", "marsh.example.org"),
        shows(f"/join/{invitation}/", ends_at="/accounts/signup/"),
    ]
    return {"kept": kept}


def reading(site):
    """Each kind of mark is made on a paper of the sample, and on a record that is folded later."""
    saved = paper("saved", "Oyster beds leased by the harbour trust", "Faye Ormerod")
    unwanted = paper("unwanted", "Pigeon racing clubs in mining towns", "Gus Tremlett")
    followed = paper("followed", "Stained glass recipes from abbey workshops", "Hana Yelland")
    site.export(saved, unwanted, followed)
    yield

    def post(path, **fields):
        site.post(path, site.reader, **fields)

    def start_interest(record_id, name, action):
        post(f"/feed/papers/{site.paper(record_id)}/interest/")
        pk = site.one("SELECT max(id) FROM recommender_interest")
        post(f"/feed/interests/{pk}/change/", name=name, action=action)

    def title(record_id):
        return site.one(f"SELECT title FROM scholars_paper WHERE local_id = '{record_id}'")

    marks = {"w010": "saved", "saved": "saved", "w011": "hidden", "unwanted": "hidden"}
    for record_id, verdict in marks.items():
        post(f"/feed/papers/{site.paper(record_id)}/", verdict=verdict)
    start_interest("followed", "Old glass", "rename")
    start_interest("w012", "Past work", "mute")
    post("/feed/interests/", files={"file": ("library.bib", LIBRARY)})
    post("/feed/settings/atom/")
    copies = (fuller_copy_of(one, f"{one['id']}-too") for one in (saved, unwanted, followed))
    site.export(*copies, source="faculty")
    yield
    site.run(SEND_DIGEST)
    data = site.reader.get("/feed/settings/data/").json()
    own = {
        "wants_digest": True,
        "digests": data["digests"],
        "library": [{"title": "Ion migration in thin films"}],
        "interests": [
            {"name": "Old glass", "muted": False, "papers": [followed["title"]]},
            {"name": "Past work", "muted": True, "papers": [title("w012")]},
        ],
    }
    as_reader = [
        shows("/feed/saved/", title("w010"), saved["title"], site.page("saved-too")),
        shows("/feed/hidden/", title("w011"), unwanted["title"]),
        shows("/feed/", lacks=[title("w011"), unwanted["title"]], built=True),
        holds("/feed/settings/data/", own),
    ]
    atom = site.one("SELECT max(feed_token) FROM recommender_reader")
    kept = [
        *(check | {"as": READER} for check in as_reader),
        shows("/api/v1/me/feedback", title("w010"), saved["title"]) | {"as": "token"},
        shows(f"/atom/{atom}/", "<entry>", built=True),
    ]
    return {"kept": kept}


SCENARIOS = [
    merged_people,
    split_person,
    people_kept_apart,
    opt_outs,
    staff_list,
    topics,
    accounts,
    reading,
]
