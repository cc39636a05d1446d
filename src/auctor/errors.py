"""The errors that users are meant to read."""

from collections.abc import Collection


class InputError(ValueError):
    """A file or setting cannot be used. The message names it and the remedy."""


def require_choice(value: object, choices: Collection[str], what: str) -> None:
    """Refuse a value that is not among the choices, and list them."""
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"Unknown {what} {value!r}. Choose from: {', '.join(choices)}.")
