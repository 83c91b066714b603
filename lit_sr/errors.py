"""The one error that users can fix themselves."""


class InputError(ValueError):
    """Bad data or settings. The message names the cause, the place and the way out."""
