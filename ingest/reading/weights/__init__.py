"""The shipped weights. CARD.md describes them, and `python -m training` rebuilds them."""

import hashlib
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
QUICK, CAREFUL = FOLDER / "quick.onnx", FOLDER / "careful.npz"
KNOWN_WORDS, CALIBRATION = FOLDER / "words.json", FOLDER / "calibration.json"
STARTER = FOLDER / "starter.npz"


@cache
def weights_digest() -> str:
    files = QUICK, CAREFUL, KNOWN_WORDS, CALIBRATION, STARTER
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
