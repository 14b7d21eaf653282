"""The hashes that manifests record."""

import codecs
import hashlib


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def text_hash(data: bytes) -> str:
    """A hash that a byte order mark or CRLF line ends do not change."""
    without_mark = data.removeprefix(codecs.BOM_UTF8)
    return sha256(without_mark.replace(b"\r\n", b"\n"))
