from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path

from collegia.pages import home, paper, researcher, topic

urlpatterns = [
    path("", home.home, name="home"),
    path("researchers/<int:pk>/", researcher.researcher, name="researcher"),
    path("researchers/<int:pk>/graph.json", researcher.graph, name="researcher-graph"),
    path("papers/<int:pk>/", paper.paper, name="paper"),
    path("topics/<int:pk>/", topic.topic, name="topic"),
    path("staff/", include("collegia.pages.staff.urls")),
    path("sign-in/", LoginView.as_view(template_name="sign_in.html"), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
]
