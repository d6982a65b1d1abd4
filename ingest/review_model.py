"""The review reader, as commands lend it to the site and to `recommend`. Nothing heavy is imported until it reads."""

from typing import TYPE_CHECKING

from recommender.domain.reviews import Polarity
from recommender.language.on_demand import OnDemandModel
from recommender.storage.snapshot import Snapshot, remembered
from recommender.wishes.review_reader import Judgement, NeedMention, ReadClause, ReadReview

if TYPE_CHECKING:
    from ingest.reading.findings import Findings
    from ingest.reading.models import Models
    from recommender.language.tagger import Tagger


class ReviewModel(OnDemandModel):
    reads = "Pasted reviews"

    def read(self, data: Snapshot, text: str) -> ReadReview:
        from ingest.reading.one_review import read_carefully

        self.tagger()  # or reading would wait for a download
        return _by_clause(read_carefully(text, _models(data)))

    def _make(self) -> "Tagger":
        from ingest.reading.one_review import careful_reader

        return careful_reader()


@remembered
def _models(data: Snapshot) -> "Models":
    from ingest.store.fits import usable_models

    return usable_models(data.connection)


def _by_clause(findings: "Findings") -> ReadReview:
    from ingest.columnar import rows_of

    opinions, needs, [reading] = rows_of(findings.opinions), rows_of(findings.needs), rows_of(findings.readings)
    clauses = {found.span_start: ReadClause(found.span_start, found.span_end) for found in (*opinions, *needs)}
    for said in opinions:
        judgement = Judgement(said.aspect, Polarity(said.polarity), said.confidence / 100)
        clauses[said.span_start].judgements.append(judgement)
    for said in needs:
        clauses[said.span_start].needs.append(NeedMention(said.need, said.has, said.confidence / 100))
    return ReadReview([clauses[start] for start in sorted(clauses)], reading.language, reading.is_foreign)


REVIEW_MODEL = ReviewModel()
