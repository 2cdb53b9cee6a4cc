"""A list of words that are not allowed, and finding them in a text."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import regex

from thirty_one.errors import FieldReason, invalid
from thirty_one.features.word_filter.disguises import readings, words_of
from thirty_one.infra.settings import Settings

REFUSED = "This has a word that is not allowed here. Choose another."

_MOST_PIECES = 3  # into which spaces may cut a word that is found anywhere


class WordList:
    """A line is a word or a phrase that must stand alone, a `*word*` that is found inside others too, or a
    `!word` that passes."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._anywhere, self._alone, passing = set[str](), set[str](), set[str]()
        for line in map(str.strip, lines):
            if line.startswith("#") or not (words := words_of(line)):
                continue
            if line.startswith("!"):
                passing.add(unicodedata.normalize("NFC", line[1:].strip()))
            elif line.startswith("*") and line.endswith("*"):
                self._anywhere |= {"".join(words), " ".join(words)}
            else:
                self._alone |= {f" {''.join(words)} ", f" {' '.join(words)} "}
        self._passing = regex.compile(r"(?i)\b\L<words>\b", words=passing)

    def is_in(self, text: str) -> bool:
        rest = self._passing.sub("", unicodedata.normalize("NFC", text))
        return any(self._is_among(words) for words in readings(rest))

    def _is_among(self, words: tuple[str, ...]) -> bool:
        spaced = f" {' '.join(words)} "
        joined = ("".join(words[at : at + n]) for at in range(len(words)) for n in range(2, _MOST_PIECES + 1))
        return any(
            each in spaced for each in (*self._alone, *self._anywhere)
        ) or not self._anywhere.isdisjoint(joined)


def is_allowed(settings: Settings, text: str) -> bool:
    return not _word_list(settings.blocked_words).is_in(text)


def check_allowed(settings: Settings, field: str, text: str) -> None:
    if not is_allowed(settings, text):
        raise invalid(field, FieldReason.NOT_ALLOWED_WORD, REFUSED)


@cache
def _word_list(lines: tuple[str, ...] | None) -> WordList:
    built_in = files(__package__) / "words.txt"
    return WordList(built_in.read_text("utf-8").splitlines() if lines is None else lines)
