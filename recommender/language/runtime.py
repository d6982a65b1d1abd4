"""Running an ONNX graph."""

import os
import sys
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

_CPU, _GPU = "CPUExecutionProvider", "CUDAExecutionProvider"
_IN_FULL_FLOATS = {"use_tf32": 0}  # in its shorter ones, a text's findings can depend on the rest of the batch

# Before it is imported: by the time its own switch can be called, it has made a device id and a report for its maker.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


@cache
def has_gpu() -> bool:
    """A build of the runtime for CUDA offers it even where there is no card, so a trial decides."""
    import onnxruntime

    if _GPU not in onnxruntime.get_available_providers():
        return False
    from recommender.language.export import trial_graph

    with redirect_stdout(sys.stderr):  # it prints what is missing, and stdout may be JSON
        onnxruntime.preload_dlls()  # pip puts CUDA's libraries where the system does not look
        return _GPU in open_session(trial_graph(), on_gpu=True).get_providers()


def open_session(graph: Path | bytes, on_gpu: bool = False) -> "InferenceSession":
    """On one thread: work is shared out between processes, and results must not depend on the number of cores."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # it would keep a plan for every length of text
    return onnxruntime.InferenceSession(graph, options, providers=[(_GPU, _IN_FULL_FLOATS), _CPU] if on_gpu else [_CPU])
