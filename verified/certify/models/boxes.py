"""Claims about the non-empty boxes of Z^d."""

from typing import Annotated, Literal

from pydantic import Field

from verified.certify.models.base import Model

Side = Annotated[list[int], Field(min_length=2, max_length=2)]
Box = Annotated[list[Side], Field(description="One [low, high] for each axis, ends included.")]


class BoxTeaching(Model):
    """The points, labelled by the box, fit no other box."""

    kind: Literal["box-teaching"]
    box: Box
    points: list[list[int]] = Field(description="The teaching set, without its labels.")


class BoxPacking(Model):
    """No point tells two of the rivals from the box, so a teaching set has a point for each."""

    kind: Literal["box-packing"]
    box: Box
    rivals: list[Box] = Field(description="Boxes that each differ from the box on one axis.")


class BoxShattering(Model):
    """Boxes shatter the points, and never more than two points for each axis."""

    kind: Literal["box-shattering"]
    points: list[list[int]] = Field(description="Each is alone on a face of their bounding box.")


CLAIMS = (BoxTeaching, BoxPacking, BoxShattering)
