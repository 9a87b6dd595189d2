"""The trusted part: checks a certificate, and says which bounds it proves.

It uses the standard library alone and shares no code with the search that wrote the certificate.
It rebuilds everything from the class, in integers. A copy of this folder runs by itself:

    python -S -m checker CERTIFICATE

To read it, start at `certificate.py`. Each other module holds the rules for one topic.
"""

from .bounds import MEASURES, Range
from .certificate import FORMAT, Checker, check, read
from .report import Report

__all__ = ["FORMAT", "MEASURES", "Checker", "Range", "Report", "check", "read"]
