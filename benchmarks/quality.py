"""Score staymatch from outside, through its command line, against what real guests said.

    python -m benchmarks.quality DATA ratings backtest

ratings      aspect scores against the category ratings that Booking.com's guests gave the same hotels
backtest     ingest the past, recommend, then count what later guests complained about
tripadvisor  another site, text only, against its guests' category ratings
evidence     how many of each city's top ten for the commonest aspects have five mentions or more
sentences    aspects and polarity against sentences labelled by people
facilities   hotels that pass "must have a pool" and the like, against their listed facilities

Each run starts from new databases, unless --reuse finds finished ones in --work. The exit status is 1
when a figure misses its floor in the folder's floors.json. The backtest's sampling error is about 0.025.
"""

import argparse
import io
import json
import re
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

BOOKING = "booking/Hotel_Reviews.csv.gz"
CITIES = {
    "Kingdom": "London",
    "France": "Paris",
    "Spain": "Barcelona",
    "Italy": "Milan",
    "Austria": "Vienna",
    "Netherlands": "Amsterdam",
}
# A site's rating category, where it is wider than one of our aspects.
CATEGORIES = {"comfort": ["bed", "room"], "rooms": ["room", "bed", "space", "bathroom"]}
# The six topics on which the labelled sentences agree.
TOPICS = {
    "location": "location",
    "view": "location",
    "staff": "service",
    "checkin": "service",
    "breakfast": "food",
    "dining": "food",
    "value": "value",
    "cleanliness": "cleanliness",
    **dict.fromkeys(["room", "space", "bed", "bathroom", "climate", "amenities", "quiet"], "rooms"),
}
MUSTS = {
    "pool": "must have a pool",
    "gym": "must have a gym",
    "spa": "must have a spa",
    "restaurant": "must have a restaurant",
    "pets": "must allow dogs",
}

COMMONEST_ASPECTS, ENOUGH_MENTIONS = 12, 5
OWN_FLOORS = {"evidence": {"worst city": 0.9}}


class Product:
    def __init__(self, command: str, work: Path, reuse: bool):
        self.command, self.work = shlex.split(command), work
        self.ready = {marker.stem for marker in work.glob("*.ready")} if reuse else set()

    def run(self, *args: object, stdin: str = "") -> str:
        try:
            done = subprocess.run(
                [*self.command, *map(str, args)], input=stdin, capture_output=True, text=True, timeout=1800
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            sys.exit(f"`{args[0]}` did not run to its end: {error}")
        if done.returncode:
            sys.exit(f"{done.stderr[-2000:]}\n`{args[0]}` failed with status {done.returncode}")
        return done.stdout

    def ingest(self, name: str, source: Path) -> Path:
        db = self.work / f"{name}.db"
        if name not in self.ready:
            for old in self.work.glob(f"{name}.*"):
                old.unlink()
            start = time.monotonic()
            self.run("ingest", source, "--db", db)
            print(f"ingested {source.name} in {time.monotonic() - start:.0f} s")
            db.with_suffix(".ready").touch()
            self.ready.add(name)
        return db


def key(hotel: str, city: str) -> str:
    """Identify a hotel whether or not its spacing and case were tidied, or its lost letters restored with accents."""
    return re.sub(r"[^a-z0-9|]", "", f"{hotel}|{city}".lower()).replace("hotel", "htel")


def keyed(table: pd.DataFrame) -> pd.DataFrame:
    return table.set_index(pd.Index(map(key, table["hotel"], table["city"]), name="key"))


def booking_reviews(data: Path) -> pd.DataFrame:
    reviews = pd.read_csv(data / BOOKING, dtype=str, keep_default_na=False)
    city = reviews["Hotel_Address"].str.split().str[-1].map(CITIES)
    return keyed(reviews.assign(hotel=reviews["Hotel_Name"], city=city))


def agreement(product: Product, db: Path, gold_file: Path, stars: pd.Series | None = None) -> pd.DataFrame:
    """Spearman correlation with guests' ratings for each category, averaged over cities."""
    gold = keyed(pd.read_csv(gold_file, dtype={"hotel": str}))
    exported = keyed(pd.read_csv(io.StringIO(product.run("export", "scores", "--db", db)), dtype={"hotel": str}))
    scores = exported.pivot_table(index="key", columns="aspect", values="score")
    if (found := gold.index.isin(scores.index).mean()) < 0.98:
        sys.exit(f"only {found:.0%} of the rated hotels are in the export under their name and city")
    scores = scores.reindex(gold.index)
    scores = scores.fillna(scores.mean())

    def spearman(ours: pd.Series, category: str) -> float:
        return pd.Series(
            [ours.reindex(g.index).corr(g[category], method="spearman") for _, g in gold.groupby("city")]
        ).mean(skipna=False)

    table = {}
    for category in gold.columns.drop(["hotel", "city"]):
        aspects = CATEGORIES.get(category, [category])
        if missing := set(aspects) - set(scores.columns):
            sys.exit(f"the export has no scores for {sorted(missing)}")
        table[category] = {"ours": spearman(scores[aspects].mean(axis=1), category)}
        if stars is not None:
            table[category]["by guest score"] = spearman(stars, category)
    return pd.DataFrame(table)


def ratings(product: Product, data: Path) -> dict[str, float]:
    stars = booking_reviews(data)["Reviewer_Score"].astype(float).groupby("key").mean()
    table = agreement(product, product.ingest("booking", data / BOOKING), data / "booking/guest-ratings.csv", stars)
    print(table.assign(mean=table.mean(axis=1)).round(3).to_string())
    lead = table.loc["ours"] - table.loc["by guest score"]
    return {"spearman": table.loc["ours"].mean(skipna=False), "smallest lead": lead.min(skipna=False)}


def tripadvisor(product: Product, data: Path) -> dict[str, float]:
    db = product.ingest("tripadvisor", data / "tripadvisor/reviews.csv.gz")
    table = agreement(product, db, data / "tripadvisor/guest-ratings.csv")
    print(table.round(3))
    return {"spearman": table.loc["ours"].mean(skipna=False)}


def backtest(product: Product, data: Path) -> dict[str, float]:
    """Share of later guests who complain of an aspect at each city's top ten hotels for it."""
    plan = json.loads((data / "booking/backtest.json").read_text())
    reviews = booking_reviews(data)
    is_past = pd.to_datetime(reviews["Review_Date"], format="%m/%d/%Y") < plan["cutoff"]
    past, future = reviews[is_past], reviews[~is_past]
    source = product.work / "reviews-before-cutoff.csv"
    past.drop(columns=["hotel", "city"]).assign(Average_Score="").to_csv(source, index=False)
    db = product.ingest("past", source)

    before, after = past.groupby("key").size(), future.groupby("key").size()
    judged = before.index[before >= 20].intersection(after.index[after >= 30])
    city = past.groupby("key")["city"].first()[judged]
    stars = past["Reviewer_Score"].astype(float).groupby("key").mean()[judged]
    rows, well_known = [], []
    for aspect, pattern in plan["complaints"].items():
        rate = 100 * future["Negative_Review"].str.contains(pattern, case=False).groupby("key").mean()
        for name, hotels in stars.groupby(city):
            answer = product.run("recommend", "--db", db, "--city", name, "--want", aspect, "--limit", 500, "--json")
            ranked = [key(hotel["name"], name) for hotel in json.loads(answer)["results"]]
            if len(set(ranked) & set(before.index)) < 0.98 * len(ranked):
                sys.exit(f"the results for {aspect} in {name} repeat hotels, or hold ones that are not in that city")
            well_known += [before.get(hotel, 0) >= 20 for hotel in ranked[:10]]
            top = [hotel for hotel in ranked if hotel in hotels.index][:10]
            if len(top) < 10:
                sys.exit(f"fewer than ten known hotels were recommended for {aspect} in {name}")
            rows.append((aspect, rate[top].mean(), rate[hotels.nlargest(10).index].mean(), rate[hotels.index].mean()))
    table = pd.DataFrame(rows, columns=["% complaining", "ours", "by guest score", "any hotel"])
    table = table.groupby("% complaining").mean()
    print(table.T.round(2).to_string())
    return {
        "complaints avoided": 1 - table["ours"].sum() / table["by guest score"].sum(),
        "top ten with 20 reviews": sum(well_known) / len(well_known),
    }


def evidence(product: Product, data: Path) -> dict[str, float]:
    """Share of each city's top ten hotels that enough guests mention. With one wish, the list is in score order."""
    scores = pd.read_csv(
        io.StringIO(product.run("export", "scores", "--db", product.ingest("booking", data / BOOKING)))
    )
    scores["mentions"] = scores[["praise", "neutral", "complaints"]].sum(axis=1)
    commonest = scores.groupby("aspect")["mentions"].sum().nlargest(COMMONEST_ASPECTS).index
    ranked = scores[scores["aspect"].isin(commonest)].sort_values("score", ascending=False, kind="stable")
    top = ranked.groupby(["city", "aspect"]).head(10)
    table = top.assign(known=top["mentions"] >= ENOUGH_MENTIONS).pivot_table("known", index="aspect", columns="city")
    print(table.round(2).to_string())
    return {"worst city": table.mean().min()}


def f1(found: set, true: set) -> float:
    return 2 * len(found & true) / (len(found) + len(true))


def sentences(product: Product, data: Path) -> dict[str, float]:
    """Micro-F1 over (sentence, topic, polarity), with the models fitted on the Booking.com reviews."""
    db, figures = product.ingest("booking", data / BOOKING), {}
    for path in sorted((data / "sentences").glob("*.jsonl")):
        rows = [json.loads(line) for line in path.read_text().splitlines()]
        answers = product.run("analyze", "--db", db, stdin="".join(row["text"] + "\n" for row in rows)).splitlines()
        if len(answers) != len(rows):
            sys.exit(f"analyze answered {len(rows)} texts with {len(answers)} lines")
        opinions = [(i, o) for i, answer in enumerate(answers) for o in json.loads(answer)["opinions"]]
        if any(not o["quote"] or o["quote"] not in rows[i]["text"] for i, o in opinions):
            sys.exit("a quote is not a span of its text")
        true = {(i, *label) for i, row in enumerate(rows) for label in row["labels"]}
        found = {(i, TOPICS[o["aspect"]], o["polarity"]) for i, o in opinions if o["aspect"] in TOPICS}
        negative = f1(*({x for x in side if x[2] == "negative"} for side in (found, true)))
        print(
            f"{path.stem}: topic F1 {f1({x[:2] for x in found}, {x[:2] for x in true}):.3f}, "
            f"with polarity {f1(found, true):.3f}, complaints alone {negative:.3f}"
        )
        figures |= {path.stem: f1(found, true), f"{path.stem} complaints": negative}
    return figures


def facilities(product: Product, data: Path) -> dict[str, float]:
    """The lists are five years newer than the reviews, and miss some facilities."""
    db = product.ingest("booking", data / BOOKING)
    listed = keyed(pd.read_csv(data / "booking/facilities.csv", dtype={"hotel": str}))
    counts = {}
    for need, wish in MUSTS.items():
        known, passed = listed.dropna(subset=need), set()
        for city in known["city"].unique():
            answer = product.run("recommend", "--db", db, "--city", city, "--wish", wish, "--limit", 500, "--json")
            passed |= {key(hotel["name"], city) for hotel in json.loads(answer)["results"]}
        passes = known.index.isin(passed)
        counts[need] = {"list it": known[need].sum(), "pass": passes.sum(), "both": known[need][passes].sum()}
    table = pd.DataFrame(counts).astype(int)
    print(table.to_string())
    totals = table.sum(axis=1)
    return {"precision": totals["both"] / max(totals["pass"], 1), "recall": totals["both"] / totals["list it"]}


def main() -> int:
    tests = {test.__name__: test for test in (ratings, backtest, tripadvisor, evidence, sentences, facilities)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the data folder that docs/quality.md describes")
    parser.add_argument("tests", nargs="+", choices=tests)
    parser.add_argument("--program", default=shlex.quote(str(Path(sys.executable).with_name("staymatch"))))
    parser.add_argument("--work", type=Path, help="where to keep the databases (default: nowhere)")
    parser.add_argument("--reuse", action="store_true", help="keep the databases of an earlier run")
    args = parser.parse_args()
    scratch = tempfile.TemporaryDirectory()
    work = args.work or Path(scratch.name)
    work.mkdir(parents=True, exist_ok=True)
    product = Product(args.program, work, args.reuse)
    floors = OWN_FLOORS | json.loads((args.data / "floors.json").read_text())
    verdicts = []
    for name in args.tests:
        for figure, value in tests[name](product, args.data).items():
            floor = floors[name][figure]
            verdicts.append((value >= floor, f"{name} {figure} {value:.3f} (floor {floor})"))
    print("; ".join(text if ok else f"SHORT {text}" for ok, text in verdicts))
    return int(not all(ok for ok, _ in verdicts))


if __name__ == "__main__":
    sys.exit(main())
