"""The steps from labels to shipped weights, in order. Each leaves a file in the work folder, and is done once."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ingest.reading.quick import QuickReader
from ingest.reading.quick_words import QuickWords
from ingest.workers.pool import local_workers
from recommender.language.tagger import Tagger
from training.careful import train_careful
from training.corpus import BoxText, measured_wordings, review_texts, wording
from training.examples import load_labelled
from training.quick import commonest_words, train_quick, with_variety
from training.slimming import slimming_sentences, train_slim
from training.teaching import choose_sentences, load_sentences, save_sentences, taught_examples
from training.wishes.markup import load_requests
from training.wishes.reader import train_wishes

SCOUT_EPOCHS, QUICK_EPOCHS = 4, 6


@dataclass(frozen=True)
class Recipe:
    data: Path
    work: Path

    def careful(self) -> Path:
        def make(out: Path) -> None:
            train_careful(load_labelled(self.data).training, self.work / "careful.pt", out)

        return self._once("careful.npz", make)

    def wishes(self) -> Path:
        def make(out: Path) -> None:
            train_wishes(load_requests(), self.careful(), self.work / "wishes.pt", out)

        return self._once("wishes.npz", make)

    def known_words(self) -> list[str]:
        def make(out: Path) -> None:
            out.write_text(json.dumps(commonest_words(found.text for found in review_texts(self.data))))

        return list(json.loads(self._once("known.json", make).read_text()))

    def scout(self) -> Path:
        """A quick reader that saw the labels alone."""

        def make(out: Path) -> None:
            epochs = [with_variety(load_labelled(self.data).training, seed) for seed in range(SCOUT_EPOCHS)]
            train_quick(epochs, self.known_words(), self.work / "scout.pt", out)

        return self._once("scout.onnx", make)

    def sentences(self) -> Path:
        def make(out: Path) -> None:
            scout = QuickReader(self.scout(), self.work / "scout.npy", QuickWords(self.known_words()))
            save_sentences(choose_sentences(review_texts(self.data), scout, self._left_out()), out)

        return self._once("sentences.json", make)

    def quick(self) -> Path:
        def make(out: Path) -> None:
            sentences = load_sentences(self.sentences())
            Tagger(self.careful()).prepare()
            with local_workers(len(sentences), os.cpu_count() or 1) as workers:
                taught = list(taught_examples(sentences, self.careful(), self.work / "lessons", workers))
            labelled = load_labelled(self.data).training
            epochs = [taught + with_variety(labelled, seed) for seed in range(QUICK_EPOCHS)]
            train_quick(epochs, self.known_words(), self.work / "quick.pt", out)

        return self._once("quick.onnx", make)

    def slim(self) -> Path:
        def make(out: Path) -> None:
            labelled = [one for one in load_labelled(self.data).training if one.language == "en"]
            chosen = load_sentences(self.sentences()) + [BoxText(one.box, one.text) for one in labelled]
            sentences = slimming_sentences(review_texts(self.data), chosen, self._left_out())
            train_slim(sentences, self.known_words(), self.quick(), self.work / "slim.pt", out)

        return self._once("slim.onnx", make)

    def _left_out(self) -> set[str]:
        held_out = {wording("".join(example.words)) for example in load_labelled(self.data).held_out}
        return held_out | measured_wordings(self.data)

    def _once(self, name: str, make: Callable[[Path], None]) -> Path:
        path, unfinished = self.work / name, self.work / f"unfinished-{name}"
        if not path.exists():
            print(f"Making {name}", flush=True)
            make(unfinished)
            unfinished.replace(path)
        return path
