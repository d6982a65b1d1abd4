"""Mistakes that a user can put right."""


class UserError(Exception):
    """Its message names the cause and says what to do. It is shown without a traceback."""


class NotFoundError(UserError):
    """A hotel, city or source that the database does not hold."""


class NoDataError(UserError):
    """The database is missing or holds no reviews yet."""
