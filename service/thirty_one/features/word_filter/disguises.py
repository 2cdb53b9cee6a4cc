"""The ways in which a text can be read, once the usual disguises are taken off."""

from itertools import product

import regex

from thirty_one.engine.names import search_key

# Cyrillic and Greek letters, and small capitals, that pass for Latin ones.
_LOOK_ALIKES = str.maketrans(
    "авсенікморѕтухαεικνορτυχᴀʙᴄᴅᴇꜰɢʜɪᴋʟᴍɴᴏᴘʀꜱᴛᴜᴡᴢ",
    "abcehikmopstyxaeikvoptuxabcdefghiklmnoprstuwz",
)
_SIGN = r"[01345789@$!|+€*]"
_SIGNS_AS_LETTERS = [
    str.maketrans("0345789@$+€1!|*", f"oeastbgaste{stroke * 3}{vowel}")
    for stroke, vowel in product("il", "aeiou")
]
# Signs at a word's end are as often a number or punctuation, so it is read both with them and without.
_SIGNS_IN_WORDS = (
    regex.compile(rf"{_SIGN}++(?=\p{{L}})"),
    regex.compile(rf"(?<=\p{{L}}){_SIGN}++(?=\p{{L}})"),
    regex.compile(rf"{_SIGN}++(?=\p{{L}})|(?<=\p{{L}}){_SIGN}++|(?<!\w){_SIGN}(?!\w)"),
)
_WORD = regex.compile(r"[\p{L}\p{M}]+|\p{N}+|\p{So}")
_CAPITAL_INSIDE = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})")
_SPELLED_OUT = regex.compile(r"(?<=\b\p{L}) (?=\p{L}\b)")
_STRETCHED = regex.compile(r"(\p{L})\1{2,}")  # real names double letters, but do not triple them


def words_of(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(_plain(text)))


def readings(text: str) -> set[tuple[str, ...]]:
    """Each is a list of words."""
    texts = set(map(_plain, {text, _CAPITAL_INSIDE.sub(" ", text)}))
    if regex.search(_SIGN, text):
        texts |= {_signs_read(*each) for each in product(texts, _SIGNS_IN_WORDS, _SIGNS_AS_LETTERS)}
    texts = {" ".join(_WORD.findall(each)) for each in texts}
    texts |= {_SPELLED_OUT.sub("", each) for each in texts}
    texts |= {_STRETCHED.sub(kept, each) for each in texts for kept in (r"\1", r"\1\1", _vowels_once)}
    return {tuple(each.split()) for each in texts}


def _vowels_once(stretch: regex.Match[str]) -> str:
    return stretch[1] * (1 if stretch[1] in "aeiou" else 2)


def _plain(text: str) -> str:
    return search_key(text).translate(_LOOK_ALIKES)


def _signs_read(text: str, signs: regex.Pattern[str], letters: dict[int, int]) -> str:
    return signs.sub(lambda found: found[0].translate(letters), text)
