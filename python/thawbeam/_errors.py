"""What a bad or odd map file raises."""

import inspect
import warnings


class InputError(ValueError):
    """A text or file is not a map. `line` and `column` count from 1, and may be None."""

    __module__ = "thawbeam"

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


class InputWarning(UserWarning):
    """Something was odd in a text, file or argument that was used all the same."""

    __module__ = "thawbeam"


def warn(message: str) -> None:
    """Gives an InputWarning that points at the line which called into the package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, InputWarning, stacklevel=level)
