"""Mistakes that a user can put right."""


class UserError(Exception):
    """Its message names the cause and says what to do. It is shown without a traceback."""


class NotFoundError(UserError):
    """A hotel, city or source that the database does not hold."""


class UnknownSubjectError(UserError):
    """An aspect, need or thing. Its message lists the ids that there are, which a page leaves out."""

    def __init__(self, message: str, name: str) -> None:
        super().__init__(message)
        self.name = name[:50]


class NoDataError(UserError):
    """The database is missing or holds no reviews yet."""
