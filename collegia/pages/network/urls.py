from django.urls import path

from collegia.pages.network import pages, people, scene

urlpatterns = [
    path("", pages.explorer, name="network"),
    path("table/", pages.table, name="network-table"),
    path("export/<slug:format>", pages.download, name="network-export"),
    path("scene.json", scene.scene),
    path("detail.json", scene.detail),
    path("find.json", people.find),
    path("person.json", people.person),
    path("chain.json", people.chain),
]
