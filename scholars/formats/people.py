"""People as formats write them: one name, or a whole byline in one text."""

import re
from functools import lru_cache
from typing import Any

from scholars.formats.markup import plain
from scholars.records import clean_orcid, clean_text
from scholars.records.names import EDGES, SUFFIX, is_initials, is_organisation

PersonFields = dict[str, Any]

NOBODY = {
    "anon",
    "anon.",
    "anonymous",
    "others",
    "et al",
    "et al.",
    "[anonymous]",
    "[no author name available]",
    "n/a",
}
# DSpace appends ::authority::confidence, and LA Referencia |||ORCID.
APPENDED = re.compile(r"::|\|\|\||[(\[]? ?(?:https?://)?(?:orcid\.org/|ORCID:)")
ADVISOR_ROLE = re.compile(r"advis[oe]r|supervis|^(?:ths|dgs)$|orientador|betreu", re.I)
AUTHOR_ROLE = re.compile(r"^(?:aut|cre|dis)\b|^(?:joint |co-?)?aut(?:h?o|eu)r|creator", re.I)
CONJUNCTION = re.compile(r",? (?:and|&) ")


def person(name: str = "", **fields: Any) -> PersonFields:
    """A person's fields, from a whole name or from `given` and `family`. Empty for nobody."""
    if fields.get("family") and (fields.get("given") or not name):
        fields["family"] = plain(fields["family"])
        fields["given"] = plain(fields.get("given") or "")
    else:
        name, orcid = name_and_orcid(name or fields.get("given") or "")
        if not name:
            return {}
        fields.update(name=name, given="", family="", orcid=fields.get("orcid") or orcid)
    if affiliations := fields.pop("affiliations", None):
        fields["affiliation"] = plain("; ".join(dict.fromkeys(affiliations[:50]))[:5_000])
    return fields


@lru_cache(65_536)
def name_and_orcid(text: str) -> tuple[str, str]:
    name, *rest = APPENDED.split(text, maxsplit=1)
    name = clean_text(plain(name)).strip(EDGES)
    nobody = name.lower() in NOBODY or not any(map(str.isalnum, name))
    orcid = clean_orcid(rest[0]) if rest else ""
    return ("" if nobody else name), orcid


def field_for_role(roles: list[str]) -> str:
    """Where a contributor belongs: editors, referees and the like are left among "others"."""
    if not roles or any(AUTHOR_ROLE.search(role.rpartition("/")[2]) for role in roles):
        return "authors"
    advises = any(ADVISOR_ROLE.search(role.rpartition("/")[2]) for role in roles)
    return "advisors" if advises else "others"


def one_each(names: list[str], details: list[str]) -> list[str]:
    """Details listed beside a byline, if there is one for each name; else blanks."""
    return details if len(details) == len(names) else [""] * len(names)


def split_bars(text: str) -> list[str]:
    """DSpace's values in one cell. Three bars join a name to its ORCID."""
    values = re.split(r"(?<!\|)\|\|(?!\|)", text) if "||" in text else [text]
    return [value for value in values if value.strip()]


def split_byline(text: str) -> list[str]:
    """The names in one cell.

    >>> split_byline("Orlund, P.A., Tesk, B."), split_byline("Pia Orlund, Bo Tesk and Ilo Vash")
    (['Orlund, P.A.', 'Tesk, B.'], ['Pia Orlund', 'Bo Tesk', 'Ilo Vash'])
    """
    if "||" in text:
        return split_bars(text)
    names = re.split(r"[;；、|\n]", plain(text))
    if len(names) > 1:
        return [name.strip().removeprefix("and ") for name in names if name.strip()]
    text = clean_text(names[0])
    if is_organisation(text.partition(",")[0]) and not any(map(is_initials, text.split())):
        return [text]
    return [name for part in CONJUNCTION.split(text) for name in split_at_commas(part)]


def split_at_commas(text: str) -> list[str]:
    parts = [part.strip() for part in re.split("[,，]", text)]
    parts = [part for part in parts if part and not SUFFIX.fullmatch(part)]
    if len(parts) == 2 and not all(map(is_whole_name, parts)):
        return [text]
    names: list[str] = []
    awaits_given = False
    for part in parts:
        if awaits_given or (names and "," not in names[-1] and all(map(is_initials, part.split()))):
            names[-1] += ", " + part
            awaits_given = False
        else:
            names.append(part)
            awaits_given = not is_whole_name(part)
    return names


def is_whole_name(text: str) -> bool:
    if " " in text:
        return not text[0].islower() and not all(map(is_initials, text.split()))
    return len(text) > 1 and "\u3400" <= text[0] <= "\u9fff"
