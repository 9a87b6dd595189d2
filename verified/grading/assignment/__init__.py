"""The assignment file: `spec` checks it and `solving` finds each optimum.

Neither is imported here: they load pydantic and the engine, which a stored key does not need.
"""


class Undecided(Exception):
    """A question was not solved within the time limit, so there is no key."""
