"""Phrases that say how much, where or on whom a study was made, and not what it is about."""

import re

from keywords.text.language import word_set
from keywords.text.places import PLACES

PREFIX = "(?:tera|giga|mega|kilo|hecto|deci|centi|milli|micro|nano|pico|femto)?"
UNIT_NAMES = (
    "met(?:er|re)|gram|lit(?:er|re)|second|pascal|watt|volt|joule|hertz|amp(?:ere)?|newton|kelvin"
    "|mole|ohm|byte|bit|calorie|decibel|celsius|fahrenheit|hectare|ton|tonne|inche?|mile|minute"
    "|hour|day|week|month|year|percent|cent"
)
UNIT_SYMBOLS = word_set(
    """
    mg kg µg μg ng ml mL µl µL μl μL dl dL nm µm μm mm cm km cm2 cm3 m2 m3 mol mmol mM µM μM nM
    kPa MPa GPa Hz kHz MHz GHz mV kV mA mAh mW kW MW kWh kJ MJ kcal eV keV MeV GeV TeV dB ppm ppb
    rpm wt mmHg IU CFU
    """
)
UNIT = rf"(?:^| ){PREFIX}(?:{UNIT_NAMES})s?$"

STATISTIC = r"""
    \b(?:(?:confidence|credible)\ intervals?|(?:odds|hazard|risk)\ ratios?|relative\ risks?
    |standard\ (?:deviation|error)s?|[ptfrz][ -](?:value|test|score)s?|chi[ -]squared?|anova
    |(?:sample|effect)\ sizes?|(?:correlation|regression)\ coefficients?|interquartile
    |descriptive\ statistics?|statistical\ significance|significant\ differences?
    |(?:mean|median|average)\ (?:age|score|value|duration|time|difference|error)s?
    |(?:root\ )?mean[ -]squared?\ errors?)\b
"""
STATISTIC_SYMBOLS = word_set("CI CIs OR ORs aOR AOR HR RR SD IQR RMSE R2")

STUDY_DESIGN = r"""
    \b(?:(?:control|experimental|intervention|treatment|placebo|study|age)\ groups?
    |study\ (?:area|site|period|population)s?|(?:single|double)[ -]blind(?:ed)?
    |(?:randomi[sz]ed|controlled|clinical)\ trials?)$
    |^(?:group|type|class|phase|stage|grade|level|part|case|model|site|table|figure)
    \ (?:[a-z]|[ivx]+|\d+)$
"""
# Such a word makes the name of a place, if a capital shows that it is part of a name.
KINDS_OF_PLACE = word_set(
    """
    hospital clinic university college school institute faculty department ministry centre center
    province district county prefecture state region city town village municipality island river
    lake bay gulf sea ocean valley basin mountains universität hochschule klinikum landkreis
    """
)
PLACE_IN_OTHER_SCRIPTS = (
    r"..(?:省|市|县|縣|自治区|医院|醫院|大学|大學)$|^(?:我国|中国|中國)"
    r"|(?:^| )(?:ایران|استان|شهرستان)(?: |$)|^(?:دانشگاه|بیمارستان) "
)

IN_LOWER_CASE = re.compile(
    f"{STATISTIC}|{STUDY_DESIGN}|" + f"{UNIT}|{PLACE_IN_OTHER_SCRIPTS}".replace(" ", r"\ "),
    re.VERBOSE,
)
SYMBOLS = UNIT_SYMBOLS | STATISTIC_SYMBOLS
SIGNS = re.compile(r"[%‰°±=<>]")
MAX_PLACE_WORDS = 3


def is_circumstance(spelling: str) -> bool:
    """Whether a phrase is a unit, a statistic, a part of a study's design or a place.

    >>> all(map(is_circumstance, ["kilo Pascal", "% CI", "Group B", "northern Peru"]))
    True
    >>> any(map(is_circumstance, ["guinea pig", "hospital infection", "vitamin D"]))
    False
    """
    words = spelling.split()
    return bool(
        SIGNS.search(spelling)
        or not SYMBOLS.isdisjoint(words)
        or IN_LOWER_CASE.search(spelling.lower())
        or (not spelling.islower() and names_a_place(words))
    )


def names_a_place(words: list[str]) -> bool:
    if len(words) > 1 and words[0][0].isupper() and words[-1].lower() in KINDS_OF_PLACE:
        return True
    return any(
        " ".join(words[start : start + length]) in PLACES
        for start in range(len(words))
        for length in range(1, MAX_PLACE_WORDS + 1)
    )
