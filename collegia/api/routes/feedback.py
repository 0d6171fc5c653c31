"""Routes for a reader's verdicts on papers."""

from typing import Any, Literal

from django.http import HttpRequest
from ninja import Query, Router, Schema
from pydantic import BaseModel

from collegia.api.common.access import Token, owner
from collegia.api.common.lookups import find_paper
from collegia.api.common.paging import Page, Paging, by_place
from collegia.api.common.schemas import PaperSummary, visible_papers
from recommender.personal.feedback import marked, set_verdict

router = Router(tags=["Feedback"], auth=Token())
Verdict = Literal["saved", "hidden", "known", "less"]


class WithVerdict(Paging):
    verdict: Verdict = "saved"


class Judgement(Schema):
    verdict: Verdict


class JudgedPaper(BaseModel):
    paper: PaperSummary
    verdict: Verdict


@router.get("/me/feedback", response=Page[PaperSummary])
def list_feedback(request: HttpRequest, asked: Query[WithVerdict]) -> Any:
    """The papers to which the token's owner has given one verdict, the latest first."""
    return by_place(request, asked, marked(owner(request), asked.verdict), visible_papers)


@router.put("/me/feedback/{int:id}", response=JudgedPaper)
def judge_paper(request: HttpRequest, id: int, body: Judgement) -> JudgedPaper:
    """Give a paper a verdict, in place of any earlier one. Each takes it off the feed.

    `saved` draws similar papers, and `hidden` pushes them back. `known` does neither, and `less`
    lowers the paper's whole subject.
    """
    paper = find_paper(id)
    set_verdict(owner(request), paper, body.verdict)
    return JudgedPaper(paper=PaperSummary.of(paper), verdict=body.verdict)


@router.delete("/me/feedback/{int:id}", response={204: None})
def clear_verdict(request: HttpRequest, id: int) -> None:
    """Undo the verdict on a paper."""
    set_verdict(owner(request), find_paper(id), None)
