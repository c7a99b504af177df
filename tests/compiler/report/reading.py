"""Reading a report without a browser."""

from html.parser import HTMLParser

from tests.compiling import playproof, write_files


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.verdicts, self.text, self._in_verdict = [], [], "", False
        self.feed(path.read_text(encoding="utf-8"))

    @property
    def words(self):
        return " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if dict(attributes).get("class", "").startswith("verdict"):
            self._in_verdict = True
            self.verdicts.append("")

    def handle_endtag(self, tag):
        self._in_verdict &= tag != "p"

    def handle_data(self, data):
        self.text += data
        if self._in_verdict:
            self.verdicts[-1] += data


def reported(folder, text, *options):
    write_files(folder, {"content.play": text})
    ran = playproof("report", folder, "-o", folder / "report.html", "--matches", 6, "--workers", 1, *options)
    return ran.status, Page(folder / "report.html")
