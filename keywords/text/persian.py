"""Persian: one form for each letter, one word however its parts are spaced, and light stems."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

import regex

from keywords.text import persian_words as known
from keywords.text.language import MAX_WORD, Language, Word, normal_form, runs
from keywords.text.scripts import PERSIAN_LETTERS
from keywords.text.types import BREAK

HALF_SPACES = ("\u200c", "\u00ad", "\u200f", "¬")  # the last three are word processors' stand-ins
LETTERS = str.maketrans(
    PERSIAN_LETTERS | dict(zip("ىئےةۀہأإٱآؤ", "یییهههااااو", strict=True)) | {"ـ": "", "ء": ""}
)
MARKS = regex.compile(r"\p{M}")
PIECE = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200d]*|[^\s\p{Cf}‐‑¬-]")
PERSIAN_LETTER = regex.compile(r"\p{Arabic}")
# The plural in ان is taken only from people: "ایران" and "سازمان" end in it too.
PLURAL = regex.compile(
    r"(?<=..)ها(?:ی|یی|یش|یشان|ست)?$|(?<=جو)یان$|(?<=ند)گان$"
    r"|(?<=..گر|.دار|کاربر|.مند|آموز|.شناس|محقق|متخصص|استاد|مدیر|معلم|کودک|بیمار|ناشر|جوان)ان$"
)
ENDING = regex.compile(r"(?<=...)(?:ه|های|ی|یی)$")
PLURAL_OF = "های"  # a word that ends so needs the next, and cannot end a phrase
MAX_PHRASE_WORDS = 4


@lru_cache(maxsize=100_000)
def plain(word: str) -> str:
    """
    >>> plain("كتابِ") == plain("کتاب"), plain("ویروس۱۹")[-2:]
    (True, '19')
    """
    letters = MARKS.sub("", normal_form(word)).translate(LETTERS)
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in letters)


@lru_cache(maxsize=100_000)
def light_stem(word: str) -> str:
    """Without its plural, and then without a last ی or ه."""
    return ENDING.sub("", PLURAL.sub("", word, count=1), count=1)


def stems_of(words: frozenset[str]) -> frozenset[str]:
    return frozenset(light_stem(plain(word)) for word in words)


STOP_WORDS = frozenset(map(plain, known.FUNCTION_WORDS | known.VERBS))
COMPOUNDING_VERBS = frozenset(map(plain, known.COMPOUNDING_VERBS))
INFLECTIONS = frozenset(map(plain, known.INFLECTIONS))
SUFFIXES = frozenset(map(plain, known.SUFFIXES))
OUTSIDE_PHRASES = frozenset(map(plain, known.OUTSIDE_PHRASES))
COMPOUNDS = stems_of(known.COMPOUNDS)
BOILERPLATE_HEADS = stems_of(known.BOILERPLATE_HEADS)
GENERAL_WORDS = BOILERPLATE_HEADS | stems_of(known.GENERAL_WORDS)


class Persian(Language):
    script = "Arabic"
    letters = "پچژگکی"
    markers = known.FUNCTION_WORDS | known.VERBS

    def words(self, text: str) -> list[Word]:
        pieces: list[tuple[int, int, str]] = []  # start, end and plain letters
        for piece in PIECE.finditer(text):
            start = piece.start()
            letters = plain(piece[0])
            if pieces:
                last_start, last_end, last_letters = pieces[-1]
                if are_one_word(last_letters, text[last_end:start], letters):
                    pieces.pop()
                    start = last_start
                    letters = last_letters + letters
            pieces.append((start, piece.end(), letters))
        return [Word(start, end, self.term(letters)) for start, end, letters in pieces]

    def term(self, token: str) -> str:
        return "" if token in STOP_WORDS else super().term(token)

    def stem(self, word: str) -> str:
        return light_stem(word)

    def chunks(self, text: str, words: Sequence[Word]) -> Iterator[Sequence[Word]]:
        """Runs between stop words and verbs. The head comes first, so that end is trimmed."""
        written = [plain(text[word.start : word.end]) for word in words]
        following = [*written[1:], ""]
        marked = []
        for word, own, after in zip(words, written, following, strict=False):
            if own in OUTSIDE_PHRASES or after in COMPOUNDING_VERBS:
                word = word._replace(stem=BREAK)
            marked.append(word)
        for run in runs(marked):
            if plain(text[run[-1].start : run[-1].end]).endswith(PLURAL_OF):
                run = run[:-1]
            if len(run) > 2 and run[0].stem in BOILERPLATE_HEADS:
                run = run[1:]
            if 0 < len(run) <= MAX_PHRASE_WORDS:
                yield run

    def is_boilerplate(self, phrase: str) -> bool:
        stems = phrase.split()
        return stems[0] in BOILERPLATE_HEADS or GENERAL_WORDS.issuperset(stems)


PERSIAN = Persian()


def are_one_word(before: str, gap: str, after: str) -> bool:
    if len(before) > MAX_WORD:
        return False
    if not (PERSIAN_LETTER.match(before) and before.isalpha() and after.isalpha()):
        return False
    if before in known.PREFIXES or after in INFLECTIONS:
        return True
    if gap in HALF_SPACES and before in known.HALF_SPACED_PREFIXES:
        return True
    if light_stem(before + after) in COMPOUNDS:
        return True
    return before not in STOP_WORDS and is_suffix(after)


@lru_cache(maxsize=100_000)
def is_suffix(piece: str) -> bool:
    return piece in SUFFIXES or PLURAL.sub("", piece) in SUFFIXES
