"""Synthetic operators that have a roofline, stored or to be estimated."""

from tests.operator_files import opened
from tests.operators import ROOFLINE, info, record, write_operator


def roof(name, x=10.0, y=2.0, bw=1.0, peak=100.0, mix="Vec_FP32(100.000000%)"):
    limit = min(bw * x, peak)
    ratio = f"{y / limit:.6f}" if 0 < y <= limit else "NA"
    figures = {"bw": bw, "computility": peak, "point": [x, y], "ratio": ratio}
    return {"bw_name": name, "computility_name": mix, **figures}


def stored(path, charts, verdict="memory bound", **fields):
    """`charts` has a list of roofs under each title."""
    listed = [{"title": title, "rooflines": roofs} for title, roofs in charts.items()]
    content = record(ROOFLINE, {"advice": verdict, "multiple_rooflines": listed})
    return opened(write_operator(path, info(**fields), content))


def counted(folder, operations=(1024, 1024), kibibytes=1, duration_us=2, cube=None):
    """CSV files of a vector kernel with a block for each count; with `cube`, of a mix kernel."""
    units = [(n, "vector0", "NA", count) for n, count in enumerate(operations)]
    units += [(0, "cube0", cube, "NA")] * (cube is not None)
    basics = "add", "vector" if cube is None else "mix", duration_us, len(operations), 1000, 1000
    files = {
        "OpBasicInfo": (
            "Op Name,Op Type,Task Duration(us),Block Dim,Current Freq,Rated Freq",
            [basics],
        ),
        "ArithmeticUtilization": ("block_id,sub_block_id,aic_cube_fops,aiv_vec_fops", units),
        "Memory": (
            "block_id,sub_block_id,read_main_memory_datas(KB),write_main_memory_datas(KB)",
            [(*unit[:2], kibibytes, kibibytes) for unit in units],
        ),
    }
    folder.mkdir(parents=True)
    for name, (header, rows) in files.items():
        lines = [header, *(",".join(map(str, row)) for row in rows)]
        (folder / f"{name}.csv").write_text("".join(f"{line},\n" for line in lines))
    return opened(folder)
