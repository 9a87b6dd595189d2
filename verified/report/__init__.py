"""Results for people to read: an HTML page, a notebook cell, or a table for a paper."""

import json
from functools import cache
from typing import TYPE_CHECKING

from verified.analysis.results import Analysis, Claims, Result, Teaching
from verified.classes import ConceptClass
from verified.classes.names import counted, some
from verified.classes.writing import output_form, table_text
from verified.files import StrPath, write_atomic
from verified.report import sections
from verified.report.matrix import marked_matrix

if TYPE_CHECKING:
    from jinja2 import Environment

__all__ = ["notebook_html", "write_report", "write_result"]


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"counted": counted, "some": some, "thousands": "{:,}".format}
    return environment


def write_report(analysis: Analysis, path: StrPath, *, title: str | None = None) -> None:
    """Write one self-contained HTML page. It is fullest with td, td_min, td_avg, rtd and vc."""
    cls = analysis.concept_class
    parts: dict[str, object] = {}
    if isinstance(cls, ConceptClass):
        parts = {
            "matrix": marked_matrix(cls, analysis.witnesses),
            "sizes": sections.sizes(analysis.witnesses.get("td_avg", [])),
            "plan": sections.plan(cls, analysis.witnesses.get("rtd", [])),
            "shattered": sections.shattered(cls, analysis.witnesses.get("vc")),
            "bounds": sections.theorem_bounds(cls, analysis.measures),
        }
    template = _templates().get_template("report.html")
    page = template.render(
        title=title,
        shape=sections.shape(cls),
        measures=sections.measures(cls, analysis.measures, analysis.witnesses),
        exact={name for name, measure in analysis.measures.items() if measure.exact},
        finite=bool(parts),
        **parts,
    )
    write_atomic(path, page)


def write_result(analysis: Analysis, path: StrPath) -> None:
    """Write the measures as CSV, TSV, JSON or a LaTeX tabular, by the ending of `path`."""
    form = output_form(path)
    if form == "json":
        write_atomic(path, json.dumps(analysis.to_json()) + "\n")
        return
    rows = [
        [name, str(measure.lower), str(measure.upper), "yes" if measure.certified else "no"]
        for name, measure in analysis.measures.items()
    ]
    write_atomic(path, table_text([["measure", "lower", "upper", "certified"], *rows], form))


def notebook_html(result: Result) -> str:
    """What a notebook shows for the result of `analyze`, `teach` or `claim`."""
    cls = result.concept_class
    rows = []
    if isinstance(result, Analysis | Claims):
        witnesses = result.witnesses if isinstance(result, Analysis) else {}
        rows = sections.measures(cls, result.measures, witnesses)
    template = _templates().get_template("notebook.html")
    return template.render(
        shape=sections.shape(cls),
        measures=rows,
        claims=result.claims if isinstance(result, Claims) else [],
        teaching=result if isinstance(result, Teaching) else None,
    )
