import json

from tests.graph_files import write_graph
from tests.operators import info, write_operator
from tests.queries import gpu_events
from tests.traces import index_here, write_trace
from tests.training_logs import scalar_records, summary_name, write_log


def test_every_table_of_the_command_line_is_in_sql(lanescope, tmp_path):
    def rows(*arguments):
        status, out, errors = lanescope(*arguments, "--format", "json")
        assert status == 0, errors
        return json.loads(out)

    write_operator(tmp_path / "op/visualize_data.bin", info())
    write_graph(tmp_path)
    write_log(tmp_path / "run" / summary_name(), scalar_records([(1, 0.5)]))
    assert rows("sql", tmp_path, "SELECT step FROM scalars") == [{"step": 1}]
    index_here(write_trace(tmp_path, gpu_events(), "rank0.json"))
    names = {row["name"].replace("_", "-") for row in rows("sql", tmp_path, "SHOW TABLES")}
    assert names > {row["id"] for row in rows("table", tmp_path)}
    for each in ("rank-summary", "operator-blocks", "graph-nodes"):
        assert rows("sql", tmp_path, f'FROM "{each}"') == rows("table", tmp_path, each) != []
