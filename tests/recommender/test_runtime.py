import os
import subprocess
import sys

OPEN_A_GRAPH = """
from recommender.language.export import trial_graph
from recommender.language.runtime import has_gpu, open_session

open_session(trial_graph(), has_gpu())
"""


def test_the_runtime_keeps_no_device_id_and_no_reports(tmp_path):
    """The environment is bare, or the child would inherit this process's setting."""
    bare = {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    subprocess.run([sys.executable, "-c", OPEN_A_GRAPH], env=bare, check=True)
    assert [path for path in tmp_path.rglob("*") if "onnxruntime" in str(path.relative_to(tmp_path))] == []
