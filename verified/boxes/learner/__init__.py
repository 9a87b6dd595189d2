"""`fit`: learning an axis-aligned rectangle from labelled points, in any dimension, exactly."""

from verified.boxes.learner.fitting import Fit, fit

__all__ = ["Fit", "fit"]
