"""Fills the HTML templates in templates/. Every value is escaped, so users' text stays text."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from floorcall.model.text import printable


@cache
def _environment() -> Environment:
    loader = PackageLoader("floorcall.reports")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)


def render(template: str, **values: object) -> str:
    return printable(_environment().get_template(template).render(**values))
