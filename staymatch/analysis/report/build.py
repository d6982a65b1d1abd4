"""The report's numbers, and the page that shows them."""

from dataclasses import dataclass
from pathlib import Path

from ingest.fitting.sentiment.classifiers import CLASS_NAMES
from ingest.fitting.sentiment.metrics import ROC_GRID
from ingest.progress import Progress
from recommender.directory.inventory import latest_metrics
from recommender.domain.answers import StoredJson
from recommender.storage.snapshot import Snapshot
from staymatch.analysis import charts
from staymatch.analysis.pages import write_page
from staymatch.analysis.report import clusters
from staymatch.analysis.report.aspects import AspectExamples, describe_aspects
from staymatch.analysis.report.corpus import Corpus, describe_corpus
from staymatch.analysis.report.plain_protocol import PlainProtocol, run_plain_protocol
from staymatch.analysis.report.term_pictures import draw_terms

CITIES_DRAWN = 12


@dataclass(frozen=True)
class Report:
    """A part is None where there was too little text for it."""

    data: Corpus
    sentiment: StoredJson | None
    plain_protocol: PlainProtocol | None
    clustering: StoredJson | None
    aspects: list[AspectExamples]


def report_numbers(data: Snapshot, progress: Progress) -> Report:
    metrics = latest_metrics(data)
    with progress.stage("Describing the data and the aspects"):
        corpus, aspects, terms = describe_corpus(data), describe_aspects(data), clusters.load_terms(data)
        clusterings = clusters.compare_clusterings(terms, metrics["aspects"]) if terms else None
    return Report(
        data=corpus,
        sentiment=metrics["sentiment"],
        plain_protocol=run_plain_protocol(data, progress),
        clustering=clusterings,
        aspects=aspects,
    )


def write_report(data: Snapshot, numbers: Report, path: Path, progress: Progress) -> None:
    with progress.stage("Drawing"):
        pictures = _draw_corpus(numbers.data)
        if sentiment := numbers.sentiment:
            for name in CLASS_NAMES:
                curves = {model["name"]: model["weak_labels"]["roc"][name] for model in sentiment["candidates"]}
                pictures[f"roc_{name}"] = charts.roc_curves(ROC_GRID.tolist(), curves)
        terms = clusters.load_terms(data)
        write_page(path, "report.html", pictures=pictures, term_pictures=terms and draw_terms(terms), **vars(numbers))


def _draw_corpus(corpus: Corpus) -> dict[str, str | None]:
    lengths = {
        polarity: (list(counts), [100 * count / sum(counts.values()) for count in counts.values()])
        for polarity, counts in corpus.clause_lengths.items()
        if any(counts.values())
    }
    colours = [{"negative": charts.BAD, "neutral": charts.GREY, "positive": charts.GOOD}[name] for name in lengths]
    return {
        "city": charts.bars(dict(list(corpus.by_city.items())[:CITIES_DRAWN])),
        "month": charts.columns(corpus.by_month, "Reviews") if corpus.by_month else None,
        "purpose": charts.bars(corpus.by_purpose),
        "party": charts.bars(corpus.by_party),
        "score": charts.columns(corpus.by_score, "Reviews") if any(corpus.by_score.values()) else None,
        "length": charts.lines(lengths, "Characters (the last step: or more)", "% of opinions", colours)
        if lengths
        else None,
        "praise": charts.word_cloud(corpus.praised_terms, charts.GOOD),
        "complaints": charts.word_cloud(corpus.complained_of_terms, charts.BAD),
    }
