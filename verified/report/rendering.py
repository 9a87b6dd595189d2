"""Filling in the templates. Everything is escaped unless a template says otherwise."""

from functools import cache
from typing import TYPE_CHECKING

from verified.classes.names import counted, some

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, **values: object) -> str:
    return _templates().get_template(template).render(**values)


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("verified.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"counted": counted, "some": some, "thousands": "{:,}".format}
    return environment
