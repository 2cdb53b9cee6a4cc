"""The usual reasons why a body is not JSON, which the parser's own message would not name."""

import json
import re


def likely_mistake(raw: bytes, text: str, position: int) -> str:
    """A sentence that ends in a space, or nothing. `text` is what was decoded, and fails at `position`."""
    before, rest = text[:position].rstrip(), text[position:]
    if raw.startswith(b"\x1f\x8b"):
        return "It is compressed with gzip: send it uncompressed. "
    if raw.startswith(b"--") and b"form-data" in raw[:300]:
        return "It is a multipart form: with curl, use -d in place of -F. "
    if not rest and not _is_unicode(raw):
        return (
            "It may be Latin-1: send UTF-8, or declare it with "
            "`Content-Type: application/json; charset=windows-1252`. "
        )
    if rest.startswith(tuple("\u201c\u201d\u201e\u2018\u2019")):
        return "It has curly quotes, as a word processor makes: use straight double quotes. "
    if rest.startswith('\\"'):
        return "Its quotes arrived with backslashes before them: in single quotes, a shell needs none. "
    if (before.endswith(",") and rest.startswith(("}", "]"))) or re.match(r",\s*[}\]]", rest):
        return "It has a trailing comma: remove it. "
    if re.match(r"\s*'?\{\s*\\?\s?\w[^\"]*$", text):
        return "Its double quotes are missing: the shell may have removed them. Try a form: -d name=value. "
    if rest.startswith("'"):
        return "It has single quotes: JSON needs double quotes, and Windows' cmd passes single ones on. "
    return ""


def _is_unicode(raw: bytes) -> bool:
    try:
        raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        return False
    return True
