import json
import os
import subprocess
import sys
from xml.etree import ElementTree

from lanescope.core.notebook import read_table
from tests.graph_files import NODES, write_graph, write_run

PROGRAM = "import sys; from lanescope.app.cli import main; sys.exit(main())"


def texts(path):
    return {each.text.strip() for each in ElementTree.parse(path).findall(".//{*}text")}


def test_export_needs_no_display(tmp_path):
    picture, settings = tmp_path / "graph.svg", dict(os.environ)
    for name in ("DISPLAY", "QT_QPA_PLATFORM"):
        settings.pop(name, None)
    arguments = "export", write_graph(tmp_path), "graph", "-o", picture, "--depth", "0"
    subprocess.run([sys.executable, "-c", PROGRAM, *arguments], env=settings, check=True)
    assert {"Default", "Gradients", "35 operators"} < texts(picture)
    assert "net" not in texts(picture)


def test_export_of_a_run(lanescope, qapp, tmp_path):
    run, picture = write_run(tmp_path / "run"), tmp_path / "graph.svg"
    assert (
        lanescope("export", run, "graph", "-o", picture, "--depth", 9, "--simplified").status == 0
    )
    assert ("卷积" in texts(picture), "Gradients" in texts(picture)) == (True, False)
    assert lanescope("export", run, "data-graph", "-o", picture).status == 0
    assert texts(picture) == {"MnistDataset", "Map", "Resize", "Batch"}


def test_one_of_several_graphs_must_be_chosen(lanescope, qapp, tmp_path):
    write_run(tmp_path / "logs/first")
    write_graph(tmp_path / "logs/first")
    arguments = "export", tmp_path / "logs", "graph", "-o", tmp_path / "graph.png"
    status, _, [error] = lanescope(*arguments)
    assert (status, error.endswith("--graph: first, first/ms_output.pb")) == (1, True)
    assert "no graph named x" in lanescope(*arguments, "--graph", "x").errors[0]
    assert lanescope(*arguments, "--graph", "./first").status == 0
    assert (tmp_path / "graph.png").read_bytes().startswith(b"\x89PNG")
    frame = read_table(tmp_path / "logs", "graph-nodes")
    assert frame["graph"].value_counts().tolist() == [len(NODES)] * 2


def test_the_table_has_a_row_for_each_operator(lanescope, tmp_path):
    path = write_graph(tmp_path)
    assert "graph-nodes" in lanescope("table", path).out
    rows = json.loads(lanescope("table", path, "graph-nodes", "--format", "json").out)
    assert len(rows) == len(NODES)
    assert (rows[0]["path"], rows[0]["type"]) == ("Default/net/卷积/Conv2D-op1", "Conv2D")
    assert lanescope("table", path, "graph-nodes", "--rank", 0).status == 1
    counted = lanescope("sql", path, "select count(*) n from graph_nodes", "--format", "json")
    assert json.loads(counted.out) == [{"n": len(NODES)}]


def test_info_counts_graphs_and_runs_and_names_a_damaged_one(lanescope, tmp_path):
    cut = write_graph(tmp_path / "graphs", "cut.pb")
    cut.write_bytes(cut.read_bytes()[:-40])
    status, out, [error] = lanescope("info", cut)
    assert (status, out, str(cut) in error) == (1, "", True)
    write_graph(tmp_path / "graphs")
    report = json.loads(lanescope("info", tmp_path / "graphs", "--json").out)
    assert (report["kind"], report["graphs"][0]["op_nodes"]) == ("graph", len(NODES))
    assert report["refused"][0]["file"] == str(cut)
    report = json.loads(lanescope("info", write_run(tmp_path / "run"), "--json").out)
    assert (report["kind"], len(report["runs"])) == ("training", 1)
