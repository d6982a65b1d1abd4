"""The shipped weights. CARD.md describes them, and `python -m training` rebuilds them."""

import hashlib
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
QUICK, SLIM, CAREFUL = FOLDER / "quick.onnx", FOLDER / "slim.onnx", FOLDER / "careful.npz"
KNOWN_WORDS, CALIBRATION = FOLDER / "words.json", FOLDER / "calibration.json"
WORD_VECTORS, STARTER = FOLDER / "words.npy", FOLDER / "starter.npz"


@cache
def weights_digest() -> str:
    files = QUICK, SLIM, CAREFUL, KNOWN_WORDS, WORD_VECTORS, CALIBRATION, STARTER
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
