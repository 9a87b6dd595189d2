"""Results for people to read: an HTML page, a notebook cell, or a table for a paper."""

import json

from verified.analysis.results import Analysis
from verified.classes import ConceptClass
from verified.classes.writing import output_form, table_text
from verified.files import StrPath, write_atomic
from verified.pages import render
from verified.report import sections
from verified.report.matrix import marked_matrix
from verified.report.notebook import notebook_html, proofs_html, search_html

__all__ = ["notebook_html", "proofs_html", "search_html", "write_report", "write_result"]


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
    page = render(
        "report",
        "report.html",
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
