"""A stand-in for OpenAlex on loopback, which keeps its limits and charges its prices."""

import json
import re
from collections import Counter
from datetime import date, timedelta
from urllib.parse import parse_qsl, unquote, urlsplit

from django.utils import timezone

from tests.scholars.harvesting.servers import Answer, Server

KEY = "s3cret-key"
ARGUMENTS = {"filter", "select", "search", "sort", "page", "per_page", "cursor", "api_key"}
FIELDS = {
    "id", "doi", "ids", "title", "type", "publication_year", "publication_date", "language",
    "is_retracted", "primary_location", "best_oa_location", "open_access", "biblio", "authorships",
    "abstract_inverted_index", "referenced_works", "cited_by_count",
}  # fmt: skip
VALUES = {  # of a work, by filter
    "doi": lambda work: [(work["doi"] or "").removeprefix("https://doi.org/")],
    "openalex": lambda work: [short(work["id"])],
    "pmid": lambda work: [short(work["ids"].get("pmid", ""))],
    "cites": lambda work: map(short, work["referenced_works"]),
    "type": lambda work: [work["type"]],
    "is_retracted": lambda work: [str(work["is_retracted"])],
}


def short(address):
    return address.rpartition("/")[2]


def work(number, title, *, by="Ines Varga", abstract="", cites=(), days_old=2000, **more):
    """An invented work, in OpenAlex's form."""
    day = timezone.now().date() - timedelta(days_old)
    doi, free, pmid = (
        more.pop("doi", f"10.9999/w{number}"),
        more.pop("free", None),
        more.pop("pmid", ""),
    )
    places = {}
    for place, word in enumerate(abstract.split()):
        places.setdefault(word, []).append(place)
    return {
        "id": f"https://openalex.org/W{number}",
        "doi": doi and f"https://doi.org/{doi.lower()}",
        "ids": {"pmid": f"https://pubmed.ncbi.nlm.nih.gov/{pmid}"} if pmid else {},
        "title": title,
        "type": "article",
        "publication_year": day.year,
        "publication_date": str(day),
        "language": "en",
        "is_retracted": False,
        "primary_location": {
            "landing_page_url": f"https://journal.example/{number}",
            "source": {"display_name": "Journal of Invented Results"},
        },
        "best_oa_location": free and {"landing_page_url": free},
        "open_access": {"is_oa": bool(free), "oa_url": free},
        "biblio": {},
        "authorships": [{"author": {"display_name": name}} for name in by.split(", ")],
        "abstract_inverted_index": places or None,
        "referenced_works": [f"https://openalex.org/W{cited}" for cited in cites],
        "cited_by_count": 10,
    } | more


class Refused(Exception):
    def __init__(self, status, message, **headers):
        self.answer = Answer(json.dumps({"error": "Refused", "message": message}), status, headers)


class OpenAlex(Server):
    """`before_answering` is called with each request's number, and may give an answer itself."""

    def __init__(self):
        super().__init__()
        self.works = {}
        self.allowances = {"": 1000, KEY: 10_000}
        self.most_results = 10_000
        self.spent = Counter()  # by key and day
        self.requests = []  # each whole, with its headers
        self.refusals = []
        self.before_answering = lambda number: None

    def add(self, *works):
        self.works |= {short(one["id"]): one for one in works}

    @property
    def all_that_was_sent(self):
        return unquote("\n".join(self.requests).replace("+", " ")).lower()

    def answer_to(self, handler):
        self.requests.append(f"{handler.path}\n{handler.headers}")
        try:
            return self.before_answering(len(self.requests)) or self.answer(handler.path)
        except Refused as refusal:
            self.refusals.append(refusal.answer)
            return refusal.answer

    def answer(self, target):
        path, asked = urlsplit(target).path, dict(parse_qsl(urlsplit(target).query))
        self.check(target, asked)
        fields = asked["select"].split(",") if "select" in asked else FIELDS
        if path != "/works":
            name, _, value = unquote(path.removeprefix("/works/")).partition(":")
            headers = self.charge(asked, 0)
            for one in self.works.values():
                if value in VALUES[name](one):
                    return Answer(json.dumps({field: one[field] for field in fields}), 200, headers)
            return Answer("{}", 404, headers)
        found = self.matching(asked)
        headers = self.charge(asked, 10 if "search" in asked else 1)
        size, page = int(asked.get("per_page", 25)), int(asked.get("page", 1))
        shown = found[(page - 1) * size : page * size]
        results = [{field: one[field] for field in fields} for one in shown]
        body = {"meta": {"count": len(found), "page": page}, "results": results}
        return Answer(json.dumps(body), 200, headers)

    def check(self, target, asked):
        size = int(asked.get("per_page", 25))
        if len("https://api.openalex.org" + target) > 4094:
            raise Refused(400, "The address is too long.")
        if asked.keys() - ARGUMENTS or set(asked.get("select", "id").split(",")) - FIELDS:
            raise Refused(400, "There is no such argument or field.")
        if size > 100 or size * int(asked.get("page", 1)) > self.most_results:
            raise Refused(400, "That is too far for paging by number.")
        if asked.get("api_key", "") not in self.allowances:
            raise Refused(401, f"The key {asked['api_key']} is unknown.")
        if asked.get("cursor", "*") != "*" and "api_key" not in asked:
            raise Refused(403, "A cursor takes a key.")
        if re.search("(created|updated)_date", asked.get("filter", "") + asked.get("sort", "")):
            raise Refused(403, "Dates of change take a paid plan.")

    def charge(self, asked, cost):
        key = asked.get("api_key", "")
        account, allowance = (key, timezone.now().date()), self.allowances[key]
        if self.spent[account] + cost > allowance:
            raise Refused(429, "The budget is spent.", **{"Retry-After": 20_000})
        self.spent[account] += cost
        return {
            "X-RateLimit-Limit": allowance,
            "X-RateLimit-Remaining": allowance - self.spent[account],
            "X-RateLimit-Credits-Used": cost,
        }

    def matching(self, asked):
        tests = [condition(one) for one in asked["filter"].split(",")]
        if "search" in asked:
            tests.append(searching(asked["search"]))
        found = list(self.works.values())
        for test in tests:
            found = list(filter(test, found))
        if asked.get("sort") == "publication_date:desc":
            found.sort(key=lambda one: one["publication_date"], reverse=True)
        return found


def condition(text):
    name, _, value = text.lower().partition(":")
    if name == "from_publication_date":
        return lambda one: one["publication_date"] >= str(date.fromisoformat(value))
    if name == "to_publication_date":
        return lambda one: one["publication_date"] <= str(date.fromisoformat(value))
    if name == "cited_by_count":
        return lambda one: one["cited_by_count"] < int(value.removeprefix("<"))
    wanted = value.removeprefix("!").split("|")
    if name not in VALUES or len(wanted) > 100 or not all(wanted):
        raise Refused(400, f"The filter {name} is unknown, or has too many values.")
    chosen, is_negated = set(wanted), value.startswith("!")
    return lambda one: is_negated == chosen.isdisjoint(map(str.lower, VALUES[name](one)))


def searching(query):
    """For phrases in quotes, as in "a" AND ("b" OR "c")."""
    groups = [re.findall('"([^"]*)"', part) for part in query.split(" AND ")]

    def test(one):
        index = one["abstract_inverted_index"] or {}
        words = sorted((place, word) for word, places in index.items() for place in places)
        text = " ".join([one["title"] or "", *(word for _, word in words)]).lower()
        return all(any(phrase in text for phrase in group) for group in groups)

    return test
