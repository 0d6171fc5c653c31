"""A page stays open while what it shows is changed elsewhere."""

import pytest
from django import forms

from collegia.pages.common.forms import ChangesOnly
from keywords.models import Topic
from scholars.identity.opting_out import set_opted_out
from scholars.models import Scholar, Source
from tests.pages import OpenForm
from tests.records import planted

SETTINGS = "/feed/settings/"


class Note(ChangesOnly, forms.Form):
    title = forms.CharField()
    text = forms.CharField(widget=forms.Textarea, required=False)
    colour = forms.ChoiceField(choices=[("r", "Red"), ("g", "Green"), ("b", "Blue")])


NOTE = {"title": "Reeds", "text": "One\nTwo", "colour": "r"}


def sent(typed, meanwhile):
    data = NOTE | typed | {"shown": Note(initial=NOTE).shown}
    return Note(data, initial=NOTE | meanwhile)


@pytest.mark.parametrize(
    ("typed", "meanwhile", "changes"),
    [
        ({}, {"title": "Peat"}, {}),
        ({"text": "One\r\nTwo\r\n"}, {"text": "Three"}, {}),
        ({"text": ""}, {"title": "Peat"}, {"text": ""}),
        ({"title": "Peat"}, {"title": "Peat"}, {}),
    ],
)
def test_a_form_gives_only_what_its_user_changed(typed, meanwhile, changes):
    form = sent(typed, meanwhile)
    assert form.is_valid() and form.changes == changes
    assert form.cleaned_data == NOTE | meanwhile | changes


def test_a_choice_that_both_changed_is_quoted_by_its_label():
    assert "changed to “Blue”" in sent({"colour": "g"}, {"colour": "b"}).errors["colour"][0]


@pytest.mark.parametrize("shown", [{}, {"shown": "["}, {"shown": "[1]"}])
def test_a_script_changes_just_the_fields_that_it_names(shown):
    form = Note({"colour": "g", **shown}, initial=NOTE)
    assert form.is_valid() and form.changes == {"colour": "g"}


@pytest.fixture
def me(built, sign_up):
    built(planted())
    return sign_up("me", "birds0")


def is_opted_out(browser):
    return Scholar.objects.get(pk=browser.reader.scholar_id).opted_out


def test_settings_opened_before_an_opt_out_do_not_undo_it(me):
    page = OpenForm(me, SETTINGS, "Save")
    set_opted_out(me.reader.scholar, True)
    page.submit(count_opened=None)
    me.reader.refresh_from_db()
    assert is_opted_out(me) and not me.reader.count_opened

    me.post(SETTINGS, {"count_opened": "on"})
    assert is_opted_out(me)
    OpenForm(me, SETTINGS, "Save").submit(opted_out=None)
    assert not is_opted_out(me)


def test_two_staff_edit_one_source(staff):
    source = Source.objects.create(name="Ours", address="https://repository.example.org/oai")
    first, second, third = (OpenForm(staff, f"/staff/sources/{source.pk}/", "Save") for _ in "123")
    first.submit(name="Theses", outside="on")
    second.submit(sets="maths")
    refusal = third.submit(name="Articles", every_hours="1")
    stored = Source.objects.values_list("name", "outside", "sets", "every_hours")
    assert "changed to “Theses”" in refusal.text
    assert stored.get() == ("Theses", True, "maths", 24)

    third.shown_again(refusal).submit()
    assert stored.get() == ("Articles", True, "maths", 1)


def test_two_staff_edit_one_topic(built, staff):
    pk = built(planted()).topic_ids[0]
    first, second, third = (OpenForm(staff, f"/staff/topics/{pk}/", "Save") for _ in "123")
    first.submit(name="Waders")
    assert "changed to “Waders”" in second.submit(name="Gulls").text
    third.submit(hidden="on")
    assert "Not saved" in second.submit(name="Terns").text
    assert Topic.objects.values_list("name", "hidden").get(pk=pk) == ("Waders", True)


def test_an_old_page_of_interests_brings_back_no_old_name(me):
    mute, first, second = (
        OpenForm(me, "/feed/interests/", label) for label in ("I no longer", "Rename", "Rename")
    )
    first.submit(name="Waders")
    mute.submit()
    second.submit()
    assert "changed to “Waders”" in second.submit(name="Gulls").text
    assert me.reader.interests.get(muted=True).name == "Waders"
