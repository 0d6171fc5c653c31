"""Imports, harvests, staff's decisions, builds and restores in any order, beside a plain model.

`--hypothesis-profile long` runs it long.
"""

import copy
from contextlib import suppress
from itertools import count
from xml.sax.saxutils import escape

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db.backends.base.base import BaseDatabaseWrapper
from django.test import Client
from hypothesis import Phase
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from collegia.hosting.backups import back_up, restore
from recommender.building.steps import build_site
from recommender.models import Reader
from recommender.personal.own_papers import link_profile
from recommender.published import curation
from recommender.published.current import current_build
from scholars.classification.screening import set_screening
from scholars.harvesting.running import harvest
from scholars.harvesting.sources import add_trusted_source
from scholars.identity import decisions
from scholars.identity.opting_out import set_opted_out
from scholars.importing.importer import import_file
from scholars.importing.report import Report
from scholars.importing.undoing import latest_import, undo_import
from scholars.models import Decision, Paper, Scholar, SourceRecord
from scholars.works.editing import edit_paper
from tests.records import planted, write_lines
from tests.scholars.harvesting import servers
from tests.stateful import checks
from tests.stateful.model import (
    HARVESTED,
    INDEX,
    OUTSIDE,
    UPLOADED,
    WORKS,
    Model,
    Record,
    Work,
    record_of,
    title_of,
)

BACKGROUND = planted(6)
NUMBERS = st.integers(0, len(WORKS) - 1)
SOURCES = st.sampled_from([*UPLOADED, HARVESTED, INDEX, OUTSIDE])
CHOICES = st.integers(0, 11)
CHANGES = st.sampled_from(["nothing", "title", "abstract", "author", "withdraw", "publish"])


def chosen(things, choice):
    return sorted(things)[choice % len(things)]


def as_oai(fields):
    title, abstract = escape(fields["title"]), escape(fields["abstract"])
    creators = "".join(
        f"<dc:creator>{a['family']}, {a['given']}</dc:creator>" for a in fields["authors"]
    )
    more = f"<dc:description>{abstract}</dc:description><dc:date>2020</dc:date>"
    more += f"<dc:identifier>https://doi.org/{fields['doi']}</dc:identifier>"
    one = servers.record(fields["id"], title, more)
    return one.replace("<dc:creator>Orlund, Pia</dc:creator>", creators)


class Site(RuleBasedStateMachine):
    def __init__(self, folder, server, ticks):
        super().__init__()
        self.folder, self.server, self.ticks = folder, server, ticks
        self.model, self.backup = Model(), None

    @initialize(first=st.lists(SOURCES, min_size=3, max_size=3))
    def start(self, first):
        call_command("flush", interactive=False, verbosity=0)
        self.load(BACKGROUND, source="background")
        self.source = add_trusted_source(self.server.url)
        for number, source in enumerate(first):
            self.arrive(number, source, "nothing")
        build_site()
        person = Scholar.objects.get(ids__local_id="birds0")
        link_profile(User.objects.create_user("ada").pk, person)
        Reader.objects.filter(user__username="ada").update(feed_token="token")
        self.sign_in()

    def sign_in(self):
        self.reader = Client()
        self.reader.force_login(User.objects.get())

    def load(self, records, **options):
        name = f"file {next(self.ticks)}.jsonl"
        import_file(write_lines(self.folder / name, records), Report(name), **options)

    def importing(self, step):
        """Note what undoing would go back to, if the step changes anything."""
        records = {n: copy.deepcopy(work.records) for n, work in self.model.works.items()}
        before, latest = (records, dict(self.model.doubtful)), latest_import()
        step()
        if latest_import() != latest:
            self.model.before_import = before

    @rule(number=NUMBERS, source=SOURCES, change=CHANGES)
    def arrive(self, number, source, change):
        """A source sends its record of a work: a copy if it is new, or else a change."""
        self.importing(lambda: self.send(number, source, change))

    @precondition(lambda self: self.model.works)
    @rule(which=CHOICES, choice=CHOICES, change=CHANGES)
    def change_a_record(self, which, choice, change):
        number = chosen(self.model.works, which)
        self.arrive(number, chosen(self.model.works[number].records, choice), change)

    def send(self, number, source, change):
        work = self.model.works.setdefault(number, Work(address=0))
        is_known = source in work.records
        record = work.records.setdefault(source, Record())
        if is_known and not record.withdrawn:
            self.correct(record, change)
        if change == "withdraw" and (is_known or source != HARVESTED):
            record.withdrawn = True
        elif change == "publish":
            record.withdrawn = record.overruled = False
        fields = record_of(number, source, record)

        if source == HARVESTED:
            page = servers.deleted(fields["id"]) if record.withdrawn else as_oai(fields)
            self.server.will_answer(servers.listed(page), servers.error("badArgument"))
            harvest(self.source.pk, Report("harvest"))
        else:
            stated = {"withdraw": {"status": "hidden"}, "publish": {"status": "public"}}
            # A file of changes names no source.
            self.load([fields | stated.get(change, {})], source="" if is_known else source)
        work.address = work.address or SourceRecord.objects.latest("pk").pk

    def correct(self, record, change):
        if change == "title":
            record.version, record.corrected = 1 - record.version, next(self.ticks)
        elif change == "abstract":
            record.has_abstract, record.abstract_changed = not record.has_abstract, next(self.ticks)
        elif change == "author":
            record.spelling = (record.spelling + 1) % 3

    @rule(number=NUMBERS)
    def doubtful_copy_arrives(self, number):
        def send():
            fields = record_of(number, "elsewhere", Record(has_abstract=False))
            self.load([fields | {"doi": f"10.4321/{number}"}], source="elsewhere")
            self.model.doubtful[number] = SourceRecord.objects.get(local_id=fields["id"]).pk

        self.importing(send)

    @precondition(lambda self: self.model.before_import)
    @rule()
    def undo(self):
        model = self.model
        (records, model.doubtful), model.before_import = model.before_import, None
        undo_import()
        for number, work in list(model.works.items()):
            earlier = records.get(number, {})
            for source, record in earlier.items():
                now = work.records[source]
                if now.withdrawn or not record.withdrawn:
                    record.overruled = now.overruled and record.withdrawn
            is_kept = work.staff_withdrew or work.rejected
            work.records = work.records | earlier if is_kept else earlier
            if not work.records:
                model.forget(number)

    @precondition(lambda self: self.model.works)
    @rule(
        which=CHOICES, what=st.sampled_from(["withdraw", "retract", "publish", "title", "reject"])
    )
    def decide_on_a_work(self, which, what):
        number = chosen(self.model.works, which)
        work = self.model.works[number]
        if what == "withdraw":
            edit_paper(work.address, {"status": "hidden"})
            work.staff_withdrew, work.retracted = True, False
        elif what == "title":
            work.title = f"{title_of(number)}: as staff have it"
            edit_paper(work.address, {"title": work.title})
        elif what == "reject" and number < 2:  # a third would switch screening on
            work.rejected = not work.rejected
            set_screening({work.address: "rejected" if work.rejected else "accepted"})
            edit_paper(work.address, {})
        elif what != "reject":
            edit_paper(work.address, {"status": "retracted" if what == "retract" else "public"})
            work.staff_withdrew, work.retracted = False, what == "retract"
            is_dropped = not work.standing
            for source, record in work.records.items():
                if is_dropped or source not in (INDEX, OUTSIDE):
                    record.overruled = record.withdrawn

    @precondition(lambda self: self.model.works)
    @rule(which=CHOICES)
    def save(self, which):
        work = self.model.works[chosen(self.model.works, which)]
        answer = self.reader.post(f"/feed/papers/{work.address}/", {"verdict": "saved"})
        assert answer.status_code == (302 if work.is_visible else 404)
        work.saved |= work.is_visible

    @precondition(lambda self: checks.holders(self.model))
    @rule(choice=CHOICES)
    def opt_out(self, choice):
        people = checks.holders(self.model)
        person = people[chosen(people, choice)]
        set_opted_out(person, True)
        self.model.opted_out |= {place for place, holder in people.items() if holder == person}

    @precondition(lambda self: self.model.opted_out)
    @rule()
    def everyone_opts_back_in(self):
        for person in Scholar.objects.filter(opted_out=True):
            set_opted_out(person, False)
        self.model.opted_out = set()
        assert not Scholar.objects.filter(opted_out=True).exists()

    @precondition(lambda self: checks.holders(self.model))
    @rule(choice=CHOICES, other=CHOICES, is_a_merge=st.booleans())
    def merge_or_split(self, choice, other, is_a_merge):
        people = checks.holders(self.model)
        place = chosen(people, choice)
        first, second = people[place], people[chosen(people, other)]
        with suppress(decisions.Refused):
            if is_a_merge:
                decision, concerned = decisions.merge(first, second), (first, second)
            else:
                address = self.model.works[place[0]].address
                decision, concerned = decisions.split(first, [address]), (first,)
            now = checks.holders(self.model)
            pins = {one: now[one].pk for one, holder in people.items() if holder in concerned}
            assert len(set(pins.values())) == 1 if is_a_merge else now[place] != first
            self.model.decisions.append((decision.pk, pins))

    @precondition(lambda self: self.model.decisions)
    @rule()
    def undo_a_decision(self):
        pk, _ = self.model.decisions.pop()
        decisions.undo(Decision.objects.get(pk=pk))

    @precondition(lambda self: (site := current_build()) and site.topic_ids)
    @rule(choice=CHOICES, hide=st.booleans())
    def change_a_topic(self, choice, hide):
        pk = chosen(current_build().topic_ids, choice)
        if hide:
            curation.change_topic(pk, hidden=True)
            self.model.hidden_topics.add(pk)
        else:
            self.model.topic_names[pk] = f"Named {next(self.ticks)}"
            curation.change_topic(pk, name=self.model.topic_names[pk])

    @rule()
    def build(self):
        build_site()

    @rule()
    def back_up(self):
        path = self.folder / f"backup {next(self.ticks)}"
        back_up(path)
        self.backup = path, copy.deepcopy(self.model)

    @precondition(lambda self: self.backup)
    @rule()
    def restore(self):
        newest = Paper.objects.latest("pk").pk
        restore(self.backup[0], replace=True)
        self.model = copy.deepcopy(self.backup[1])
        self.sign_in()
        known = set(Paper.objects.values_list("pk", flat=True))
        self.arrive(len(WORKS) - 1, "faculty", "nothing")
        assert all(pk > newest for pk in set(Paper.objects.values_list("pk", flat=True)) - known)

    @invariant()
    def the_site_shows_what_the_model_says(self):
        checks.check_works(self.model, self.reader)
        checks.check_people(self.model)
        checks.check_topics(self.model)
        checks.check_background(self.model, BACKGROUND)


@pytest.mark.django_db(transaction=True)
def test_every_decision_holds_and_nothing_else_goes(tmp_path, server, settings, monkeypatch):
    # A backup is a second database, which Django's tests would refuse to open.
    monkeypatch.setattr(
        BaseDatabaseWrapper, "ensure_connection", lambda self: self.connection or self.connect()
    )
    settings.API_RATE, ticks = 10**9, count(1)
    run_state_machine_as_test(
        lambda: Site(tmp_path, server, ticks),
        settings=hypothesis_settings(
            max_examples=hypothesis_settings().max_examples // 15,
            stateful_step_count=30,
            phases=[Phase.generate],  # shrinking would repeat builds for many minutes
        ),
    )
