"""Fields for text that other people will read."""

from thirty_one.api.extensions import current_runtime
from thirty_one.api.extensions.fields import Name
from thirty_one.api.extensions.messages import refused
from thirty_one.api.extensions.schemas import describe
from thirty_one.errors import FieldReason
from thirty_one.features.word_filter.word_list import REFUSED, is_allowed


def check_words(text: str) -> str:
    if not is_allowed(current_runtime().settings, text):
        raise refused(FieldReason.NOT_ALLOWED_WORD, REFUSED)
    return text


def name_field(description: str = "What the others see.") -> Name:
    rule = "Any script, but no control character, and no word that the server's filter refuses."
    return Name(post_load=check_words, metadata=describe(f"{description} {rule}"))
