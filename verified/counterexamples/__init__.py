"""Counterexample search: the smallest class that breaks a statement, or what was ruled out."""

from verified.counterexamples.result import Search
from verified.counterexamples.searching import search

__all__ = ["Search", "search"]
