"""Where one page of a long list stands among the others."""

import math
from dataclasses import dataclass

from flask import redirect
from werkzeug import Response

from webui.parameters import PageParameters
from webui.query_strings import Query, address, load

_PAGE = PageParameters(only=("page",))


@dataclass(frozen=True)
class Paging:
    number: int
    size: int

    @classmethod
    def asked_in(cls, query: Query, size: int) -> "Paging":
        return cls(load(_PAGE, query)["page"], size)

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size

    def pages(self, total: int) -> int:
        return max(math.ceil(total / self.size), 1)

    def redirect_past_the_end(self, total: int) -> Response | None:
        last = self.pages(total)
        return redirect(address(page=last if last > 1 else None)) if self.number > last else None
