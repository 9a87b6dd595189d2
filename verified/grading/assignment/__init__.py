"""The assignment file: `spec` checks it and `solving` finds each optimum.

Neither is imported here: they load pydantic and the engine, which a stored key does not need.
"""
