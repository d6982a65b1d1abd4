"""The search page as text, for tests that need no browser."""

import html
import re


class Page:
    def __init__(self, client, address):
        answer = client.get(address, follow_redirects=True)
        assert answer.status_code == 200
        self._client, self.html, self.query = client, answer.text, answer.request.args
        self.reading = self.html[self.html.index('id="reading"') : self.html.index('id="map-toggle"')]
        self.heading = plain(re.search(r'id="results-heading".*?>(.*?)</h2>', self.html)[1])
        self.chips = list(
            map(plain, re.findall(r'<(?:summary|span class="face").*?>(.*?</strong>.*?)</span>', self.reading, re.S))
        )
        self.offers = list(map(plain, re.findall(r'<a class="read unused".*?>(.*?)</a>', self.reading, re.S)))

    def click(self, chip, text=""):
        """The first link of that chip with the text in it."""
        after = self.reading[self.reading.index(f'data-chip="chip-{chip}"') :]
        links = re.findall(r'href="([^"]+)"(.*?)</a>', after, re.S)
        return Page(self._client, html.unescape(next(address for address, rest in links if text in rest)))


def plain(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())
