"""The languages that can be read. To add one, list it here."""

from functools import cache

from keywords.text.chinese import CHINESE
from keywords.text.english import ENGLISH
from keywords.text.german import GERMAN
from keywords.text.language import Language
from keywords.text.persian import PERSIAN
from keywords.text.scripts import main_script
from keywords.text.stemmed_languages import STEMMED_LANGUAGES
from keywords.text.unspaced import UNSPACED_LANGUAGES

# The first in each script is taken when a text gives no sign of another.
LANGUAGES = (ENGLISH, CHINESE, PERSIAN, GERMAN, *STEMMED_LANGUAGES, *UNSPACED_LANGUAGES)
SCRIPTS = tuple(dict.fromkeys(language.script for language in LANGUAGES))
ANY_OTHER = Language()


@cache
def written_in(script: str) -> tuple[Language, ...]:
    return tuple(language for language in LANGUAGES if language.script == script) or (ANY_OTHER,)


def language_of_phrase(phrase: str) -> Language:
    """Stems show their script, but no more: this is that script's first language."""
    return ENGLISH if phrase.isascii() else written_in(main_script(phrase, SCRIPTS))[0]
