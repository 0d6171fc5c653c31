"""How fast is shared text found, and how surely? python -m benchmarks.reuse FILE...

The files' abstracts are made up to 90,000 with random walks over their word pairs, which have real
stock phrases. Some are planted, with one word in ten dropped or replaced: 1,000 copies of a real
abstract, and as many passages of 60 words and of 30, each within another text. Then 100 more
records are imported, and a text is checked.
"""

import random
import resource
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import cycle, pairwise
from multiprocessing import get_context
from pathlib import Path

import regex

from benchmarks.harness import installation, measure, open_installation, read_records, scratch_file

RECORDS = 90_000
PLANTED = 1000
LATER = 100
SAMPLE = 1000
ALTERED = 0.1
KINDS = {"copies": None, "60-word passages": 60, "30-word passages": 30}
SHORTEST = 60  # words in an abstract that is copied
WORD = regex.compile(r"\p{Han}{1,2}|[^\s\p{Han}]+\s*")


class Writer:
    def __init__(self, abstracts: list[str]) -> None:
        self.chance = random.Random(0)
        self.abstracts = abstracts
        self.after = defaultdict(list)
        for abstract in abstracts:
            for word, following in pairwise(map(sys.intern, WORD.findall(abstract))):
                self.after[word].append(following)

    def invented(self) -> list[str]:
        """As long as some real abstract, and in its language."""
        model = WORD.findall(self.chance.choice(self.abstracts))
        words = model[:1]
        while len(words) < len(model):
            following = self.after[words[-1]]
            # A word with one successor would lead the walk along a real sentence.
            words.append(self.chance.choice(following if len(following) > 5 else model))
        return words

    def copied(self, abstract: str, length: int | None) -> str:
        words = WORD.findall(abstract)
        if length:
            start = self.chance.randint(0, len(words) - length)
            words = words[start : start + length]
        altered = [
            self.chance.choice(["", self.chance.choice(words)])
            if self.chance.random() < ALTERED
            else word
            for word in words
        ]
        return "".join([*self.invented(), ". ", *altered] if length else altered)


def records_from(paths: list[str]) -> list[dict]:
    """A planted record's id names its source."""
    given = (record.get("abstract") for path in paths for record in read_records(Path(path)))
    real = list(dict.fromkeys(filter(None, given)))[: RECORDS - len(KINDS) * PLANTED]
    writer = Writer(real)
    texts = {str(n): text for n, text in enumerate(real)}
    long = [id for id, text in texts.items() if len(WORD.findall(text)) >= SHORTEST]
    for id, kind in zip(writer.chance.sample(long, len(KINDS) * PLANTED), cycle(KINDS)):
        texts[f"{kind}:{id}"] = writer.copied(texts[id], KINDS[kind])
    while len(texts) < RECORDS + LATER:
        texts[f"invented-{len(texts)}"] = "".join(writer.invented())
    return [{"id": id, "title": id, "abstract": text} for id, text in texts.items()]


def check_new_records() -> tuple[float, float]:
    """Seconds, and the process's peak memory in GB."""
    open_installation()
    from keywords.runtime.progress import silent
    from scholars.models import Paper
    from scholars.reuse.checking import check_reuse

    new = Paper.objects.filter(checked=False)
    seconds = timed(lambda: check_reuse(list(new.values_list("pk", flat=True)), silent))
    new.update(checked=True)
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def all_pairs_seconds(texts: list[str]) -> float:
    """TF-IDF, then a sample's cosines with all texts, scaled up to each pair once."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    started = time.perf_counter()
    vectors = TfidfVectorizer().fit_transform(texts)
    columns = vectors.T.tocsr()
    reading = time.perf_counter() - started
    sample = vectors[random.Random(0).sample(range(len(texts)), SAMPLE)]
    return reading + timed(lambda: sample @ columns > 0.8) * len(texts) / SAMPLE / 2


def report_findings(ids: list[str]) -> None:
    from scholars.models import Reuse

    sources = defaultdict(set)
    for paper, source in Reuse.objects.values_list("paper__local_id", "source__local_id"):
        sources[paper].add(source)
    for kind in KINDS:
        planted = {id: id.partition(":")[2] for id in ids if id.startswith(kind)}
        # Where a real abstract has a source of its own, its copy is rightly tied to that.
        found = sum(bool(sources[id] & {real, *sources[real]}) for id, real in planted.items())
        print(f"Planted {kind} found: {found / len(planted):.1%}")
    invented = [id for id in ids if id.startswith("invented-")]
    print(f"Invented texts reported: {sum(id in sources for id in invented)} of {len(invented):,}")


if __name__ == "__main__":
    # Started before the records are made, so that its peak memory is that of the checks alone.
    with installation(), get_context("spawn").Pool(1) as checker:
        records = records_from(sys.argv[1:])
        figures = []
        for name, part in (("all", records[:RECORDS]), ("later", records[RECORDS:])):
            with scratch_file(part) as path:
                measure("import_records", str(path), "--source", name)
            figures.append(checker.apply(check_new_records))
        (seconds, memory), (later, _) = figures
        print(f"Checking {RECORDS:,} records: {seconds:.1f} s, {memory:.2f} GB")
        print(f"Checking {LATER} more: {later:.1f} s")
        open_installation()
        from scholars.reuse.outside_texts import check_text

        print(f"Checking a text: {timed(lambda: check_text(records[0]['abstract'])):.2f} s")
        report_findings([record["id"] for record in records])
        peer = all_pairs_seconds([record["abstract"] for record in records[:RECORDS]])
        print(f"All-pairs cosine: {peer:.0f} s, {peer / seconds:.0f} times as long")
