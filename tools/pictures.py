"""Makes the pictures in docs/images from the samples. Needs Chromium on the PATH.

uv run python tools/pictures.py
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

FOLDER = Path(__file__).parents[1] / "docs" / "images"
WIDTH, PHONE_WIDTH, HEIGHT = 1200, 390, 1600
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]


def save(page: Page, name: str, last: str) -> None:
    """The page, down to the end of its ``last`` element."""
    expect(page.locator(last)).to_be_visible()
    expect(page.locator('[data-test-script-state="notRunning"]')).to_be_attached()
    expect(page.locator('[data-stale="true"], [data-testid="stSkeleton"]')).to_have_count(0)
    expect(page.locator('[data-testid="stPlotlyChart"]:not(:has(.xtick))')).to_have_count(0)
    page.mouse.move(0, 0)
    bottom = page.locator(last).evaluate("element => element.getBoundingClientRect().bottom") + 14
    page.screenshot(path=FOLDER / f"{name}.png", clip={"x": 0, "y": 0, "width": WIDTH, "height": bottom})


def new_night(page: Page, address: str) -> None:
    page.goto(f"{address}/night")
    page.get_by_role("combobox", name="Players").fill("Ana, Bo, Cy")
    page.get_by_role("option", name="Ana, Bo, Cy").click()
    page.keyboard.press("Escape")
    page.get_by_label("Everyone buys in for").fill("40")
    page.keyboard.press("Enter")
    expect(page.locator(".gap")).to_contain_text("$120")
    page.get_by_label("Rebuys").nth(1).fill("20+20")
    for place, amount in enumerate(("95", "0", "56")):
        page.get_by_label("Cash-out", exact=True).nth(place).fill(amount)
    expect(page.locator(".gap")).to_contain_text("Off by $9")
    page.set_viewport_size({"width": PHONE_WIDTH, "height": HEIGHT})
    page.locator(".st-key-card-Money").screenshot(path=FOLDER / "new-night.png")
    page.set_viewport_size({"width": WIDTH, "height": HEIGHT})


def take_pictures(page: Page, address: str) -> None:
    page.goto(f"{address}/")
    save(page, "overview", ".st-key-card-League-table")

    page.goto(f"{address}/rake")
    save(page, "rake", ".st-key-card-Share-of-money-bet--by-session")

    new_night(page, address)

    page.emulate_media(color_scheme="dark")
    page.goto(f"{address}/hands?finding=wrong-winner&game=holdem&order=biggest")
    page.locator(".rows a").first.click()
    save(page, "replayer", ".replayer")


def main() -> None:
    expect.set_options(timeout=120_000)
    command = [sys.executable, "-m", "floorcall", "demo", "--no-browser"]
    with (
        subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as demo,
        sync_playwright() as playwright,
    ):
        try:
            address = next(
                found[0] for line in demo.stderr or () if (found := re.search(r"http://\S+", line))
            )
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
            page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=1.5)
            page.set_default_timeout(120_000)
            take_pictures(page, address)
        finally:
            demo.terminate()


if __name__ == "__main__":
    main()
