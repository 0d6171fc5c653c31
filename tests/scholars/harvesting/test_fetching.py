import gzip
import time
from contextlib import closing
from email.utils import formatdate

import pytest

from scholars.protocols import fetching
from scholars.protocols.errors import HarvestError
from tests.scholars.harvesting.servers import Answer

GZIP = {"Content-Encoding": "gzip"}


@pytest.fixture
def get(server):
    with closing(fetching.Fetcher(["127.0.0.1"])) as fetcher:
        yield lambda: fetcher.get(server.url, {"a": "b"})


def busy(retry_after, status=503):
    return Answer("", status, {"Retry-After": retry_after})


def test_retry_after_is_obeyed_as_seconds_or_a_date(server, get, waits):
    date = formatdate(time.time() + 100, usegmt=True)
    server.will_answer(busy(7), busy(date, 429), busy(formatdate(0)), busy(30, 200))
    assert get().status == 200
    assert waits == [7, pytest.approx(100, abs=20), 1]


def test_waiting_is_bounded(server, get):
    server.will_answer(busy(2))
    assert (get().status, len(server.queries)) == (503, 5)
    server.will_answer(busy(86400))
    with pytest.raises(HarvestError, match="1,440 minutes"):
        get()


def test_a_server_that_has_answered_is_tried_again(server, get, waits):
    server.will_answer("one", lambda handler: None, busy("soon"), Answer(status=502), "two")
    assert [get().content, get().content] == [b"one", b"two"]
    assert waits == [5, 60, 45]


def test_a_server_that_never_answered_is_not(server, get, waits):
    server.will_answer(lambda handler: None)
    with pytest.raises(HarvestError, match=r"connection to .* failed"):
        get()
    assert waits == []


def test_redirects_are_followed_and_gzip_is_unpacked(server, get):
    moved = Answer("", 302, {"Location": "/new?c=d"})
    server.will_answer(moved, Answer(gzip.compress(b"here"), 200, GZIP))
    assert (get().content, server.queries) == (b"here", ["a=b", "c=d"])


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (Answer("x" * 20_000), "larger than the limit"),
        (Answer(gzip.compress(b"x" * 1_000_000), 200, GZIP), "larger than the limit"),
        (Answer("plain", 200, GZIP), "cannot be unpacked"),
        (Answer("", 302, {"Location": "/oai"}), "more than 5 times"),
        (Answer("", 302, {"Location": "file:///records.xml"}), "not a plain http"),
        (Answer("", 302, {"Location": "http://[oops"}), "not a plain http"),
    ],
)
def test_bad_replies_are_refused(server, get, monkeypatch, answer, message):
    monkeypatch.setattr(fetching, "MAX_REPLY_BYTES", 10_000)
    server.will_answer(answer)
    with pytest.raises(HarvestError, match=message):
        get()


def test_a_whole_harvest_has_a_size_limit(server, get, monkeypatch):
    monkeypatch.setattr(fetching, "MAX_HARVEST_BYTES", 10)
    get()
    with pytest.raises(HarvestError, match="passed its limit"):
        get()


@pytest.mark.parametrize("start", [b"X-Slow: ", b"Content-Length: 100\r\n\r\n"])
def test_a_slow_drip_runs_out_of_time(server, get, monkeypatch, start):
    def drip(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\n" + start)
        for _ in range(100):
            handler.wfile.write(b"x")
            time.sleep(0.05)

    monkeypatch.setattr(fetching, "MAX_REPLY_SECONDS", 0.3)
    server.will_answer(drip)
    with pytest.raises(HarvestError, match="took too long"):
        get()
