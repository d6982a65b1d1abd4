"""Writing a file whole, or not at all."""

import os
import secrets
import shutil
from pathlib import Path

from recommender.domain.errors import UserError


def write_file(path: Path, content: bytes) -> None:
    """A failure leaves the file that was there as it was."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device, such as /dev/stdout, cannot be replaced
            path.write_bytes(content)
        else:
            _replace(path.resolve(), content)
    except OSError as error:
        raise UserError(f"Could not write {path}: {error.strerror}.") from error


def _replace(target: Path, content: bytes) -> None:
    draft = target.with_name(f".staymatch-{secrets.token_hex(6)}")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
