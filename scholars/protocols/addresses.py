"""Make a source's address out of whatever an admin pastes."""

import re
from typing import NamedTuple

import httpx

from scholars.protocols.errors import HarvestError, quoted
from scholars.records.source_addresses import ROR_PREFIX

ROR = re.compile(r"(?:(?:https?://)?(?:www\.)?ror\.org/|ror:\s*)?(0[a-z\d]{6}\d\d)/?", re.I)
SCHEME = re.compile(r"[a-z][a-z\d+.-]*:(?!\d+([/?#]|$))", re.I)  # and not a host with its port
HOST = re.compile(rb"[\w-]{1,63}(\.[\w-]{1,63})*\.?|[\da-f:.]+", re.I)
OAI_ARGUMENTS = {"verb", "metadataprefix", "set", "from", "until", "identifier", "resumptiontoken"}


class Pasted(NamedTuple):
    address: str
    sets: list[str]


def read_address(text: str) -> Pasted:
    """
    >>> read_address(" Repo.example.edu/oai?verb=ListRecords&set=theses ")
    Pasted(address='https://repo.example.edu/oai', sets=['theses'])
    >>> read_address("0abcde123").address
    'https://ror.org/0abcde123'
    """
    text = text.strip().strip("<>\"'“”\u200b\ufeff").strip()
    if match := ROR.fullmatch(text):
        return Pasted(ROR_PREFIX + match[1].lower(), [])
    url = web_url(text if SCHEME.match(text) else "https://" + text.removeprefix("//"))
    if url.host.removeprefix("www.") == "ror.org" or f".{url.host}".endswith(".openalex.org"):
        raise HarvestError(
            "For OpenAlex, give the institution’s ROR id: nine characters that start with 0, "
            "as listed at ror.org."
        )
    own = [pair for pair in url.params.multi_items() if pair[0].lower() not in OAI_ARGUMENTS]
    address = url.copy_with(query=str(httpx.QueryParams(tuple(own))).encode() or None)
    return Pasted(
        str(address.copy_with(fragment=None)), " ".join(url.params.get_list("set")).split()
    )


def web_url(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text)
        usable = url.host and HOST.fullmatch(url.raw_host) and 0 <= (url.port or 0) < 2**16
    except (httpx.InvalidURL, UnicodeError):
        url, usable = httpx.URL("https:"), False
    if url.scheme not in ("http", "https"):
        raise HarvestError(f"Only http and https addresses are fetched, not {quoted(url.scheme)}.")
    if not usable:
        raise HarvestError("That is not a web address, such as https://repository.example.edu/oai.")
    if url.userinfo:
        raise HarvestError("An address may not hold a user name or password.")
    return url
