"""Forms as a browser without scripts would send them, from a page that may have grown old."""

from urllib.parse import urljoin

import lxml.html


class OpenForm:
    """The first form at `path` that has a button whose label starts with `button`."""

    def __init__(self, client, path, button, response=None):
        self.client, self.path, self.label = client, path, button
        page = lxml.html.fromstring((response or client.get(path)).text)
        buttons = page.xpath("//form//button")
        self.button = next(b for b in buttons if b.text_content().strip().startswith(button))
        if owner := self.button.get("form"):
            self.form = page.get_element_by_id(owner)
        else:
            self.form = next(self.button.iterancestors("form"))

    def submit(self, follow=True, headers=None, **typed):
        """None unticks a checkbox."""
        fields = {}
        for name, value in self.form.form_values():
            fields.setdefault(name, []).append(value)
        if name := self.button.get("name"):
            fields[name] = self.button.get("value", "")
        fields = {name: value for name, value in (fields | typed).items() if value is not None}
        target = urljoin(self.path, self.form.get("action", ""))
        return self.client.post(target, fields, follow=follow, headers=headers)

    def shown_again(self, response):
        return OpenForm(self.client, self.path, self.label, response)
