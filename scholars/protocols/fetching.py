"""Fetch pages over HTTP, patiently but within limits of time and size."""

import time
import zlib
from collections.abc import Iterable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from time import sleep
from typing import NamedTuple

import httpcore
import httpx

from scholars.protocols.addresses import web_url
from scholars.protocols.errors import HarvestError, ToldToWait, quoted
from scholars.protocols.guard import Guard

USER_AGENT = "Collegia (a university's own harvester of publication records)"
MAX_REPLY_SECONDS = 300.0
MAX_REPLY_BYTES = 64 * 1024**2
MAX_HARVEST_SECONDS = 24 * 3600
MAX_HARVEST_BYTES = 20 * 1024**3
MAX_REDIRECTS = 5
MAX_WAIT_SECONDS = 600
PAUSES = (5, 15, 45, 135)  # seconds before each further try, unless the server names its own
PAUSE_WHEN_UNAVAILABLE = 60
REDIRECTS = {301, 302, 303, 307, 308}
PASSING_FAULTS = {429, 500, 502, 503, 504}
NETWORK_FAULTS = (httpcore.NetworkError, httpcore.TimeoutException, httpcore.ProtocolError)


class Response(NamedTuple):
    status: int
    headers: httpx.Headers
    content: bytes

    @property
    def status_line(self) -> str:
        return f"HTTP {self.status} {httpx.codes.get_reason_phrase(self.status)}".strip()


class Fetcher:
    """The requests of one harvest. `secret` is kept out of messages and away from other hosts."""

    def __init__(self, private_hosts: Iterable[str] = (), secret: str = "") -> None:
        self.guard = Guard(private_hosts)
        self.secret = secret
        self.pool = httpcore.ConnectionPool(network_backend=self.guard)
        self.started = time.monotonic()
        self.received = 0  # bytes
        self.has_answered = False

    def close(self) -> None:
        self.pool.close()

    def get(self, address: str, arguments: dict[str, str]) -> Response:
        """The last response, whatever its status: an error's body often says what is wrong."""
        url = web_url(address)
        try:
            url = url.copy_merge_params(arguments)
        except (httpx.InvalidURL, UnicodeError):
            raise HarvestError("The server named a next page that cannot be asked for.") from None
        for pause in PAUSES:
            try:
                response = self.follow(url)
            except NETWORK_FAULTS as fault:
                # A server that never answered is more likely mistyped than busy.
                if not self.has_answered:
                    raise self.unreachable(url, fault) from None
                sleep(pause)
                continue
            wait = self.seconds_to_wait(response, pause)
            if wait is None:
                self.has_answered = True
                return response
            sleep(wait)
        try:
            return self.follow(url)
        except NETWORK_FAULTS as fault:
            raise self.unreachable(url, fault) from None

    def seconds_to_wait(self, response: Response, pause: float) -> float | None:
        """None if there is no point in asking again."""
        if response.status not in PASSING_FAULTS:
            return None
        asked = retry_after(response.headers.get("Retry-After", ""))
        if asked is None:
            if not self.has_answered and response.status != 429:
                return None
            return max(pause, PAUSE_WHEN_UNAVAILABLE) if response.status == 503 else pause
        if asked > MAX_WAIT_SECONDS:
            error = ToldToWait if response.status == 429 else HarvestError
            raise error(
                f"The server answered {response.status_line} and asks for a wait of "
                f"{asked / 60:,.0f} minutes. A harvest waits {MAX_WAIT_SECONDS // 60} at most."
            )
        return max(asked, 1)

    def unreachable(self, url: httpx.URL, fault: Exception) -> HarvestError:
        if isinstance(fault, httpcore.TimeoutException):
            return HarvestError(f"{url.host} took too long to answer.")
        return HarvestError(f"The connection to {url.host} failed: {quoted(fault, self.secret)}.")

    def follow(self, url: httpx.URL) -> Response:
        now = time.monotonic()
        if now - self.started > MAX_HARVEST_SECONDS or self.received > MAX_HARVEST_BYTES:
            raise HarvestError(
                f"The harvest passed its limit of {MAX_HARVEST_SECONDS // 3600} hours or "
                f"{MAX_HARVEST_BYTES // 1024**3} GB. Choose fewer sets."
            )
        self.guard.deadline = now + MAX_REPLY_SECONDS
        for _ in range(MAX_REDIRECTS + 1):
            response = self.request(url)
            if response.status not in REDIRECTS or "Location" not in response.headers:
                return response
            url = self.redirected(url, response.headers["Location"])
        raise HarvestError(f"The server redirected more than {MAX_REDIRECTS} times.")

    def redirected(self, url: httpx.URL, location: str) -> httpx.URL:
        try:
            target = web_url(str(url.join(location)))
        except (HarvestError, httpx.InvalidURL, ValueError):
            raise HarvestError(
                f"The server redirected to {quoted(location, self.secret)}, which is not a plain "
                "http or https address."
            ) from None
        if self.secret and (target.scheme, target.netloc) != (url.scheme, url.netloc):
            raise HarvestError("The server redirected elsewhere, and the API key may not follow.")
        return target

    def request(self, url: httpx.URL) -> Response:
        target = httpcore.URL(
            scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path
        )
        sent = {"Host": url.netloc.decode(), "User-Agent": USER_AGENT, "Accept-Encoding": "gzip"}
        content = bytearray()
        with self.pool.stream("GET", target, headers=list(sent.items())) as response:
            for chunk in response.iter_stream():
                content += chunk
                check_size(content)
        headers = httpx.Headers(response.headers)
        packed = "gzip" in headers.get("Content-Encoding", "").lower()
        body = unpacked(content) if packed and content else bytes(content)
        self.received += len(body)
        return Response(response.status, headers, body)


def check_size(content: bytes | bytearray) -> None:
    if len(content) > MAX_REPLY_BYTES:
        raise HarvestError(f"A reply is larger than the limit of {MAX_REPLY_BYTES // 1024**2} MB.")


def unpacked(content: bytearray) -> bytes:
    try:
        body = zlib.decompressobj(wbits=31).decompress(content, MAX_REPLY_BYTES + 1)
    except zlib.error:
        raise HarvestError("A reply says that it is gzipped, but cannot be unpacked.") from None
    check_size(body)
    return body


def retry_after(header: str) -> float | None:
    """The seconds that a Retry-After header asks for, as a number or as a date."""
    if header.strip().isdecimal():
        return float(header.strip()[:12])
    try:
        moment = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
