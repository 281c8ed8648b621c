"""Fills the HTML templates. Every value is escaped, so users' text stays text."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from floorcall.model.money import money_text
from floorcall.model.text import printable
from floorcall.reports import colours, markup, narration, read_back, rulebook


def render(template: str, **values: object) -> str:
    return printable(_environment().get_template(template).render(**values))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("floorcall.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.globals.update(
        css_variables=colours.CSS_VARIABLES,
        markup=markup,
        money_text=money_text,
        narration=narration,
        read_back=read_back.read_back,
        verdict_text=read_back.verdict_text,
        rule_page=rulebook.page,
    )
    return environment
