"""The wish reader's shipped weights. CARD.md describes them, and `python -m training` rebuilds them."""

from pathlib import Path

WISHES = Path(__file__).parent / "wishes.npz"
