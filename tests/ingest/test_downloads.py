"""Kaggle is mocked on loopback. The models are the real ones."""

import io
import json
import os
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

from tests.postgres import free_port
from tests.support import STAYMATCH

KAGGLE_TEST_PORT = 7777  # fixed by kagglehub


class Kaggle(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.asked.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as files:
            files.writestr(
                "Hotel_Reviews.csv", "Hotel_Name,Positive_Review,Negative_Review\nFern Inn,Great bed,Noisy\n"
            )
        self.send_response(200)
        self.send_header("Content-Type", "application/zip")
        self.send_header("Content-Length", str(len(archive.getvalue())))
        self.end_headers()
        self.wfile.write(archive.getvalue())

    def log_message(self, *args):
        pass


def ingest_from_kaggle(cache, db):
    env = os.environ | {"KAGGLE_API_ENVIRONMENT": "TEST", "KAGGLEHUB_CACHE": str(cache)}
    return subprocess.run(
        [*STAYMATCH, "ingest", "--kaggle", "--json", "--db", db], env=env, capture_output=True, text=True
    )


def test_kaggle_is_asked_once_and_then_cached(tmp_path, db):
    with HTTPServer(("127.0.0.1", KAGGLE_TEST_PORT), Kaggle) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        first = ingest_from_kaggle(tmp_path / "cache", db)
        server.shutdown()
    assert json.loads(first.stdout)["added"] == 1, first.stderr
    assert [asked["datasetSlug"] for asked in server.asked] == ["515k-hotel-reviews-data-in-europe"]
    assert json.loads(ingest_from_kaggle(tmp_path / "cache", db).stdout)["duplicates"] == 1

    offline = ingest_from_kaggle(tmp_path / "empty cache", db)
    assert offline.returncode == 1
    assert "archive.zip" in offline.stderr
    assert "Traceback" not in offline.stderr


def test_cached_models_load_without_a_network(sample_db):
    nowhere = f"http://127.0.0.1:{free_port()}"
    code = "from ingest.fitting.terms.pretrained import *\n"
    code += "print(spacy_tagger()('beds')[0].pos_, len(sentence_encoder().encode('bed')))"
    env = os.environ | {"HTTPS_PROXY": nowhere, "https_proxy": nowhere, "HF_ENDPOINT": nowhere}
    assert subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True).stdout == "NOUN 384\n"
