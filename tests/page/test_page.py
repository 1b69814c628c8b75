"""The web page in real Chromium, which must be on PATH."""

import csv
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from servers import gateway, serving

CRANES = Path(__file__).parents[2] / "examples" / "cranes.csv"
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed.")
expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET) as running:
        yield running


@pytest.fixture
def page(browser):
    """Fails the test on a script error, or on a request to any other address."""
    with browser.new_context() as context:
        opened, faults, addresses = context.new_page(), [], set()
        opened.on("pageerror", faults.append)
        opened.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        opened.on("request", lambda request: addresses.add(request.url.split("/")[2]))
        yield opened
    assert (faults, len(addresses)) == ([], 1)


def test_reading_by_keyboard(page, server, polyseme):
    page.goto(server.url)
    expect(page.locator("#word")).to_contain_text("Senses of “bass”")
    page.fill("#read-text", "🚀 <script>alert(1)</script> <b>Reeds</b> grew on the bank of the river.")
    expect(page.locator("#reading")).to_contain_text("river")
    assert page.locator("#reading script, #reading b").count() == 0
    page.locator("#read-domain").focus()
    for _ in range(page.locator(".token").count() - 1):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#word")).to_contain_text("Senses of “bank”")
    [row] = polyseme.disambiguate(page.input_value("#read-text"), word="bank")
    expect(page.locator("#word .card").first).to_contain_text(row.senses[0].definition)
    expect(page.locator(".arcs")).to_contain_text(">prep_of")
    expect(page.locator("#word")).to_contain_text("In general")
    expect(page.locator("#word .chips")).to_contain_text("shore")


def test_from_a_file_to_a_model(page, server, tmp_path):
    (tmp_path / "cranes.csv").write_text(
        "My cranes\n" + CRANES.read_text().replace("\n1,", "\n=1+1,") + "21,No bird.\n"
    )
    page.goto(f"{server.url}/#discover")
    page.set_input_files("#discover-file", tmp_path / "cranes.csv")
    page.fill("#discover-word", "crane")
    page.select_option("#discover-k", "3")
    page.click("text=Find its senses")
    expect(page.locator("#discover-status")).to_contain_text("Found 3 senses in 20 uses of “crane”. Left out: line 23")
    assert page.locator("#scatter path").count() == 20

    def cluster_of(line):
        return page.input_value(f"#use-{line}")

    # The file's lines alternate between the machine and the bird.
    machine = cluster_of(0)
    bird = next(cluster for cluster in map(cluster_of, range(1, 20, 2)) if cluster != machine)
    (extra,) = {"0", "1", "2"} - {machine, bird}
    first_extra = next(line for line in range(20) if cluster_of(line) == extra)
    card = page.locator(".cluster", has=page.locator(f"#name-{extra}"))
    card.locator("select").select_option(bird if first_extra % 2 else machine)
    card.get_by_role("button", name="Merge").click()
    for line, cluster in enumerate([machine, bird] * 10):
        if cluster_of(line) != cluster:
            page.select_option(f"#use-{line}", cluster)
    for cluster, name in ((machine, "machine"), (bird, "bird")):
        page.fill(f"#name-{cluster}", name)
        page.keyboard.press("Tab")
    expect(page.locator("#discover-status")).to_contain_text("Found 2 senses")
    page.select_option("#use-19", "new")
    # Starting again asks first, and the test's browser says no.
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.click("text=Find its senses")
    assert "lose your names" in asked.value.message
    with page.expect_download() as download:
        page.click("#download")
    with Path(download.value.path()).open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["label"] for row in rows] == ["machine", "bird"] * 9 + ["machine", "new sense"]
    assert (rows[0]["id"], rows[0]["start"]) == ("'=1+1", "4")

    page.fill("#train-name", "page-cranes")
    page.click("text=Train a model")
    page.click("text=Try it on new text")
    expect(page.locator("#read-model")).to_have_value("page-cranes")
    page.fill("#read-text", "A crane flew over the marsh.")
    expect(page.locator(".token small")).to_have_text("bird")


def test_a_bad_file_says_why(page, server, tmp_path):
    (tmp_path / "odd.csv").write_text("quote,id\nA crane.,1\n")
    page.goto(f"{server.url}/#discover")
    page.set_input_files("#discover-file", tmp_path / "odd.csv")
    page.fill("#discover-word", "crane")
    page.keyboard.press("Enter")
    expect(page.locator("#discover-status")).to_contain_text("name it under File options")
    page.fill("#discover-column", "quote")
    page.keyboard.press("Enter")
    expect(page.locator("#discover-status")).to_contain_text("Found 1 sense")


def test_looking_up_on_a_phone_in_the_dark(page, server):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    page.goto(f"{server.url}/#look-up")
    for word, shown in (("tie", "finance"), ("eat", "As its object"), ("give up", "As a phrasal verb")):
        page.fill("#look-up-word", word)
        page.keyboard.press("Enter")
        expect(page.locator("#entry")).to_contain_text(shown)
    page.fill("#look-up-word", "drove")
    page.keyboard.press("Enter")
    expect(page.locator("#entry")).to_contain_text("senses of “drive” (VERB)")
    page.click("nav >> text=Discover")
    page.click("#discover-example")
    expect(page.locator("#concordance li")).to_have_count(12)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("body")).to_have_css("background-color", "rgb(23, 24, 27)")


@pytest.fixture(scope="module")
def locked(home):
    """The address of a service that has a key, and stands behind a path prefix."""
    with serving(workers=1, home=home, api_key="sesame") as server, gateway(server.url, "/tools/senses") as url:
        yield url


def test_the_page_asks_for_the_api_key(page, locked):
    page.goto(f"{locked}/")
    for key, shown in (("wrong", "#key-note >> text=refused"), ("sesame", "#word >> text=Senses of")):
        page.fill("#key", key)
        page.keyboard.press("Enter")
        expect(page.locator(shown)).to_be_visible()


def sample_call(page):
    call = page.locator("#operations-default-disambiguate")
    if not call.locator(".execute").count():
        call.locator(".opblock-summary-control").click()
    call.locator(".execute").click()
    return call.locator(".live-responses-table")


def test_the_docs_run_a_sample_call(page, server):
    page.goto(f"{server.url}/docs")
    expect(sample_call(page)).to_contain_text("sloping land")


def test_the_docs_take_a_key_behind_a_prefix(page, locked):
    page.goto(f"{locked}/docs")
    expect(sample_call(page)).to_contain_text("invalid_api_key")
    page.click(".auth-wrapper .authorize")
    page.fill(".auth-container input", "sesame")
    page.click(".auth-container .authorize")
    page.click(".auth-container .btn-done")
    expect(sample_call(page)).to_contain_text("sloping land")
