from django.urls import include, path

from collegia.hosting import health
from collegia.pages.personal import atom, preferences
from collegia.pages.public import accounts, embed, home, paper, researcher, search, topic

handler500 = health.server_error
urlpatterns = [
    path("health/", health.health),
    path("", home.home, name="home"),
    path("researchers/<int:pk>/", researcher.researcher, name="researcher"),
    path("researchers/<int:pk>/claim/", accounts.claim, name="claim"),
    path("papers/<int:pk>/", paper.paper, name="paper"),
    path("topics/", topic.tree, name="topics"),
    path("search/", search.search, name="search"),
    path("experts/", search.experts, name="experts"),
    path("topics/<int:pk>/", topic.topic, name="topic"),
    path("network/", include("collegia.pages.network.urls")),
    path("feed/", include("collegia.pages.personal.urls")),
    path("atom/<slug:token>/", atom.atom, name="atom"),
    path("unsubscribe/<str:token>/", preferences.unsubscribe, name="unsubscribe"),
    path("staff/", include("collegia.pages.staff.urls")),
    path("api/", include("collegia.api.urls")),
    path("embed/related.json", embed.related),
    path("join/<slug:token>/", accounts.join, name="join"),
    path("accounts/demo/", accounts.try_the_demo, name="try-demo"),
    path("accounts/password/reset/", accounts.reset_password),
    path("accounts/", include("allauth.urls")),
]
