"""A model from Hugging Face's hub. It arrives on first use and is then read from the cache, offline.

huggingface_hub is imported late, because most commands need no model.
"""

import os
from dataclasses import dataclass
from pathlib import Path

from recommender.domain.errors import UserError


@dataclass(frozen=True)
class HubModel:
    name: str
    revision: str  # a full commit hash, so that a change on the hub changes no score
    files: tuple[str, ...]  # exact names, not patterns
    folder_variable: str  # the environment variable in which an operator can name a folder of their own

    def is_cached(self) -> bool:
        """Whether `folder` has every file at hand. It never uses the network."""
        if own := self._own_folder():
            return not self._missing_from(own)
        return not self._missing_from_cache()

    def folder(self) -> Path:
        """The operator's folder, else the cache's, after downloading whatever is missing or cut short there."""
        if own := self._own_folder():
            self._check(own)
            return own
        if missing := self._missing_from_cache():
            self._download(missing)
        return self._cache_folder()

    def _own_folder(self) -> Path | None:
        given = os.environ.get(self.folder_variable)
        return Path(given).expanduser() if given else None

    def _missing_from(self, folder: Path) -> list[str]:
        return [file for file in self.files if not (folder / file).is_file()]

    def _check(self, own: Path) -> None:
        if missing := self._missing_from(own):
            fault = f"lacks {', '.join(missing)}" if own.is_dir() else "is not a folder"
            raise UserError(
                f"{self.folder_variable} names {own}, which {fault}. "
                f"Give a folder that holds {self.name}, or unset it to have the model downloaded."
            )

    def _missing_from_cache(self) -> list[str]:
        return [file for file in self.files if not self._is_whole_in_cache(file)]

    def _is_whole_in_cache(self, file: str) -> bool:
        from huggingface_hub import get_cached_repo_tree, try_to_load_from_cache
        from huggingface_hub.errors import CachedRepoTreeNotFoundError

        path = try_to_load_from_cache(self.name, file, revision=self.revision)
        if not isinstance(path, str):
            return False
        try:
            listing = get_cached_repo_tree(self.name, revision=self.revision)
        except CachedRepoTreeNotFoundError:  # another program filled the cache, file by file
            return True
        return all(entry.size == Path(path).stat().st_size for entry in listing if entry.path == file)

    def _cache_folder(self) -> Path:
        from huggingface_hub import snapshot_download

        files = list(self.files)
        return Path(snapshot_download(self.name, revision=self.revision, allow_patterns=files, local_files_only=True))

    def _download(self, files: list[str]) -> None:
        from huggingface_hub import snapshot_download

        try:
            snapshot_download(self.name, revision=self.revision, allow_patterns=files, force_download=True)
        except Exception as error:  # the hub, the HTTP client and the disk each have their own
            cause = str(error.__cause__ or error).strip().partition("\n")[0]
            raise UserError(
                f"Could not download {self.name} from huggingface.co ({cause}). Check the connection and the free "
                f"disk space, or set {self.folder_variable} to a folder that holds it."
            ) from error
