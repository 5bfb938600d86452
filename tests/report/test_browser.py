"""The report as a reader meets it, in headless Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright
from report.studies import HOSTILE

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# How many colors each image has once it is painted. One that failed to load rejects the promise.
COLORS = """() => Promise.all([...document.images].map(async image => {
    await image.decode();
    const paper = new OffscreenCanvas(120, 120).getContext("2d");
    paper.drawImage(image, 0, 0, 120, 120);
    return new Set(new Uint32Array(paper.getImageData(0, 0, 120, 120).data.buffer)).size;
}))"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Chromium is not on PATH. Install it to test the report in a browser.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="module", params=["family", "hostile"])
def report(browser, request):
    return request.getfixturevalue(request.param).page(figures=True)


@pytest.mark.parametrize("width", [320, 1280])
def test_the_report_opens_offline_whole_and_without_sideways_scroll(browser, report, width):
    with browser.new_context(viewport={"width": width, "height": 800}, offline=True) as context:
        tab, complaints, requests = context.new_page(), [], []
        tab.on("console", lambda message: complaints.append(message.text))
        tab.on("pageerror", lambda error: complaints.append(str(error)))
        tab.on("request", lambda request: requests.append(request.url))
        tab.goto(report.as_uri())
        tab.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        colors = tab.evaluate(COLORS)
        assert len(colors) >= 7
        assert min(colors) > 20
        assert tab.evaluate(OVERFLOW) == 0
        assert tab.locator("img:not([alt]), img[alt='']").count() == 0
        links = "[...document.links].filter(link => !document.querySelector(link.hash)).length"
        assert tab.evaluate(links) == 0
        assert complaints == []
        assert [url for url in requests if not url.startswith("data:")] == [report.as_uri()]


def test_the_report_fits_the_width_of_paper(browser, report):
    a4_less_margins = 688  # pixels
    with browser.new_context(viewport={"width": a4_less_margins, "height": 1000}) as context:
        tab = context.new_page()
        tab.emulate_media(media="print")
        tab.goto(report.as_uri())
        assert tab.evaluate(OVERFLOW) == 0


def test_print_unfolds_all_but_the_game_files(browser, report):
    with browser.new_context() as context:
        tab = context.new_page()
        tab.goto(report.as_uri())
        folded = tab.locator("details > :not(summary)")
        shown = "parts => parts.filter(part => part.checkVisibility()).length"
        assert folded.evaluate_all(shown) == 0
        tab.emulate_media(media="print")
        game_files = tab.locator("#reproduce details:not(.config)").count()
        assert folded.evaluate_all(shown) == folded.count() - game_files > 1


def test_a_figure_can_be_enlarged_on_a_phone(browser, report):
    with browser.new_context(viewport={"width": 320, "height": 800}) as context:
        tab = context.new_page()
        tab.goto(report.as_uri())
        image = tab.locator("figure img").first
        assert image.bounding_box()["width"] == pytest.approx(320, abs=1)
        tab.get_by_label("Enlarge").first.check()
        assert image.bounding_box()["width"] == 640
        assert tab.evaluate(OVERFLOW) == 0


def test_markup_in_a_name_is_shown_and_not_run(browser, hostile):
    with browser.new_context() as context:
        tab = context.new_page()
        tab.goto(hostile.page(name="plain.html").as_uri())
        assert tab.title() == tab.inner_text("h1") == HOSTILE
        assert tab.locator("script").count() == 0
