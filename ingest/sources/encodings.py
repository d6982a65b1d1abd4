"""Which encoding a text file is in."""

import codecs

import chardet

DAMAGED = "\ufffd"
EXCERPT_BYTES = 100_000
_GUESSED = [
    *("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "gb18030", "big5", "cp932", "cp949"),
]


def telling_part(block: bytes) -> bytes:
    """The lines that are more than ASCII. Among many English ones, Polish would pass for Windows-1252."""
    if b"\0" in block:
        return block
    return b"" if block.isascii() else b"".join(line for line in block.splitlines(True) if not line.isascii())


def encoding_of(excerpt: bytes) -> str | None:
    """None for what is no text. To chardet, one damaged byte would rule out UTF-8."""
    as_utf8 = excerpt.decode(errors="replace")
    damaged = as_utf8.count(DAMAGED)
    intact = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - damaged
    if intact >= damaged and as_utf8.count("\0") <= len(as_utf8) // 10:
        return "utf-8"
    found = chardet.detect(excerpt, include_encodings=_GUESSED)["encoding"]
    return found and codecs.lookup(found).name
