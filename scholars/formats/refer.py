"""EndNote's tagged text."""

import re
from collections.abc import Iterator
from typing import IO

from scholars.formats.drafts import finish, gather, table
from scholars.formats.tagged import Syntax, read_tagged
from scholars.records import Item

SYNTAX = Syntax(re.compile(r"%(\S)\s"), first="0", lists=frozenset("KAU"))
FIELDS = table(
    id="M F",
    type="0",
    title="T",
    abstract="X",
    authors="A",
    keyword_lists="K",
    year="D",
    date="8",
    venue="J B",
    volume="V",
    issue="N",
    pages="P",
    language="G",
    doi="R",
    url="U",
)


def read(stream: IO[bytes]) -> Iterator[Item]:
    for line, values, _ in read_tagged(stream, SYNTAX):
        yield finish(gather(FIELDS, values.get), line)
