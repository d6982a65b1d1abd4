"""What the operator says of the site's own address, and of the other hosts that it may deal with."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from recommender.domain.errors import UserError

ANY_ORIGIN = "*"

_HOST = r"[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::\d{1,5})?"
_ORIGIN = re.compile(rf"https?://{_HOST}")
_PHOTO_HOST = re.compile(rf"(?:https?://)?(?:\*\.(?=.+\.))?{_HOST}")
_USUAL_PORT = re.compile(r"(?<=^https://)([^:]+):443$|(?<=^http://)([^:]+):80$")


@dataclass(frozen=True)
class Hosting:
    public_url: str | None = None
    photo_hosts: tuple[str, ...] = ()  # as a Content-Security-Policy writes them
    api_origins: tuple[str, ...] = ()

    @classmethod
    def parse(cls, public_url: str = "", photo_hosts: Iterable[str] = (), api_origins: Iterable[str] = ()) -> "Hosting":
        site = "an address with no path, such as https://hotels.example.org"
        host = "a host, such as photos.example.org or *.example.org"
        return cls(
            public_url=_checked(public_url, _ORIGIN, "--public-url", site) if public_url else None,
            photo_hosts=tuple(_checked(name, _PHOTO_HOST, "--photo-host", host) for name in _each(photo_hosts)),
            api_origins=tuple(
                origin if origin == ANY_ORIGIN else _checked(origin, _ORIGIN, "--api-origin", f"* or {site}")
                for origin in _each(api_origins)
            ),
        )

    def shown_photo(self, url: str | None) -> str | None:
        """The address itself if its host is allowed, else None."""
        return url if url and any(_is_on(url, host) for host in self.photo_hosts) else None


PRIVATE = Hosting()  # the default, which deals with no other host


def _each(values: Iterable[str]) -> list[str]:
    return [part for value in values for part in value.replace(",", " ").split()]


def _checked(value: str, form: re.Pattern[str], option: str, wanted: str) -> str:
    """In the form that browsers send: in lower case, with no slash or usual port at the end."""
    plain = _USUAL_PORT.sub(r"\1\2", value.strip().lower().removesuffix("/"))
    if not form.fullmatch(plain):
        raise UserError(f"{option} must be {wanted}, not {value!r}.")
    return plain


def _is_on(url: str, host: str) -> bool:
    """By the address's first characters, since browsers and URL parsers disagree on backslashes and user names."""
    scheme = "" if "://" in host else "https?://"
    pattern = scheme + re.escape(host).replace(r"\*", "[a-z0-9.-]+") + "/"
    return re.match(pattern, url, re.IGNORECASE | re.ASCII) is not None
