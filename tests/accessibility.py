from axe_playwright_python.sync_playwright import Axe


def serious_findings(page):
    """What axe-core finds wrong with the page, and where."""
    return [
        (found["id"], page.url, [node["html"][:120] for node in found["nodes"][:3]])
        for found in Axe().run(page).response["violations"]
        if found["impact"] in ("serious", "critical")
    ]
