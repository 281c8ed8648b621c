"""One palette, light and dark, for Streamlit's widgets and for the HTML drawn beside them."""

from functools import cache
from importlib.resources import files
from urllib.parse import quote

_PALETTE = {
    "paper": ("#f6f5f1", "#14181a"),
    "card": ("#ffffff", "#1e2427"),
    "field": ("#eeede7", "#293134"),
    "ink": ("#1c2321", "#e6e9e7"),
    "faint": ("#626b68", "#9aa5a1"),
    "rule": ("#e2e0d8", "#333c3f"),
    "accent": ("#12704a", "#2a9d6f"),
    "good": ("#12704a", "#5fce9b"),
    "bad": ("#b3261e", "#ff8a80"),
    "warn": ("#8a5a00", "#f2c063"),
}
_IN_STREAMLIT = {
    "backgroundColor": "paper",
    "secondaryBackgroundColor": "field",
    "codeBackgroundColor": "field",
    "textColor": "ink",
    "borderColor": "rule",
    "primaryColor": "accent",
    "linkColor": "good",
}

# A chart's colours cannot follow the theme, so these are legible on both.
GAIN, LOSS, CAUTION = "#2a9d6f", "#d9534a", "#d99a1e"


def streamlit_settings() -> dict[str, object]:
    colours = {
        f"theme.{mode}.{setting}": _PALETTE[name][place]
        for place, mode in enumerate(("light", "dark"))
        for setting, name in _IN_STREAMLIT.items()
    }
    return {**colours, "theme.baseRadius": "0.5rem", "theme.codeFontSize": "0.85rem"}


@cache
def style_sheet() -> str:
    colours = "".join(f"--{name}: light-dark({light}, {dark});" for name, (light, dark) in _PALETTE.items())
    parts = (files("floorcall.reports") / "templates" / "markup.css").read_text(encoding="utf-8")
    logo = f'--logo: url("data:image/svg+xml,{quote(asset("logo.svg"))}");'
    return f":root {{{colours}{logo}}}\n{parts}{asset('dashboard.css')}{asset('replayer.css')}"


@cache
def asset(name: str) -> str:
    return (files(__package__) / "static" / name).read_text(encoding="utf-8")
