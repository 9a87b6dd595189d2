"""`fit`: learning an axis-aligned rectangle from labelled points, in any dimension, exactly."""

from verified.boxes.learner.fitting import fit
from verified.boxes.learner.result import Fit

__all__ = ["Fit", "fit"]
