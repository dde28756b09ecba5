"""`lanescope report`, and the table `findings`."""

import json
from base64 import b64decode
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from lanescope.core.demo.planting import planted_scenario
from lanescope.core.demo.scenario import SlowRank
from lanescope.core.text import english
from tests.device_time import gpu_task
from tests.gpu_clusters import write_gpu_cluster
from tests.traces import complete, event, index_here, write_trace

MARKUP = "<img src=x>"


class Read(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.sources, self.text = set(), [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture(autouse=True)
def _one_application(qapp, monkeypatch):
    """The command chooses a platform and a language for the whole process."""
    from lanescope.widgets.appearance import change_appearance

    monkeypatch.setenv("QT_QPA_PLATFORM", qapp.platformName())
    yield
    change_appearance("en", "light")


def exposed(folder, name, length=500):
    events = [*gpu_task(f"k{MARKUP}", 100, 900), *gpu_task(f"nccl{MARKUP}", 1000, length, stream=8)]
    path = write_trace(folder, events, name)
    index_here(path)
    return path


def test_the_table_serves_a_single_rank(lanescope, tmp_path):
    done = lanescope("table", exposed(tmp_path, "a.json"), "findings", "--format", "json")
    [row] = json.loads(done.out)
    wanted = {"kind": "exposed_communication", "time_at_stake_ns": 500_000, "start_ns": 1_000_000}
    assert row | wanted == row


def test_text_from_files_stays_text_and_nothing_is_fetched(lanescope, tmp_path):
    paths = exposed(tmp_path, "a&amp;b.json"), exposed(tmp_path, "base.json", 200)
    output = tmp_path / "report.html"
    assert lanescope("report", paths[0], "--baseline", paths[1], "-o", output).status == 0
    page = Read(output)
    assert not page.tags & {"script", "link", "a", "svg"}
    assert all(each.startswith("data:image/") for each in page.sources)
    for text in ("a&amp;b.json", f"nccl{MARKUP} has 500 µs of it.", "Step Changes", "+300"):
        assert text in page.text
    [waterfall] = [b64decode(x.partition(",")[2]) for x in page.sources if "svg" in x[:20]]
    assert f"nccl{MARKUP}" in "".join(ElementTree.fromstring(waterfall).itertext())


def test_a_cluster_in_chinese_and_a_bad_rank_beside_it(lanescope, tmp_path):
    folder = write_gpu_cluster(tmp_path / "job", planted_scenario(0, SlowRank, ranks=3))
    write_trace(folder, b'{"traceEvents": [', "rank-3.pt.trace.json")
    done = lanescope("report", folder, "-o", tmp_path / "report.html", "--lang", "zh_CN")
    assert (done.status, len(done.errors)) == (0, 1)
    page = Read(tmp_path / "report.html")
    assert all(each in page.text for each in ("慢卡", "概览", "rank-3.pt.trace.json"))
    assert sum("svg" in each[:20] for each in page.sources) == 2


def test_a_trace_without_a_device_says_what_findings_need(lanescope, tmp_path):
    path = write_trace(tmp_path, [complete("main", 1, 5)])
    assert lanescope("report", path, "-o", tmp_path / "report.html").status == 0
    assert "Findings need the tasks of a device" in Read(tmp_path / "report.html").text


def test_counters_alone_are_drawn_unfolded(lanescope, tmp_path):
    def height(count):
        events = [event("C", f"c{n}", ts, args={"v": ts}) for n in range(count) for ts in (1, 9)]
        index_here(path := write_trace(tmp_path, events))
        assert lanescope("report", path, "-o", tmp_path / "report.html").status == 0
        [picture] = Read(tmp_path / "report.html").sources
        return int.from_bytes(b64decode(picture.partition(",")[2])[20:24])

    assert height(51) > height(2)


def test_a_refused_report_leaves_the_earlier_one(lanescope, tmp_path):
    path, output = exposed(tmp_path, "a.json"), tmp_path / "out/report.html"
    done = lanescope("report", path, "-o", output)
    assert (done.status, f"{output}" in done.errors[0]) == (1, True)
    output.parent.mkdir()
    output.write_text("earlier")
    baseline = write_trace(tmp_path, [complete("main", 1, 5)])
    assert lanescope("report", path, "--baseline", baseline, "-o", output).status == 1
    assert [each.read_text() for each in output.parent.iterdir()] == ["earlier"]


def test_it_never_replaces_its_input(lanescope, tmp_path):
    path = exposed(tmp_path, "trace.html")
    before = path.read_bytes()
    assert (lanescope("report", path, "-o", path).status, path.read_bytes()) == (1, before)


def test_a_refusal_is_in_english_whatever_the_language_of_the_report(lanescope, tmp_path):
    path, bare = exposed(tmp_path, "a.json"), write_trace(tmp_path, [complete("main", 1, 5)])
    for own, baseline in ((path, bare), (bare, path)):
        output = tmp_path / "report.html"
        done = lanescope("report", own, "--baseline", baseline, "--lang", "zh_CN", "-o", output)
        assert done.status == 1
        assert english("analysis.step-changes.needs") in done.errors[-1]
