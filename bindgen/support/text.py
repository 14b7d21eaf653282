"""Turns the bytes of a user's file into text."""

import logging

logging.getLogger("bs4.dammit").disabled = True  # It warns of lost characters for a text that is empty.


def decode(data: bytes) -> str:
    """Text as editors save it: with a byte order mark, else UTF-8, else Latin-1, and with any line ends."""
    from bs4 import UnicodeDammit  # Not at the top: it is slow to load, and many commands read no text.

    # Latin-1 fits any bytes, so it never comes to guessing, and the result is the same on every machine.
    text = UnicodeDammit(data, user_encodings=["utf-8", "latin-1"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")
