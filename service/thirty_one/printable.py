"""Other people's text, on its way into a message."""


def printable(text: str) -> str:
    """With escapes in place of whatever could steer a terminal, or could not be encoded."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
