import random
import re
from itertools import combinations

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.accessibility import serious_findings
from tests.processes import Installation
from tests.records import FIELDS, record, write_lines

TEAMS = 800
MARKUP = "<img src=x>"


def crowd():
    """Enough people that the whole is drawn as groups, and a chain of four among them."""
    chance = random.Random(0)
    records = []
    for team in range(TEAMS):
        field, phrases = chance.choice(list(FIELDS.items()))
        authors = " ".join([f"{field}{team % 40}", *(f"t{team}{letter}" for letter in "abcd")])
        title = " and ".join(chance.sample(phrases.split(","), 3))
        records.append(record(str(team), title, authors, year=2000 + team % 20))
    steps = {"Reed beds": "ann bo", "Peat cores": "bo cy", f"Dunes {MARKUP}": "cy di"}
    return records + [record(title, title, by, year=2021) for title, by in steps.items()]


@pytest.fixture(scope="module")
def address(tmp_path_factory, migrated):
    installation = migrated.copied_to(Installation(tmp_path_factory.mktemp("network")))
    records = write_lines(installation.folder / "crowd.jsonl", crowd())
    with installation.showing(records) as server:
        yield server.url


def ask(page, expression):
    """Of the map, once it has come to rest."""
    root = page.locator("[data-network]")
    expect(root).to_have_attribute("aria-busy", "false")
    return root.evaluate(f"({{map}}) => {expression}")


def labels(page):
    written = ask(page, "map.painted.labels")
    for a, b in combinations(written, 2):
        apart = [
            p["x"] + p["w"] <= q["x"] or p["y"] + p["h"] <= q["y"] for p, q in ((a, b), (b, a))
        ]
        assert any(apart), (a, b)
    return {
        kind: [a["text"] for a in written if a["kind"] == kind] for kind in ("region", "person")
    }


def largest_dot(page):
    name, (x, y) = ask(page, "[...map.scene.named].map(([row, p]) => [p.name, map.place(row)])[0]")
    return name, {"x": x, "y": y}


def find(page, label, name):
    page.get_by_role("searchbox", name=label).fill(name)
    page.get_by_role("search", name=label).get_by_role("button", name=name).click()


def test_zooming_in_reveals_people_and_the_address_keeps_the_view(page, address):
    page.goto(f"{address}/network/")
    far_out = labels(page)
    assert len(far_out["region"]) >= 3 and not far_out["person"]
    named = ask(page, "[...map.scene.named.keys()]")
    page.locator("canvas").hover(position=largest_dot(page)[1])
    for _ in range(6):
        page.mouse.wheel(0, -100)
    expect(page).to_have_url(re.compile("at="))
    close_up = labels(page)["person"]
    assert len(close_up) > 20 and set(ask(page, "[...map.scene.named.keys()]")) - set(named)
    camera = ask(page, "map.camera")
    page.reload()
    assert ask(page, "map.camera") == pytest.approx(camera, abs=0.01)
    page.get_by_role("button", name="Fit").click()
    assert labels(page) == far_out
    expect(page).to_have_url(f"{address}/network/")


def test_filters_reach_the_address_the_table_and_the_exports(page, address):
    page.goto(f"{address}/network/")
    page.get_by_label("Size").select_option("degree")
    page.get_by_label("From year").fill("2021")
    page.get_by_label("From year").press("Enter")
    expect(page.locator("#summary")).to_have_text("4 people and 3 links")
    assert "Bo Tesk" in labels(page)["person"]
    page.reload()
    expect(page.locator("#size-key")).to_have_text("Size is degree, up to 2.")
    with page.expect_download() as table:
        page.get_by_role("link", name="CSV of people").click()
    assert len(table.value.path().read_text().splitlines()) == 5
    with page.expect_download() as picture:
        page.get_by_role("button", name="PNG").click()
    image = picture.value.path().read_bytes()
    assert image.startswith(b"\x89PNG") and int.from_bytes(image[16:20]) > 2000

    page.get_by_label("Least strength").fill("9")
    page.get_by_label("Least strength").press("Tab")
    expect(page.locator("#summary")).to_have_text("No one matches these filters.")
    page.get_by_role("link", name="Table").click()
    page.get_by_label("Least strength").fill("1")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_role("rowheader")).to_have_text(
        ["Bo Tesk", "Cy Tesk", "Ann Tesk", "Di Tesk"]
    )
    page.get_by_role("link", name="Degree").click()
    expect(page.get_by_role("rowheader").first).to_have_text("Ann Tesk")
    assert serious_findings(page) == []


def test_a_click_opens_the_panel_which_leads_to_the_person_and_their_own_graph(page, address):
    page.goto(f"{address}/network/")
    name, place = largest_dot(page)
    page.locator("canvas").hover(position=place)
    expect(page.locator(".tip")).to_contain_text(name)
    page.locator("canvas").click(position=place)
    page.locator(".side").get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    assert labels(page)["person"][0] == name
    assert serious_findings(page) == []
    other, (x, y) = ask(page, "[map.scene.named.get(1).name, map.place(1)]")
    page.locator("canvas").click(position={"x": x, "y": y})
    expect(page.get_by_role("heading", level=1)).to_have_text(other)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_search_flies_to_a_person_and_finds_the_chain_to_another(page, address, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(f"{address}/network/")
    far_out = ask(page, "map.camera.scale")
    find(page, "Find a person", "Ann Tesk")
    expect(page).to_have_url(re.compile(r"person=\d+&at="))
    assert ask(page, "map.camera.scale") > 2 * far_out and labels(page)["person"][0] == "Ann Tesk"
    assert serious_findings(page) == []
    find(page, "Shortest chain to", "Di Tesk")
    chain = [
        "Ann Tesk",
        "Reed beds",
        "Bo Tesk",
        "Peat cores",
        "Cy Tesk",
        f"Dunes {MARKUP}",
        "Di Tesk",
    ]
    expect(page.locator(".chain a")).to_have_text(chain)
    expect(page).to_have_url(re.compile("to="))
    page.reload()
    expect(page.locator(".chain a")).to_have_text(chain)
    assert serious_findings(page) == []
    find(page, "Shortest chain to", "T7A Tesk")
    expect(page.locator(".side")).to_contain_text("No chain of co-authors")


def test_mouse_keyboard_and_touch_move_the_map(page, address):
    page.goto(f"{address}/network/")
    canvas, start = page.locator("canvas"), largest_dot(page)[1]
    box, scale = canvas.bounding_box(), ask(page, "map.camera.scale")
    row = ask(page, "[...map.scene.named.keys()][0]")
    canvas.hover(position={"x": 10, "y": 10})
    page.mouse.down()
    page.mouse.move(box["x"] + 40, box["y"] + 10)
    page.mouse.up()
    assert round(ask(page, f"map.place({row})[0]") - start["x"]) == 30
    canvas.press("ArrowRight")
    assert round(ask(page, f"map.place({row})[0]") - start["x"]) == -10
    canvas.press("+")
    assert ask(page, "map.camera.scale") > scale
    canvas.press("0")
    assert ask(page, "map.camera.scale") == scale
    canvas.press("n")
    name = page.locator(".tip").inner_text().splitlines()[0]
    canvas.press("Enter")
    expect(page.locator(".side h2")).to_have_text(name)
    canvas.press("Escape")
    expect(page.locator(".side")).to_be_hidden()

    screen = page.context.new_cdp_session(page)
    for kind, xs in (("touchStart", (500, 600)), ("touchMove", (450, 650)), ("touchEnd", ())):
        fingers = [{"x": x, "y": 300, "id": n} for n, x in enumerate(xs)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert ask(page, "map.camera.scale") == pytest.approx(2 * scale, rel=0.02)


def test_a_communitys_graph_needs_only_a_topic_and_no_inline_code(page, address):
    part = render_to_string("network/community.html", {"topic": {"pk": 1}})
    headers = {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Security-Policy": "default-src 'self'",
    }
    head = '<link rel="icon" href="/static/icon.svg">'
    page.route("**/host/", lambda route: route.fulfill(body=head + part, headers=headers))
    page.goto(f"{address}/host/")
    assert len(labels(page)["person"]) > 10
    page.get_by_role("link", name="on the map").click()
    expect(page.get_by_label("Topic")).to_have_value("1")
