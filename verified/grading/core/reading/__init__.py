"""From what a student typed to a set, a number or a plan.

`spelling` takes off the markup, and the grammars read what is left. They are shown the domain and
never the target, so they cannot pick the reading that happens to be right.
"""
