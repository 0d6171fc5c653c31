from scholars.editing import changing_records
from scholars.models import Scholar


def set_opted_out(scholar: Scholar, opted_out: bool) -> None:
    """Take a person out of profiles, graphs, suggestions and exports at once, or back in."""
    with changing_records():
        Scholar.objects.filter(pk=scholar.pk).update(opted_out=opted_out)
