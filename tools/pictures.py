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
WIDTH = 1200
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


def take_pictures(page: Page, address: str) -> None:
    page.goto(f"{address}/")
    save(page, "overview", ".st-key-card-League-table")

    page.goto(f"{address}/rake")
    save(page, "rake", ".st-key-card-Share-of-money-bet--by-session")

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
            page = browser.new_page(viewport={"width": WIDTH, "height": 1600}, device_scale_factor=1.5)
            page.set_default_timeout(120_000)
            take_pictures(page, address)
        finally:
            demo.terminate()


if __name__ == "__main__":
    main()
