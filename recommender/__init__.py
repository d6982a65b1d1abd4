"""The core: storage, the aspect catalogue, places, ranking and evidence. It loads no language model."""
