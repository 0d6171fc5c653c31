"""How many other people are likely to bear a name."""

from collections import Counter
from collections.abc import Iterable

from scholars.records.spelling import Reading

# A small repository cannot show that these are common, so they count as common everywhere.
COMMON_FAMILIES = frozenset(
    """
    ahmed ali anderson brown chan chang chen cheng cho choi davis fernandez gao garcia gonzalez guo
    gupta han hansen he hernandez hu huang ito johnson jones jung kang khan kim kumar lee li liang
    lin liu lopez lu luo ma martin martinez miller mohamed muller nguyen oliveira park patel perez
    rodriguez sanchez santos sato schmidt sharma silva singh smith song sun suzuki takahashi tan
    tanaka tang taylor tran wang williams wilson wong wu xie xu yang yu zhang zhao zheng zhou zhu
    """.split()  # noqa: SIM905
)
COMMON_FAMILY_SIZE = 150
INITIALS = 20
MIDDLE_NAME_SHARE = 0.15


class Rarity:
    def __init__(self, people: Iterable[Reading]) -> None:
        readings = list(people)
        self.families = Counter(reading.family for reading in readings)
        self.blocks = Counter(reading.block for reading in readings)
        distinct = [reading.given[0] for reading in set(readings) if reading.given]
        self.initials = Counter(given[0] for given in distinct)
        self.first_names = Counter(given for given in distinct if len(given) > 1)
        self.named = len(distinct)
        self.fully_named = self.first_names.total()

    def namesakes(self, name: Reading) -> float:
        """The family's people under other initials, times the share who have this given name."""
        relatives = self.families[name.family] - self.blocks[name.block] + 0.5
        if name.family in COMMON_FAMILIES:
            relatives = max(relatives, COMMON_FAMILY_SIZE)
        if not name.given:
            return 0.01 if name.is_full else relatives
        if name.is_full:
            share = self.first_names[name.given[0]] / (self.fully_named + 300) + 1e-5
        else:
            share = (self.initials[name.given[0]] + 10) / (self.named + 10 * INITIALS)
        return relatives * share * MIDDLE_NAME_SHARE ** min(len(name.given) - 1, 2)
