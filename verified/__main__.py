"""`python -m verified`."""

from verified.cli import main

main()
