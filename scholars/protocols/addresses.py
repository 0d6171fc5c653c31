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
NOT_AN_ADDRESS = "That is not a web address, such as https://repository.example.edu/oai."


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
    own = tuple(
        (name, value)
        for name, value in url.params.multi_items()
        if name.lower() not in OAI_ARGUMENTS
    )
    query = str(httpx.QueryParams(own)).encode()
    address = url.copy_with(query=query or None, fragment=None)
    sets = " ".join(url.params.get_list("set")).split()
    return Pasted(str(address), sets)


def web_url(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text)
        usable = url.host and HOST.fullmatch(url.raw_host) and 0 <= (url.port or 0) < 2**16
    except (httpx.InvalidURL, UnicodeError):
        raise HarvestError(NOT_AN_ADDRESS) from None
    if url.scheme not in ("http", "https"):
        raise HarvestError(f"Only http and https addresses are fetched, not {quoted(url.scheme)}.")
    if not usable:
        raise HarvestError(NOT_AN_ADDRESS)
    if url.userinfo:
        raise HarvestError("An address may not hold a user name or password.")
    return url
