"""Minimum teaching sets, and the measures that are made of them.

sizes, recursive   the solvers: which concepts to ask about, and with what budget
search             threads, memory, and the trees of the certificate
kernel             one concept after another
tree, pool, index  branch and bound, on the few rivals that matter
deep               a linear-programming bound, for large teaching sets
"""

from verified.engine.teaching.answers import Answers, TeachingSet
from verified.engine.teaching.recursive import rtd
from verified.engine.teaching.sizes import extreme, td, td_avg, td_min, teaching_size

__all__ = ["Answers", "TeachingSet", "extreme", "rtd", "td", "td_avg", "td_min", "teaching_size"]
