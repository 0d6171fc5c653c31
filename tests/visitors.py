"""Someone on a running site, without a browser."""

import httpx


class Visitor(httpx.Client):
    def __init__(self, url, **options):
        super().__init__(base_url=url, timeout=90, trust_env=False, **options)

    def submit(self, path, files=None, **fields):
        headers = {"X-CSRFToken": self.cookies["csrftoken"]}
        return self.post(path, data=fields, files=files, headers=headers)

    def sign_in(self, password, name="admin"):
        self.get("/accounts/login/")
        assert self.submit("/accounts/login/", login=name, password=password).is_redirect
        return self
