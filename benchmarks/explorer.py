"""The map in headless Chromium, drawn in software: python -m benchmarks.explorer [FILE]

With no file, it measures the installation in COLLEGIA_DATA_DIR.
"""

import math
import os
import shutil
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.harness import installation, measure, server

VISITS = 5
PAN_SECONDS = 4
COUNT_FRAMES = """map => {
  const show = map.show.bind(map);
  map.frames = 0;
  map.show = () => { map.frames++; show(); };
}"""
BYTES_SENT = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def at_rest(page: Page) -> None:
    page.wait_for_selector(".explorer[aria-busy=false]")


def first_visit(browser: Browser, port: int) -> tuple[Page, float]:
    """With an empty cache: the page, and the seconds until its first picture is on the screen."""
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    started = time.perf_counter()
    page.goto(f"http://127.0.0.1:{port}/network/", wait_until="commit")
    at_rest(page)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    return page, time.perf_counter() - started


def frames_a_second(page: Page) -> float:
    """How often the map is drawn while the mouse drags it round in a circle."""
    drawn = page.evaluate_handle("document.querySelector('.explorer').map")
    drawn.evaluate(COUNT_FRAMES)
    page.mouse.move(950, 450)
    page.mouse.down()
    started = time.perf_counter()
    while (seconds := time.perf_counter() - started) < PAN_SECONDS:
        page.mouse.move(800 + 150 * math.cos(3 * seconds), 450 + 150 * math.sin(3 * seconds))
    frames = drawn.evaluate("map => { delete map.show; return map.frames; }")
    page.mouse.up()
    return frames / seconds


def report(browser: Browser, port: int) -> None:
    seconds = []
    for _ in range(VISITS):
        for earlier in browser.contexts:
            earlier.close()
        page, taken = first_visit(browser, port)
        seconds.append(taken)
    print(page.locator("#summary").inner_text())
    print(f"first picture       median {median(seconds):.2f} s, slowest {max(seconds):.2f} s")
    print(f"sent for it         {page.evaluate(BYTES_SENT) / 1e6:.2f} MB")
    print(f"panning, far out    {frames_a_second(page):.0f} frames a second")
    for _ in range(4):
        page.get_by_role("button", name="Zoom in").click()
    at_rest(page)
    print(f"panning, zoomed in  {frames_a_second(page):.0f} frames a second")


if __name__ == "__main__":
    with ExitStack() as stack:
        if sys.argv[1:]:
            stack.enter_context(installation())
            measure("import_records", str(Path(sys.argv[1]).resolve()))
        measure("build")
        port = stack.enter_context(server())
        chromium = stack.enter_context(sync_playwright()).chromium
        executable = shutil.which(os.environ.get("COLLEGIA_CHROMIUM", "chromium"))
        report(chromium.launch(executable_path=executable, args=["--disable-gpu"]), port)
