"""The one exception that users are meant to see."""


class InputError(ValueError):
    """Bad input. The message names the file, the place, the cause and the way out."""
