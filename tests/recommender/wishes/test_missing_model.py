"""Each runs in a process of its own, which has not loaded the model. The hub is mocked on loopback."""

import json
import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler
from urllib.request import urlopen

from recommender.language.on_demand import MISSING, ON_ITS_WAY
from tests.loopback import serving
from tests.support import STAYMATCH, served


class StalledHub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.set()
        self.server.released.wait(60)
        self.send_error(403)

    do_HEAD = do_GET


def test_a_command_still_answers_and_says_why_the_words_were_not_read(cities_db, tmp_path):
    command = [*STAYMATCH, "recommend", "--db", cities_db, "--city", "London", "--want", "bed", "--wish", "quiet"]
    environment = os.environ | {"STAYMATCH_MULTILINGUAL_MODEL": str(tmp_path)}
    done = subprocess.run([*command, "--json"], env=environment, capture_output=True, text=True, check=True)
    answer = json.loads(done.stdout)
    assert ([wish["id"] for wish in answer["wishes"]], answer["reading"]["problem"]) == (["bed"], MISSING)
    assert answer["results"]
    assert f"{tmp_path}, which lacks" in done.stderr


def test_words_that_were_to_name_the_place_say_why_they_did_not(cities_db, tmp_path):
    command = [*STAYMATCH, "recommend", "--db", cities_db, "--wish", "in Paris"]
    environment = os.environ | {"STAYMATCH_MULTILINGUAL_MODEL": str(tmp_path)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert f"{MISSING} Give either a city" in done.stderr


def test_a_server_answers_while_the_download_stalls(cities_db, tmp_path):
    with serving(StalledHub) as hub:
        hub.asked, hub.released = threading.Event(), threading.Event()
        environment = os.environ | {
            "HF_ENDPOINT": hub.address,
            "HF_HUB_CACHE": str(tmp_path),
            "HF_HUB_OFFLINE": "0",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "STAYMATCH_MULTILINGUAL_MODEL": "",
        }
        with served("serve", "--db", cities_db, env=environment) as site:
            first = json.load(urlopen(f"{site}/api/v1/recommendations?city=London&q=quiet"))
            assert hub.asked.wait(60)
            page = urlopen(f"{site}/?q=quiet&want=bed").read().decode()
        hub.released.set()
    assert first["results"]
    assert first["reading"]["problem"] == ON_ITS_WAY
    assert f"Your words were not read. {ON_ITS_WAY}" in page
    assert 'href="/?q=quiet&amp;want=bed:must"' in page
