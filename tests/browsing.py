"""Steps that several browser tests take."""

from playwright.sync_api import expect


def sign_in(page, server):
    page.goto(f"{server.url}/staff/")
    submit_sign_in(page, server)


def submit_sign_in(page, server):
    page.get_by_label("Login").fill("admin")
    page.get_by_label("Password", exact=True).fill(server.password)
    page.get_by_role("button", name="Sign in").click()


def press(items, keys, left):
    """Work a queue of the review desk by keyboard, until so many of its items are left."""
    expect(items.page.locator(".current")).to_have_count(1)
    for key in keys:
        items.page.keyboard.press(key)
    expect(items).to_have_count(left)
