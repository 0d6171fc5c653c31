"""Words that English analysis passes over."""

STOP_WORDS = frozenset(
    """
    a about above according across after again against al all almost along already also although
    always am among amongst an and another any are around as at be because been before behind being
    below besides between beyond both but by can cannot could despite did do does doing done down
    due during e.g each eg either else enough especially et etc even ever every few for from
    further furthermore had has have having he hence her here herein hers him his how however i i.e
    ie if in including indeed instead into is it its itself just least less let many may me might
    more moreover most much must my namely neither nevertheless no none nor not now of off often on
    once one ones only onto or other others otherwise our ours out over own per perhaps quite
    rather respectively s same several shall she should since so some still such t than that the
    their theirs them themselves then there thereby therefore these they this those though through
    throughout thus to too toward towards two three under unless unlike until up upon us using
    versus very via vs was we well were what whatever when where whereas whereby whether which
    while who whom whose why will with within without would yet you your
    """.split()  # noqa: SIM905
)

# Words that praise or point, in any field. They are no part of the phrase that they stand before.
EMPTY_MODIFIERS = frozenset(
    """
    above additional aforementioned appropriate available best better certain comparable
    considerable corresponding current different entire excellent existing first following former
    given good important improved interesting key last latter main major necessary new next novel
    numerous overall particular possible preliminary present presented previous promising proposed
    recent related relevant resulting second significant similar so-called specific
    state-of-the-art substantial suitable superior third typical useful various whole
    """.split()  # noqa: SIM905
)

# Nouns with which papers speak of themselves. A phrase that ends in one names no subject.
BOILERPLATE_NOUNS = frozenset(
    """
    abstract advance advantage aim amount approach article aspect attention author basis case
    challenge chapter comparison conclusion contribution copyright detail discussion dissertation
    effectiveness example experiment fact finding focus gain goal idea implication importance
    improvement insight interest introduction investigation issue kind lack level margin need
    number objective order outperform overview paper part percent performance place possibility
    proceeding progress purpose range report research researcher result review right role show
    study submission success term thesis time today type use variety way work year
    """.split()  # noqa: SIM905
)
