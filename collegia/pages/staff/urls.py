from django.urls import path

from collegia.pages.staff import records, sources

urlpatterns = [
    path("", records.dashboard, name="staff"),
    path("status/", records.status, name="staff-status"),
    path("build/", records.build, name="staff-build"),
    path("jobs/<int:pk>/import/", records.after_preview, name="staff-import"),
    path("jobs/<int:pk>/report/", records.report, name="staff-report"),
    path("imports/<int:pk>/undo/", records.undo, name="staff-undo"),
    path("sources/", sources.overview, name="staff-sources"),
    path("sources/status/", sources.status, name="staff-sources-status"),
    path("sources/<int:pk>/", sources.edit, name="staff-source"),
    path("sources/<int:pk>/harvest/", sources.harvest, name="staff-source-harvest"),
    path("sources/<int:pk>/pause/", sources.pause, name="staff-source-pause"),
    path("sources/<int:pk>/remove/", sources.remove, name="staff-source-remove"),
]
