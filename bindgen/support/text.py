"""Turns the bytes of a file into text, with Unix line ends."""

import codecs

# UnicodeDammit takes a file with no character in it for a damaged one.
_EMPTY_FILES = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def decode(data: bytes) -> str:
    """A user's text, as editors save it: with a byte order mark, else in UTF-8, else in Latin-1."""
    if data in _EMPTY_FILES:
        return ""
    from bs4 import UnicodeDammit  # Not at the top: it is slow to load, and many runs read no such text.

    # Latin-1 fits any bytes, so it never comes to guessing, and the result is the same on every machine.
    text = UnicodeDammit(data, user_encodings=["utf-8", "latin-1"]).unicode_markup or ""
    return _with_unix_line_ends(text)


def decode_own(data: bytes) -> str:
    """One of bindgen's own files. They are in UTF-8, but git may have changed their line ends."""
    return _with_unix_line_ends(data.decode())


def _with_unix_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
