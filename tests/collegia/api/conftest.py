import pytest
from django.test import Client

from collegia.models import ApiToken


class ApiClient(Client):
    """Its paths start after /api/v1, and its bodies are JSON."""

    def call(self, method, path, body=None, **options):
        send = getattr(self, method.lower())
        if body is not None:
            options |= {"data": body, "content_type": "application/json"}
        return send(f"/api/v1{path}", **options)

    def read(self, path, **parameters):
        response = self.get(f"/api/v1{path}", parameters)
        assert response.status_code == 200, response.content
        return response.json()

    def every(self, path, **parameters):
        page = self.read(path, **parameters)
        items = page["items"]
        while page["next"]:
            page = self.get(page["next"]).json()
            items += page["items"]
        return items


@pytest.fixture
def api(db):
    return ApiClient()


@pytest.fixture
def with_token(sign_up):
    """A program with the token of a new account, whose signed-in browser it carries along."""

    def with_token(name, scholar=None, staff=False):
        browser = sign_up(name, scholar)
        user = browser.reader.user
        user.is_staff = staff
        user.save()
        secret = ApiToken.objects.issue(user, "test")
        program = ApiClient(headers={"Authorization": f"Bearer {secret}"})
        program.user, program.secret, program.browser = user, secret, browser
        return program

    return with_token
