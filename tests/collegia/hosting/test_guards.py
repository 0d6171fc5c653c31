import pytest

from tests.records import planted
from tests.routes import routes
from tests.services import free_port


def test_the_documented_settings_pass_the_deployment_checks(installation):
    installation.env["COLLEGIA_PUBLIC_URL"] = "https://research.example.edu"
    installation.env["COLLEGIA_HTTPS_ONLY"] = "true"
    assert installation.lines("check", "--deploy", "--fail-level", "WARNING") == [
        "System check identified no issues (0 silenced)."
    ]


@pytest.mark.any_database
def test_start_up_checks_give_hints(installation):
    installation.env["COLLEGIA_SIGNIN_ONLY"] = "true"
    installation.env["COLLEGIA_BROKER_URL"] = f"redis://127.0.0.1:{free_port()}"
    with installation.serving("serve", "--only", "web") as server:
        assert "Did you mean COLLEGIA_SIGN_IN_ONLY?" in server.output
        assert "Redis does not answer" in server.output


@pytest.mark.parametrize(
    "name", ["DATABASE_URL", "BROKER_URL", "LOG_FORMAT", "HTTPS_ONLY", "API_RATE"]
)
@pytest.mark.any_database
def test_a_setting_that_cannot_work_is_named(installation, name):
    installation.env[f"COLLEGIA_{name}"] = "mysql://secret"
    done = installation.run("build")
    assert done.returncode == 1 and done.stderr.count("\n") == 1
    assert f"COLLEGIA_{name}" in done.stderr and "secret" not in done.stderr


def test_pages_allow_only_the_sites_own_scripts_and_styles(db, client):
    for path in ("/", "/nowhere/"):
        policy = client.get(path)["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy and "http" not in policy


def test_a_null_character_is_no_server_error(db, staff):
    for path in ("/", "/staff/papers/", "/staff/people/"):
        assert staff.get(path, {"q": "a\0", "among": "\0"}).status_code in (200, 400)


def test_a_setting_puts_the_whole_site_behind_sign_in(built, client, sign_up, settings):
    built(planted(5))
    settings.SIGN_IN_ONLY = True
    reader = sign_up("pia")
    for path in ("/", "/papers/1/", "/researchers/1/", "/search/?q=salt", "/network/table/"):
        assert client.get(path).url.startswith("/accounts/login/")
        assert reader.get(path).status_code == 200
    for path in ("/accounts/login/", "/accounts/password/reset/", "/health/"):
        assert client.get(path).status_code == 200
    for browser in (client, reader):
        assert browser.get("/api/v1/papers").status_code == 401
    # These need a secret of their own, or tell nothing of the repository.
    open_routes = (route for route, view in routes() if not getattr(view, "login_required", True))
    sections = {route.split("/")[0] for route in open_routes}
    assert sections == {"accounts", "join", "atom", "unsubscribe", "health", "embed"}
