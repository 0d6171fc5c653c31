from playwright.sync_api import expect

from tests.browsing import sign_in
from tests.records import SAMPLE, write_lines


def preview(page, path, outcome):
    page.get_by_label("File", exact=True).set_input_files(path)
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#status")).to_contain_text(outcome)


def test_from_upload_through_the_worker_to_a_recommendation_and_the_graph(installation, page):
    with installation.serving("serve") as server:
        sign_in(page, server)
        preview(page, SAMPLE, "240 new")
        page.get_by_role("button", name="Import and build").click()
        expect(page.locator("#status")).to_contain_text("Built. Papers: 240")
        expect(page.locator("#status")).to_contain_text("Up to date")

        page.get_by_role("link", name="Collegia").click()
        page.get_by_label("Find a researcher").press_sequentially("ocamp")
        page.locator("#matches").get_by_role("link", name="Rubén Ocampillo").click()
        first = page.locator("#reading .feed > li").first
        expect(first).to_contain_text("perovskite")
        expect(first.locator(".reasons li").first).to_be_visible()

        expect(page.locator(".graph")).to_have_attribute("aria-busy", "false")
        expect(page.locator(".graph .legend li").first).to_be_visible()


def test_preview_import_and_undo(installation, page):
    entry = "@article{{{}, title = {{{}}}, author = {{Orlund, Pia}}, year = {}}}"
    path = write_lines(installation.folder / "library.bib", [entry.format("a", "Reed beds", 2020)])
    with installation.serving("serve", path) as server:
        before = installation.run("export", "papers").stdout
        sign_in(page, server)
        lines = [
            entry.format("a", "Reed beds", 2021),
            entry.format("b", "Peat", 2021),
            "@misc{c, year=1}",
        ]
        preview(page, write_lines(path, lines), "1 new, 1 changed, 0 unchanged, 1 rejected")
        status = page.locator("#status")
        expect(status).to_contain_text("1 record stored")
        page.get_by_text("Rejected lines").click()
        expect(page.get_by_text("line 3: ")).to_be_visible()

        page.get_by_role("button", name="Import and build").click()
        expect(status).to_contain_text("Built. Papers: 2")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the report").first.click()
        assert "changed,a,Reed beds,year" in download.value.path().read_text()

        page.get_by_text("Latest import").click()
        page.get_by_role("button", name="Undo this import").click()
        expect(status).to_contain_text("1 removed, 1 restored")
        expect(status).to_contain_text("Built. Papers: 1")
        assert installation.run("export", "papers").stdout == before


def test_from_an_invitation_to_a_feed_that_changes(installation, page):
    with installation.showing(SAMPLE) as server:
        sign_in(page, server)
        page.get_by_role("link", name="Accounts").click()
        page.get_by_label("E-mail addresses").fill("Pia <pia@example.org>")
        page.get_by_role("button", name="Invite").click()
        link = page.get_by_label("Link for pia@example.org").input_value()

        pia = page.context.browser.new_page()
        pia.goto(link)
        pia.get_by_label("Password").fill("redshank and curlew")
        pia.get_by_role("button", name="Sign Up").click()
        pia.get_by_role("link", name="find your name").click()
        pia.get_by_label("Find a researcher").fill("pia orlund")
        pia.locator("#matches").get_by_role("link", name="Pia Orlund").click()
        pia.get_by_role("button", name="This is me").click()
        expect(pia.get_by_text("Staff have yet to confirm")).to_be_visible()
        page.reload()
        page.get_by_role("button", name="Approve").click()
        expect(page.get_by_text("None is waiting")).to_be_visible()

        pia.reload()
        papers = pia.locator(".feed > li")
        before = papers.locator("h3").all_inner_texts()
        papers.nth(0).get_by_role("button", name="Not for me").click()
        papers.nth(1).get_by_role("button", name="Not for me").click()
        papers.nth(1).get_by_role("button", name="Undo").click()
        expect(papers.nth(1).get_by_role("button", name="Save")).to_be_visible()
        papers.nth(2).get_by_role("button", name="Save").click()
        expect(papers.nth(2)).to_contain_text("Saved.")
        pia.reload()
        assert set(before[:3]) & set(papers.locator("h3").all_inner_texts()) == {before[1]}
        expect(pia.get_by_text("which you saved").first).to_be_visible()
        pia.get_by_role("link", name="Saved", exact=True).click()
        assert pia.locator(".papers h3").all_inner_texts() == [before[2]]


def test_the_demo_says_it_is_fictional_fits_a_phone_and_asks_no_other_host(installation, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 340, "height": 700})
    with installation.serving("demo") as server:
        page.goto(server.url)
        page.get_by_role("button", name="as a sample researcher").click()
        expect(page.get_by_text("2 papers have cited you")).to_be_visible()
        private = [f"/feed/{view}" for view in ("", "people/", "interests/", "settings/")]
        for path in ("/", "/researchers/1/", "/papers/1/", "/topics/1/", "/network/", *private):
            page.goto(server.url + path, wait_until="networkidle")
            expect(page.get_by_text("A fictional university")).to_be_visible()
            assert page.evaluate("document.documentElement.scrollWidth") == 340, path
    assert all(url.startswith(server.url) for url in requests)
    assert installation.run("export", "papers").stdout == ""
