import numpy as np
import pytest

from keywords.text.analyser import analyse
from keywords.text.circumstances import is_circumstance
from keywords.text.types import Text
from keywords.vectors.features import gather
from keywords.vectors.subject_phrases import names_a_subject


@pytest.mark.parametrize(
    "phrase",
    [
        *("% CI", "Mega Pascal", "mg kg", "micrograms", "adjusted odds ratio", "p-value"),
        *("Group B", "control group", "rural Kenya", "New Zealand", "Orlund Memorial Hospital"),
        *("Tesk province", "河北省", "استان گیلان"),
    ],
)
def test_units_statistics_and_places_are_circumstances(phrase):
    assert is_circumstance(phrase)


@pytest.mark.parametrize(
    "phrase",
    ["hepatitis B", "type 2 diabetes", "turkey farming", "Fuel cell", "Markov chain", "神经网络"],
)
def test_subjects_are_no_circumstances(phrase):
    assert not is_circumstance(phrase)


def subjects(texts, coordinates):
    features = gather(map(analyse, texts))
    found = names_a_subject(features, coordinates, np.arange(len(texts)))
    return {features.spellings[phrase] for phrase in np.flatnonzero(found)}


def test_a_subject_stands_in_a_heading_and_is_no_name_or_circumstance():
    abstract = "The salt marsh at Tesk Haven has tall reeds, soft mud and a tidal creek."
    english = Text("On the salt marsh at Tesk Haven in Kenya", abstract, ("odds ratio",))
    german = Text("Über die Salzwiese", "Die Salzwiese ist von der Flut und dem Wind geprägt.")
    assert subjects([english, german], np.eye(2)) == {"salt marsh", "Salzwiese"}


def test_a_phrase_of_many_papers_or_of_unlike_papers_is_no_subject():
    """Ten fields of forty papers each, on an axis each."""
    texts = []
    for number in range(400):
        field, place = divmod(number, 40)
        keywords = ["mudflat prey"] * (field == 0) + ["general framework"] * (place == 0)
        texts.append(Text("", "", (*keywords, *["salt marsh"] * (field < 2))))
    assert subjects(texts, np.repeat(np.eye(10), 40, axis=0)) == {"mudflat prey"}
