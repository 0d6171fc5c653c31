"""One reader's requests at the same moment. SQLite's single writer keeps them apart by itself."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.auth.models import User
from django.db import connection

from recommender.models import Reader
from recommender.personal.feedback import set_verdict
from recommender.personal.own_papers import place_own_papers
from scholars.models import Paper, Scholar
from tests.records import record

pytestmark = [
    pytest.mark.postgresql,
    pytest.mark.django_db(transaction=True),
]
REQUESTS = 4


@pytest.fixture
def reader(built):
    built([record("1", by="bo")])
    User.objects.create()
    Reader.objects.update(scholar=Scholar.objects.get())
    return Reader.objects.get()


def at_once(action):
    start = Barrier(REQUESTS, timeout=30)

    def request(_):
        try:
            connection.ensure_connection()
            start.wait()
            action()
        finally:
            connection.close()

    with ThreadPoolExecutor(REQUESTS) as pool:
        list(pool.map(request, range(REQUESTS)))


def test_a_double_click_saves_once(reader):
    paper = Paper.objects.get()
    at_once(lambda: set_verdict(reader, paper, "saved"))
    assert reader.feedback.count() == 1


def test_placing_papers_in_several_processes_makes_each_interest_once(reader):
    at_once(place_own_papers)
    assert reader.interests.count() == 1
