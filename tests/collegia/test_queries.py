"""Every page and API route, as the benchmarks visit them."""

import re

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from benchmarks.tour import SAVE, Stop, stops, visitors
from scholars.models import Scholar
from tests.records import planted, sample_records
from tests.routes import routes

# Django's and allauth's own, redirects, and what only hands over a file.
NOT_TOURED = ("accounts/", "join/", "staff/jobs/<int:pk>/report/", "api/^v1/")
# All else must answer 200: a redirect, say to the sign-in page, would count another page's queries.
OTHER_STATUS = {SAVE: 302, Stop("/api/v1/me/feedback/{paper}", "DELETE"): 204}


def visit(visitor, stop):
    method, address, body, headers = visitor.request(stop)
    client = Client(HTTP_COOKIE=headers.pop("Cookie"))
    return client.generic(method, address, body, headers.pop("Content-Type"), headers=headers)


def queries(marked):
    busiest = Scholar.objects.researchers().order_by("-paper_count").first()
    [visitor], counts = visitors(1, marked, [busiest.pk]), {}
    for stop in stops():
        visit(visitor, stop)
        with CaptureQueriesContext(connection) as made:
            assert visit(visitor, stop).status_code == OTHER_STATUS.get(stop, 200), stop
        counts[stop] = len(made)
    return counts


def test_no_number_of_queries_grows_with_the_content(built):
    built([paper | {"doi": f"10.1234/{paper['id']}"} for paper in planted(5)])
    few = queries(marked=2)
    papers = sample_records()
    filed = [p | {"subjects": [p.get("venue", "None")] * (n % 3)} for n, p in enumerate(papers)]
    built([*filed, *(paper | {"id": f"copy-{n}"} for n, paper in enumerate(papers[:30]))])
    visitors(20)
    many = queries(marked=100)
    # An empty list saves the few queries that would have filled it.
    assert {stop: (few[stop], n) for stop, n in many.items() if n > few[stop] + 4 or n > 22} == {}


def test_the_tour_leaves_out_no_page(built):
    built(planted(5))
    [visitor] = visitors(1, 2)
    toured = {resolve(visitor.request(stop).address.partition("?")[0]).route for stop in stops()}
    for route, _ in routes():
        if route not in toured and not route.startswith(NOT_TOURED):
            address = "/" + re.sub("<.*?>", "1", route)
            assert visit(visitor, Stop(address)).status_code in (302, 404, 405), route
