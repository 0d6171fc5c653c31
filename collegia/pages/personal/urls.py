from django.urls import path

from collegia.pages.personal import feed, interests, news, preferences, tokens

urlpatterns = [
    path("", feed.feed, name="feed"),
    path("new/", news.new, name="feed-new"),
    path("visit/", news.note_visit, name="visit"),
    path("co-authors/", feed.feed, {"view": "co-authors"}, name="feed-co-authors"),
    path("communities/", feed.feed, {"view": "communities"}, name="feed-communities"),
    path("people/", feed.feed, {"view": "people"}, name="feed-people"),
    path("saved/", feed.marked, {"kind": "saved"}, name="saved"),
    path("hidden/", feed.marked, {"kind": "hidden"}, name="hidden"),
    path("known/", feed.marked, {"kind": "known"}, name="known"),
    path("saved.<slug:ending>", feed.export, name="export-saved"),
    path("papers/<int:pk>/", feed.judge_paper, name="verdict"),
    path("papers/<int:pk>/opened/", feed.note_opened, name="opened"),
    path("papers/<int:pk>/interest/", interests.add_paper, name="add-to-interest"),
    path("interests/", interests.interests, name="interests"),
    path("interests/topics/", interests.add_topics, name="follow-topics"),
    path("interests/<int:pk>/", feed.feed, name="feed-interest"),
    path("interests/<int:pk>/change/", interests.change, name="change-interest"),
    path("settings/", preferences.preferences, name="preferences"),
    path("settings/atom/", preferences.atom_address, name="atom-address"),
    path("settings/tokens/", tokens.make, name="make-token"),
    path("settings/tokens/<int:pk>/revoke/", tokens.revoke, name="revoke-token"),
    path("settings/data/", preferences.download, name="download-data"),
    path("settings/delete/", preferences.delete, name="delete-account"),
]
