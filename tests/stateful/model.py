"""What the site should show, worked out from what was done to it and from nothing else."""

from dataclasses import dataclass, field

# A word of each title stands nowhere else, so that a leak of it can be found in any page.
WORKS = [
    ("quorvex", "nest survival of wading birds in the salt marsh"),
    ("zalmith", "tidal creeks and mudflat prey near winter roosts"),
    ("brendix", "ion migration at grain boundaries of thin films"),
    ("ultrask", "job search under a minimum wage and payroll taxes"),
]
PEOPLE = [("Ysolde", "Quarendon"), ("Zeno", "Farthingale"), ("Marit", "Ollenshaw")]
HARVESTED, INDEX, OUTSIDE = "harvested", "index", "outside"
UPLOADED = ("export", "faculty")


@dataclass
class Record:
    version: int = 0  # of its title
    corrected: int = 0  # when that last changed
    has_abstract: bool = True
    abstract_changed: int = 0
    spelling: int = 0  # of its first author's name and id
    withdrawn: bool = False
    overruled: bool = False


@dataclass
class Work:
    address: int
    records: dict = field(default_factory=dict)  # by source
    staff_withdrew: bool = False
    rejected: bool = False
    retracted: bool = False
    title: str = ""
    saved: bool = False

    @property
    def standing(self):
        return {s: r for s, r in self.records.items() if r.overruled or not r.withdrawn}

    @property
    def own(self):
        return [record for s, record in self.standing.items() if s not in (INDEX, OUTSIDE)]

    @property
    def is_withdrawn(self):
        by_own_source = self.records.keys() - self.standing.keys() - {INDEX, OUTSIDE}
        return bool(self.staff_withdrew or self.rejected or by_own_source)

    @property
    def is_visible(self):
        return bool(self.standing) and not self.is_withdrawn

    @property
    def corrected_version(self):
        """The version of the title that the university corrected it to last, if it has."""
        latest = max(self.own, key=lambda record: record.corrected, default=Record())
        return latest.version if latest.corrected else None

    @property
    def has_lost_its_abstract(self):
        latest = max(self.own, key=lambda record: record.abstract_changed, default=Record())
        return bool(latest.abstract_changed) and not latest.has_abstract


@dataclass
class Model:
    works: dict = field(default_factory=dict)  # by number
    doubtful: dict = field(default_factory=dict)  # the address of each work's doubtful copy
    # A place is a work's number and a position in its byline.
    opted_out: set = field(default_factory=set)  # places
    decisions: list = field(default_factory=list)  # each one's key, and its people by place
    topic_names: dict = field(default_factory=dict)  # by id
    hidden_topics: set = field(default_factory=set)
    before_import: tuple | None = None  # the records and doubtful copies, for undoing

    @property
    def pinned(self):
        return {place: person for _, pins in self.decisions for place, person in pins.items()}

    def forget(self, number):
        del self.works[number]
        self.opted_out = {place for place in self.opted_out if place[0] != number}
        for _, pins in self.decisions:
            for place in [place for place in pins if place[0] == number]:
                del pins[place]


def title_of(number, version=0):
    word, subject = WORKS[number]
    return f"{word.title()} and the {subject}" + " revisited" * version


def abstract_of(number):
    word, subject = WORKS[number]
    return f"The {word}secret is tied to the {subject}."


def record_of(number, source, record):
    """In Collegia's format."""
    authors = []
    for position in (0, 1):
        given, family = PEOPLE[(number + position) % len(PEOPLE)]
        respelled = "e" * record.spelling if position == 0 else ""
        authors.append({"given": given, "family": family + respelled, "id": family + respelled})
    return {
        "id": f"{source}-{number}",
        "title": title_of(number, record.version),
        "abstract": abstract_of(number) if record.has_abstract else "",
        "authors": authors,
        "year": 2020,
        "doi": f"10.1234/{number}",
        "indexed": source == INDEX,
        "outside": source == OUTSIDE,
    }
