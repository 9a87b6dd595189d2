"""Points with exact coordinates, read from a file or from rows."""

from verified.boxes.points.coordinates import Points
from verified.boxes.points.reading import read_points

__all__ = ["Points", "read_points"]
