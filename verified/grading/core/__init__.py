"""Reading and marking answers against a key.

This folder is copied into the Gradescope zip, so it runs on bare Python 3.10: it imports the
standard library and `verified.checker`, and nothing else. It never solves anything.
"""
