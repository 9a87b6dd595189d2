"""What a notebook shows for each kind of result."""

from functools import partial
from typing import TYPE_CHECKING

from verified.analysis.results import Analysis, Claims, Result, Teaching
from verified.boxes.pictures import draw_teaching_set, picture_html
from verified.classes.display import class_html
from verified.pages import render
from verified.report import sections

if TYPE_CHECKING:
    from verified.counterexamples.result import Search
    from verified.proofs.results import Proofs


def notebook_html(result: Result) -> str:
    """For `analyze`, `teach` and `claim`."""
    cls = result.concept_class
    rows, picture = [], ""
    if isinstance(result, Analysis | Claims):
        witnesses = result.witnesses if isinstance(result, Analysis) else {}
        rows = sections.measures(cls, result.measures, witnesses)
    elif isinstance(result, Teaching):
        picture = picture_html(partial(draw_teaching_set, result.concept, result.examples))
    return _cell(
        "measures",
        shape=sections.shape(cls),
        measures=rows,
        claims=result.claims if isinstance(result, Claims) else [],
        teaching=result if isinstance(result, Teaching) else None,
        picture=picture,
    )


def proofs_html(result: "Proofs") -> str:
    return _cell("proofs", result=result)


def search_html(result: "Search") -> str:
    cls = result.concept_class
    rows = sections.measures(cls, result.measures, {}) if cls else []
    return _cell("search", result=result, measures=rows, matrix=class_html(cls) if cls else "")


def _cell(view: str, **values: object) -> str:
    return render("report", "notebook/cell.html", view=f"notebook/{view}.html", **values)
