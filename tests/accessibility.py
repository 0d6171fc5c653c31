from axe_playwright_python.sync_playwright import Axe

# The rules whose outcome can change with the colour scheme or the width of the screen.
OF_APPEARANCE = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]


def serious_findings(page, rules=None):
    """What axe-core finds wrong with the page, and where."""
    options = {"resultTypes": ["violations"]} | ({"runOnly": rules} if rules else {})
    return [
        (found["id"], page.url, [node["html"][:120] for node in found["nodes"][:3]])
        for found in Axe().run(page, options=options).response["violations"]
        if found["impact"] in ("serious", "critical")
    ]


def findings_in_both_looks(page):
    """Light on a wide screen, and dark on a phone."""
    found = []
    for scheme, width, rules in (("dark", 360, OF_APPEARANCE), ("light", 1280, None)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        found += serious_findings(page, rules)
    return found
