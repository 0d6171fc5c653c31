"""Carry out a person's wish to be left out, or to be shown again."""

from scholars.authorship import opt_outs
from scholars.models import Scholar
from scholars.works.editing import changing_records


def set_opted_out(scholar: Scholar, opted_out: bool) -> None:
    """Take a person out of profiles, graphs, suggestions and exports at once, or back in."""
    with changing_records():
        person = Scholar.objects.get(pk=scholar.pk).current()
        if opted_out:
            opt_outs.take_out(person)
        else:
            opt_outs.withdraw_wish(person)
