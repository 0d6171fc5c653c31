"""One reader's requests at the same moment. SQLite's single writer keeps them apart by itself."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.auth.models import User
from django.db import connection

from recommender.models import Reader
from recommender.personal.feedback import set_verdict
from recommender.personal.own_feed import OwnFeed
from recommender.published.current import current_build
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
    return Reader.objects.create(user=User.objects.create(), scholar=Scholar.objects.get())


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


def test_a_first_feed_in_several_tabs_makes_each_interest_once(reader):
    site = current_build()
    at_once(lambda: OwnFeed(site, reader))
    assert reader.interests.count() == 1
