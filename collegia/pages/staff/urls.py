from django.urls import path

from collegia.models import AllowedDomain, Invitation
from collegia.pages.desk import check_text
from collegia.pages.desk import views as desk
from collegia.pages.staff import accounts, evidence, papers, people, records, sources, topics

urlpatterns = [
    path("", records.dashboard, name="staff"),
    path("status/", records.status, name="staff-status"),
    path("build/", records.build, name="staff-build"),
    path("jobs/<int:pk>/import/", records.after_preview, name="staff-import"),
    path("jobs/<int:pk>/report/", records.report, name="staff-report"),
    path("imports/<int:pk>/undo/", records.undo, name="staff-undo"),
    path("papers/", papers.papers, name="staff-papers"),
    path("papers/<int:pk>/", papers.edit, name="staff-paper"),
    path("people/", people.queue, name="staff-people"),
    path("people/<int:pk>/", people.person, name="staff-person"),
    path("people/<int:pk>/split/", people.split, name="staff-split"),
    path("people/<int:first>/and/<int:second>/", people.decide, name="staff-decide"),
    path("decisions/<int:pk>/undo/", people.undo, name="staff-undo-decision"),
    path("list/", people.staff_list, name="staff-list"),
    path("people/<int:pk>/opt-out/", people.opt_out, name="staff-opt-out"),
    path("accounts/", accounts.accounts, name="staff-accounts"),
    path("accounts/<int:pk>/unlink/", accounts.unlink, name="staff-unlink"),
    path("claims/<int:pk>/", accounts.decide_claim, name="staff-claim"),
    path(
        "invitations/<int:pk>/",
        accounts.withdraw,
        {"model": Invitation},
        name="staff-withdraw-invitation",
    ),
    path(
        "domains/<int:pk>/",
        accounts.withdraw,
        {"model": AllowedDomain},
        name="staff-withdraw-domain",
    ),
    path("desk/", desk.desk, name="staff-desk"),
    path("desk/undo/", desk.undo, name="desk-undo"),
    path("desk/check-text/", check_text.page, name="desk-check-text"),
    path("desk/<slug:slug>/", desk.desk, name="desk"),
    path("desk/<slug:slug>/decide/", desk.decide, name="desk-decide"),
    path("topics/", topics.overview, name="staff-topics"),
    path("topics/<int:pk>/", topics.edit, name="staff-topic"),
    path("topics/<int:pk>/restore/", topics.restore, name="staff-restore-topic"),
    path("topics/<int:pk>/block/", topics.block, name="staff-block-phrase"),
    path("phrases/", topics.block, name="staff-block-phrase"),
    path("phrases/<int:pk>/", topics.unblock, name="staff-unblock-phrase"),
    path("evidence/", evidence.evidence, name="staff-evidence"),
    path("sources/", sources.overview, name="staff-sources"),
    path("sources/status/", sources.status, name="staff-sources-status"),
    path("sources/<int:pk>/", sources.edit, name="staff-source"),
    path("sources/<int:pk>/harvest/", sources.harvest, name="staff-source-harvest"),
    path("sources/<int:pk>/missing/", sources.withdraw_missing, name="staff-source-missing"),
    path("sources/<int:pk>/pause/", sources.pause, name="staff-source-pause"),
    path("sources/<int:pk>/remove/", sources.remove, name="staff-source-remove"),
]
