"""Limits on input, each far above real use. docs/files.md lists them."""

MB = 1 << 20

TEXT_CHARACTERS = 50_000
NAME_CHARACTERS = 500
FACILITIES = 300
FACILITY_CHARACTERS = 200
ROW_BYTES = 2 * MB
COLUMNS = 2_000
JSON_DEPTH = 32
JSON_DOCUMENT_BYTES = 200 * MB  # a JSON document is parsed whole; JSON Lines is streamed
ARCHIVE_MEMBERS = 5_000


def unpacked_bytes(packed_bytes: int) -> int:
    """Reviews pack about 5 to 1."""
    return max(256 * MB, 100 * packed_bytes)
