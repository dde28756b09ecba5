from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage

from lanescope.core.errors import RefusedError
from lanescope.core.operator.amounts import ABSENT
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.diagram.figures import BANDWIDTH, REQUESTS
from lanescope.core.operator.diagram.layout import Box
from lanescope.core.operator.diagram.topology import FRAME, known_paths
from lanescope.core.operator.memory_workload import block_figures
from lanescope.widgets.appearance import change_appearance
from lanescope.widgets.language import tr
from lanescope.widgets.operator.memory.colours import peak_colour
from lanescope.widgets.operator.memory.export import export_memory_workload
from lanescope.widgets.operator.memory.picture import Picture
from tests.memory_workloads import VARIANTS, diagram, opened, operator, path, random_diagram

MINUS = "\N{MINUS SIGN}"


@pytest.fixture(autouse=True)
def plain_appearance(qapp):
    change_appearance("en", "light")
    yield
    change_appearance("en", "light")


def figures_of(own, baseline=None, shown_as=BANDWIDTH):
    return block_figures(OperatorRequest(own, baseline, translate=tr), 0, shown_as)


def words(lines):
    return [" ".join(text for text, _ in line) for line in lines]


def overlap(a, b):
    across = min(a.right, b.right) - max(a.left, b.left)
    return min(across, min(a.bottom, b.bottom) - max(a.top, b.top)) > 1e-6


def holds(outer, inner):
    return all(
        a <= b for a, b in zip((*outer[:2], *inner[2:]), (*inner[:2], *outer[2:]), strict=True)
    )


def strokes(placed):
    """As wide as the widest line."""
    for ends in pairwise(placed.points):
        (left, top), (right, bottom) = sorted(ends)
        assert (left == right) != (top == bottom)
        across, down = 2.1 * (left == right), 2.1 * (top == bottom)
        yield Box(left - across, top - down, right + across, bottom + down)


def is_on_edge(point, box):
    x, y = point
    is_beside = x in (box.left, box.right) and box.top + 4 < y < box.bottom - 4
    return is_beside or (y in (box.top, box.bottom) and box.left + 4 < x < box.right - 4)


def check_clean(picture):
    layout = picture.layout
    frames = [box for node, box in layout.nodes.items() if node.kind == FRAME]
    nodes = [box for node, box in layout.nodes.items() if node.kind != FRAME]
    labels = [placed.label for placed in layout.arrows if placed.label]
    lines = [(placed.arrow.path, box) for placed in layout.arrows for box in strokes(placed)]
    assert all(holds(Box(0, 0, *layout.size), box) for box in frames + nodes + labels)
    assert not any(
        overlap(*pair) for boxes in (nodes + labels, frames) for pair in combinations(boxes, 2)
    )
    for box in nodes + labels:
        assert [path_id for path_id, line in lines if overlap(line, box)] == []
        assert all(holds(frame, box) or not overlap(frame, box) for frame in frames)
    for (one, a), (other, b) in combinations(lines, 2):
        runs_along = min(a.right, b.right) - max(a.left, b.left) > 5 or (
            min(a.bottom, b.bottom) - max(a.top, b.top) > 5
        )
        assert one == other or not (overlap(a, b) and runs_along)
    for placed in layout.arrows:
        assert is_on_edge(placed.points[0], layout.nodes[placed.arrow.source])
        assert is_on_edge(placed.points[-1], layout.nodes[placed.arrow.target])
        if label := placed.label:
            near = Box(label.left - 10, label.top - 4, label.right + 10, label.bottom + 4)
            assert any(overlap(near, line) for line in strokes(placed))
    for node, caption in picture.figures.nodes.items():
        (width, height), box = picture.lettering.size(caption.lines), layout.nodes[node]
        assert width < box.right - box.left
        assert height < box.bottom - box.top


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_nothing_overlaps(tmp_path, language):
    change_appearance(language)
    for variant, (family, op_type, _) in VARIANTS.items():
        bare = diagram([], soc=family, op_type=op_type)
        short, long = random_diagram(variant), random_diagram(variant, 1, largest=10**12)
        bare, short, long = (
            operator(tmp_path / f"{variant}{n}", [each])
            for n, each in enumerate((bare, short, long))
        )
        for sides in ((bare,), (short,), (long,), (short, bare), (short, long), (long, long)):
            for shown_as in (BANDWIDTH, REQUESTS):
                picture = Picture(figures_of(*sides, shown_as=shown_as))
                check_clean(picture)
            picture.spread((3000, 2000))
            check_clean(picture)


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_path_has_one_label_and_joins_its_ends(tmp_path, variant):
    own, wanted = operator(tmp_path, [random_diagram(variant)]), {0, 1, *VARIANTS[variant][2]}
    arrows = figures_of(own).topology.arrows
    labelled = sorted(arrow.path for arrow in arrows if arrow.label)
    assert labelled == sorted(wanted - {4, 5} if 35 in wanted else wanted)
    for arrow in arrows:
        ends = known_paths()[arrow.path]
        from_whole_unit = arrow.path in (13, 17) and "910A5" in variant and 50 not in wanted
        assert arrow.source.name in (["frame"] if from_whole_unit else ends.sources)
        assert arrow.target.name == ends.target
        assert not (arrow.label and ends.unit) or ends.unit in (
            arrow.source.unit,
            arrow.target.unit,
        )


@pytest.mark.parametrize("variant", VARIANTS)
def test_paths_tell_the_diagram_of_an_unknown_chip(tmp_path, variant):
    named = random_diagram(variant)
    unnamed = operator(tmp_path / "a", [{**named, "soc": "Future", "op_type": "NA"}])
    assert figures_of(unnamed).topology == figures_of(operator(tmp_path / "b", [named])).topology


def test_labels(tmp_path):
    paths = [
        path(1, 12345, 16.5, bandwidth_suffix="(theoretical value)"),
        path(12, "NA", "NA"),
        path(13, 0, 0.000123456, peak=40),
        path(14, display=0),
        path(30),
    ]
    own = operator(tmp_path / "own", [diagram(paths, Vector={"ratio": 25})])
    figures = figures_of(own)
    assert {key: words(label.lines) for key, label in figures.labels.items()} == {
        0: [ABSENT],
        1: ["16.500 GB/s", "(theoretical value)"],
        12: [ABSENT],
        13: ["0.000123 GB/s"],
        15: [ABSENT],
    }
    assert 14 not in [placed.arrow.path for placed in Picture(figures).layout.arrows]
    assert (figures.peak_percents[12], figures.peak_percents[13]) == (None, 40)
    assert words(figures.notes) == ["Only in the Paths table: 30"]

    old = [path(0), path(1, 20000), path(13, 0)]
    baseline = operator(tmp_path / "old", [diagram(old, Vector={"ratio": 20.5})])
    figures = figures_of(own, baseline, REQUESTS)
    assert [words(figures.labels[key].lines)[:2] for key in (0, 1, 12, 13)] == [
        [ABSENT, "(10)"],
        ["12,345 req", f"(20,000) {MINUS}7,655"],
        [ABSENT],
        ["0 req", "(0) ±0"],
    ]
    nodes = {node.name: words(caption.lines) for node, caption in figures.nodes.items()}
    assert nodes["Vector"] == ["Vector", "Ratio 25.000%", "(20.500) +4.500"]
    assert nodes["L2"] == ["L2", "Hit Rate", ABSENT]


@pytest.mark.parametrize(("name", "direction"), [("light", -1), ("dark", 1)])
def test_the_scale_reads_by_lightness_alone(name, direction):
    change_appearance(theme=name)

    def luminance(percent):
        channels = peak_colour(percent).getRgbF()[:3]
        return sum(c**2.2 * w for c, w in zip(channels, (0.2126, 0.7152, 0.0722), strict=True))

    steps = [luminance(percent) for percent in range(0, 101, 5)]
    assert all((b - a) * direction > 0 for a, b in pairwise(steps))
    assert peak_colour(250) == peak_colour(100)
    assert peak_colour(None).hsvSaturationF() < 0.2 < peak_colour(0).hsvSaturationF()


def svg_texts(file):
    root = ElementTree.parse(file).getroot()
    assert root.find(".//{*}image") is None
    return [each.text for each in root.findall(".//{*}text")]


def test_export(tmp_path):
    blocks = [diagram([path(12, bandwidth=block + 0.25)], block) for block in (3, 5)]
    request = OperatorRequest(operator(tmp_path, blocks, name="<b>&add"))
    for block, value in ((None, "3.250 GB/s"), (5, "5.250 GB/s")):
        export_memory_workload(request, tmp_path / "a.svg", 900, block)
        assert {"<b>&add", value, "GM", "Vector"} <= set(svg_texts(tmp_path / "a.svg"))
    export_memory_workload(request, tmp_path / "a.png", 900, None)
    assert QImage(str(tmp_path / "a.png")).width() == 900


def test_export_refuses_what_is_not_there(tmp_path):
    for name, blocks, cause in (
        ("other", [diagram([path(12)], 3)], "no memory diagram for block 1"),
        ("average", [diagram([path(13)], "NA", "310P")], "only the average"),
        ("none", [], "aic-metrics"),
    ):
        request = OperatorRequest(operator(tmp_path / name, blocks))
        with pytest.raises(RefusedError, match=cause):
            export_memory_workload(request, tmp_path / "a.png", 900, 1)
    assert not (tmp_path / "a.png").exists()


def test_real_samples_are_clean(samples):
    for name in (
        "flash_attention_mix_roofline",
        "sin_vector_early",
        "csv_add_vector",
        "csv_vecadd_128",
    ):
        own = opened(samples / "operator" / name)
        check_clean(Picture(figures_of(own, own)))
