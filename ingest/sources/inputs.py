"""From the paths that the user gave to streams of bytes: folders, gzip and zip."""

import gzip
import hashlib
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any

from isal import igzip, isal_zlib

from ingest.sources import limits
from ingest.sources.encodings import DAMAGED, EXCERPT_BYTES, encoding_of, telling_part
from recommender.domain.errors import UserError

_REVIEW_FILE = re.compile(r"(?!\.|~\$|readme|licen[cs]e).*\.(csv|tsv|xlsx|json|jsonl|ndjson|parquet|zip)(\.gz)?", re.I)
_BLOCK = 1 << 16
_DAMAGE: tuple[Any, ...] = EOFError, zlib.error, isal_zlib.error, gzip.BadGzipFile, zipfile.BadZipFile


@dataclass(frozen=True)
class Scan:
    digest: str
    size: int
    longest_line: int
    excerpt: bytes  # from which to tell its encoding; empty for plain ASCII


@dataclass(frozen=True)
class Input:
    name: str
    opener: Callable[[], Any]
    max_bytes: int

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as stream:
                yield stream
        except _DAMAGE as error:
            raise UserError(f"{self.name} is cut short or damaged ({error}). Download or export it again.") from error
        except NotImplementedError as error:
            raise UserError(f"{self.name} is packed in a way that cannot be read ({error}). Unpack it.") from error
        except OSError as error:
            raise UserError(f"Could not read {self.name}: {error.strerror or error}.") from error

    @contextmanager
    def open_text(self, encoding: str) -> Iterator[IO[str]]:
        with self.open() as stream:
            yield io.TextIOWrapper(stream, "utf-8-sig" if encoding == "utf-8" else encoding, "replace", newline="")

    def head(self, size: int = 8) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def scan(self) -> Scan:
        """One quick pass over the bytes, so that a damaged or oversized file is refused before it is parsed."""
        digest, size, line, longest = hashlib.sha256(), 0, 0, 0
        excerpt = bytearray()  # the first accent may come a long way in
        with self.open() as stream:
            while block := stream.read(_BLOCK):
                digest.update(block)
                size += len(block)
                check_unpacked_size(self, size)
                line = 0 if b"\n" in block or b"\r" in block else line + len(block)
                longest = max(longest, line)
                if len(excerpt) < EXCERPT_BYTES:
                    excerpt += telling_part(block)
        return Scan(digest=digest.hexdigest(), size=size, longest_line=longest, excerpt=bytes(excerpt))

    def damaged_characters(self, encoding: str) -> int:
        with self.open_text(encoding) as text:
            return sum(block.count(DAMAGED) for block in iter(partial(text.read, _BLOCK), ""))


def check_unpacked_size(source: Input, size: int) -> None:
    if size > source.max_bytes:
        raise UserError(
            f"{source.name} unpacks to more than {source.max_bytes // limits.MB:,} MB, the limit for its packed size. "
            "If it really holds reviews, unpack it first."
        )


def find_inputs(paths: Iterable[Path]) -> list[Input]:
    inputs = []
    for path in paths:
        if path.is_dir():
            inside = [file for file in sorted(path.rglob("*")) if file.is_file() and _is_wanted(file.relative_to(path))]
            if not inside:
                raise UserError(f"The folder {path} holds no CSV, TSV, xlsx, JSON or Parquet files.")
            inputs += find_inputs(inside)
        elif path.is_file():
            size = path.stat().st_size
            inputs += _unpack(Input(path.name, partial(path.open, "rb"), limits.unpacked_bytes(size)))
        else:
            raise UserError(f"{path} is not a file or a folder. Check the path.")
    return inputs


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    for source in find_inputs([path]):
        with source.open_text(encoding or encoding_of(source.scan().excerpt) or "utf-8") as text:
            yield from text


def _is_wanted(path: PurePath) -> bool:
    hidden = any(folder.startswith((".", "__MACOSX")) for folder in path.parts[:-1])
    return not hidden and bool(_REVIEW_FILE.fullmatch(path.name))


def _unpack(packed: Input, depth: int = 0) -> list[Input]:
    head = packed.head()
    if head.startswith(b"\x1f\x8b") and depth < 2:
        return _unpack(Input(packed.name, partial(_gunzip, packed), packed.max_bytes), depth + 1)
    if not head.startswith(b"PK"):
        return [packed]
    with packed.open() as stream:
        members = zipfile.ZipFile(stream).infolist()
    check_unpacked_size(packed, sum(member.file_size for member in members))
    if any(member.filename == "[Content_Types].xml" for member in members):
        return [packed]  # a workbook
    if len(members) > limits.ARCHIVE_MEMBERS or depth:
        raise UserError(f"{packed.name} holds over {limits.ARCHIVE_MEMBERS:,} files or is packed twice. Unpack it.")
    if any(member.flag_bits & 1 for member in members):
        raise UserError(f"{packed.name} needs a password. Unpack it first.")
    names = sorted(member.filename for member in members if _is_wanted(PurePath(member.filename)))
    if not names:
        raise UserError(f"{packed.name} holds no CSV, TSV, xlsx, JSON or Parquet files.")
    inside = [Input(f"{packed.name}/{name}", partial(_unzip, packed, name), packed.max_bytes) for name in names]
    return [unpacked for member in inside for unpacked in _unpack(member, depth + 1)]


@contextmanager
def _gunzip(packed: Input) -> Iterator[gzip.GzipFile]:
    with packed.open() as stream:
        yield igzip.IGzipFile(fileobj=stream)  # type: ignore[no-untyped-call]  # four times as fast as gzip's


@contextmanager
def _unzip(packed: Input, name: str) -> Iterator[IO[bytes]]:
    with packed.open() as stream, zipfile.ZipFile(stream).open(name) as member:
        yield member
