"""`verified fit`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from verified.cli._common import OUTPUT_FILE, Exit, guard_outputs, json_option, stoppable

if TYPE_CHECKING:
    from verified.boxes.learner.fitting import Fit, Labelled, Rectangle

SHOWN = 20


@click.command("fit")
@click.argument("points", type=click.Path())
@click.option("--predict", type=click.Path(), metavar="FILE", help="New points to label.")
@click.option("--plot", type=OUTPUT_FILE, help="Draw the points and rectangles (.png, .svg, .pdf).")
@click.option(
    "--decimal", type=click.Choice(["point", "comma"]), help="The decimal mark, if it is unclear."
)
@click.option("--ignore-column", "ignore_columns", multiple=True, metavar="NAME", help="Skip it.")
@click.option(
    "--max-rectangles",
    type=click.IntRange(min=1),
    metavar="N",
    help="List at most this many most general rectangles.  [default: 100000]",
)
@click.option(
    "--time-limit",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    help="Stop after this long, with the best found so far.  [default: 120]",
)
@json_option
def command(points: str, plot: str | None, as_json: bool, **options: Any) -> Exit:
    """Learn an axis-aligned rectangle from labelled points.

    POINTS is a table with a column for each axis and the label last. Shows the most specific and
    the most general consistent rectangles; if there are none, one of least error and why.

    \b
    Example:
      verified fit examples/family-cars.csv --predict examples/new-cars.csv
    """
    from verified.boxes import pictures
    from verified.boxes.learner import fit
    from verified.boxes.numbers import json_text

    if plot:
        pictures.check_picture(plot)
        for source in filter(None, (points, options["predict"])):
            guard_outputs(source, plot)
    with stoppable():
        result = fit(points, **{key: value for key, value in options.items() if value is not None})
    click.echo(json_text(result.to_json()) if as_json else "\n".join(_lines(result)))
    if plot:
        pictures.draw_fit(result, plot)
    return Exit.OK if result.decided else Exit.UNDECIDED


def _lines(result: "Fit") -> Iterator[str]:
    axes = [axis.name for axis in result.points.axes]
    best = _conditions(result.most_specific, axes, "<=")
    if result.consistent:
        yield f"Empirical error: 0 of {len(result.points)}"
        yield f"Most specific: {best}"
        count = len(result.most_general)
        yield f"Most general ({count}{'' if result.complete else ' found before a limit'}):"
        yield from (f"  {_conditions(box, axes, '<')}" for box in result.most_general[:SHOWN])
        if count > SHOWN:
            yield f"  and {count - SHOWN} more, which --json lists"
    else:
        negative, *positives = result.conflict
        yield "No rectangle is consistent. Any that holds"
        yield from (f"  {_point(example)}" for example in positives)
        yield f"also holds\n  {_point(negative)}"
        if result.decided:
            yield f"Least empirical error: {result.errors} of {len(result.points)}, by {best}"
        else:
            yield f"Least empirical error: undecided, from {result.errors_lower} to {result.errors}"
            yield f"Best found: {best}"
        tightest = _conditions(result.tightest, axes, "<=")
        yield f"Tightest around all positives: error {result.tightest_errors}, by {tightest}"
    if result.predictions:
        yield "Predictions:" if result.consistent else "Predictions of the best rectangle:"
        yield from (f"  {_point(prediction)}" for prediction in result.predictions)


def _conditions(rectangle: "Rectangle | None", axes: list[str], sign: str) -> str:
    from verified.boxes.numbers import number_text

    if rectangle is None:
        return "the empty rectangle"
    conditions = []
    for name, (low, high) in zip(axes, rectangle, strict=True):
        below = "" if low is None else f"{number_text(low)} {sign} "
        above = "" if high is None else f" {sign} {number_text(high)}"
        if below or above:
            conditions.append(below + name + above)
    return " and ".join(conditions) or "everything"


def _point(example: "Labelled") -> str:
    from verified.boxes.numbers import number_text

    return f"{example.name} ({', '.join(map(number_text, example.point))}): {example.label}"
