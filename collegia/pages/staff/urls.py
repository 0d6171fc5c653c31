from django.urls import path

from collegia.pages.staff import records

urlpatterns = [
    path("", records.dashboard, name="staff"),
    path("status/", records.status, name="staff-status"),
    path("build/", records.build, name="staff-build"),
    path("jobs/<int:pk>/import/", records.after_preview, name="staff-import"),
    path("jobs/<int:pk>/report/", records.report, name="staff-report"),
    path("imports/<int:pk>/undo/", records.undo, name="staff-undo"),
]
