"""A data folder and a backup of the released commit, opened by today's code.

`tests/released/` holds the scenarios that made them, and says what a check is.
"""

import json
from dataclasses import dataclass, field

import pytest

from tests.processes import Installation
from tests.released.checks import STAFF, census, due, failures, visitors_of
from tests.released.opening import RELEASED, lay_out, unpacked

EXPECTED = json.loads((RELEASED / "expected.json").read_text("utf-8"))
UPGRADE_LIST = "/staff/papers/?show=upgrade"
STAGES = ("before a build", "after a build")


@dataclass
class Findings:
    """How the site fell short at one stage. Each but the last two goes by the scenario's name."""

    kept: dict = field(default_factory=dict)
    mended: dict = field(default_factory=dict)
    listed: dict = field(default_factory=dict)
    undone: dict = field(default_factory=dict)
    lost: dict = field(default_factory=dict)
    first_page: str = ""  # of a paper


def failing(kind, visitors, *, built):
    found = {}
    for name, scenario in EXPECTED["scenarios"].items():
        checks = scenario.get(kind, [])
        if kind == "listed" and checks:
            checks = [{"address": UPGRADE_LIST, "as": STAFF, "shows": checks}]
        if faults := failures(due(checks, built=built), visitors):
            found[name] = faults
    return found


def look_round(visitors, *, built):
    public = census(visitors["visitor"])
    return Findings(
        kept=failing("kept", visitors, built=built),
        mended=failing("mended", visitors, built=built),
        listed=failing("listed", visitors, built=built),
        lost=dict(EXPECTED["public"].items() - public.items()),
        first_page=visitors["visitor"].get("/papers/1/").text,
    )


@pytest.fixture(
    scope="module",
    params=["data folder", "data folder on PostgreSQL", "backup on PostgreSQL"],
)
def upgraded(request, tmp_path_factory):
    """The findings at each stage. Starting a site is slow, so one serves all the tests."""
    on_postgres = request.param.endswith("PostgreSQL")
    url = request.getfixturevalue("postgres").new_database() if on_postgres else ""
    site = Installation(tmp_path_factory.mktemp("released"), DATABASE_URL=url)
    if request.param.startswith("data folder"):
        lay_out(site)
        (site.data / "secret_key").write_text(EXPECTED["secret_key"])
    else:
        site.lines("restore", unpacked("backup.sqlite3", site.folder))
    with (
        site.serving("serve", "--only", "web") as server,
        visitors_of(server.url, EXPECTED["token"]) as visitors,
    ):
        stages = {"before a build": look_round(visitors, built=False)}
        site.lines("build")
        stages["after a build"] = look_round(visitors, built=True)
        site.lines("undo_import")
        stages["after undoing"] = Findings(
            undone=failing("undone", visitors, built=True),
            mended=failing("mended", visitors, built=True),
        )
    return stages


@pytest.mark.parametrize("stage", STAGES)
def test_every_decision_holds(upgraded, stage):
    assert upgraded[stage].kept == {}


@pytest.mark.parametrize("stage", STAGES)
def test_every_other_paper_and_person_keeps_its_address(upgraded, stage):
    assert upgraded[stage].lost == {}


def test_the_latest_import_can_still_be_undone(upgraded):
    assert upgraded["after undoing"].undone == {}


@pytest.mark.parametrize("stage", [*STAGES, "after undoing"])
def test_what_the_old_rules_got_wrong_is_put_right(upgraded, stage):
    assert upgraded[stage].mended == {}


@pytest.mark.parametrize("stage", STAGES)
def test_staff_are_told_what_the_upgrade_withdrew(upgraded, stage):
    assert upgraded[stage].listed == {}


def test_the_next_build_links_the_citations(upgraded):
    assert ["Cited here" in upgraded[stage].first_page for stage in STAGES] == [False, True]
