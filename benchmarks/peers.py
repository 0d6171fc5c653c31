"""Time Collegia's stages beside the usual way to do each: python -m benchmarks.peers FILE

A slow peer is timed on a sample and scaled up.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import networkx as nx
import nltk
import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from benchmarks.harness import imported


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def report(job: str, ours: float, peer: str, theirs: float) -> None:
    print(f"{job:28} {ours:7.1f} s   {peer:30} {theirs:8.1f} s   {theirs / ours:6.1f}×", flush=True)


def plain_nltk(texts: list[str]) -> None:
    from keywords.text.tagging import tagger

    words = nltk.NLTKWordTokenizer()
    stemmer = nltk.PorterStemmer()
    sentences = nltk.PunktSentenceTokenizer()
    parser = nltk.RegexpParser("NP: {<JJ|NN.*|VBN|VBG>*<NN.*>}")
    for text in texts:
        for sentence in sentences.tokenize(text):
            if tokens := words.tokenize(sentence.lower()):
                parser.parse(tagger().tag(tokens))
                list(map(stemmer.stem, tokens))


def compare() -> None:
    from keywords.text.analyser import analyse_all
    from recommender.building.reading import read_corpus
    from recommender.building.steps import build_site
    from recommender.feeds.recommendations import reading_lists
    from recommender.published.current import current_build
    from scholars.network.centrality import centralities

    chance = np.random.default_rng(0)
    _, texts = read_corpus()
    prose = [f"{text.title}. {text.abstract}" for text in texts]
    some = chance.permutation(len(texts))[:5000]
    ours = seconds(lambda: analyse_all([texts[i] for i in some]))
    theirs = seconds(lambda: plain_nltk([prose[i] for i in some]))
    report(f"phrases of {len(some):,} papers", ours, "NLTK, a sentence at a time", theirs)

    build_site()
    served = current_build()
    assert served
    corpus = served.build.corpus
    ties = served.build.shared_papers
    graph = nx.from_scipy_sparse_array(ties)
    sources = min(30, len(graph))
    theirs = seconds(lambda: nx.betweenness_centrality(graph, k=sources, seed=0))
    ours = seconds(lambda: centralities(ties))
    kind = "sampled" if served.build.centralities.estimated.any() else "exact"
    report(
        f"centralities, {kind}", ours, "networkx, exact betweenness", theirs * len(graph) / sources
    )

    people = chance.permutation(len(corpus.people))[:1000]
    ours = seconds(lambda: list(reading_lists(served, corpus.people.keys(people), 10)))
    vectors = TfidfVectorizer(max_features=20_000, ngram_range=(1, 2), min_df=5).fit_transform(
        prose
    )
    svm = LinearSVC(class_weight="balanced", C=0.01, tol=1e-6, max_iter=10_000)
    own = corpus.written[people[:20]].toarray()
    theirs = seconds(lambda: [svm.fit(vectors, row).decision_function(vectors) for row in own])
    report(
        f"feeds of {len(people):,} people", ours, "an SVM a person", theirs * len(people) / len(own)
    )


if __name__ == "__main__":
    with imported(Path(sys.argv[1])):
        compare()
