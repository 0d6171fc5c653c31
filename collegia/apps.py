from django.apps import AppConfig


class CollegiaConfig(AppConfig):
    name = "collegia"

    def ready(self) -> None:
        import collegia.accounts.email_addresses
        import collegia.hosting.checks  # noqa: F401
