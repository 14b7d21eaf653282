"""Turns the bytes of a user's file into text."""


def decode(data: bytes) -> str:
    """Text as editors save it: UTF-8 or UTF-16 with a mark, else Latin-1, with any line ends."""
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("latin-1")
    return text.replace("\r\n", "\n").replace("\r", "\n")
