"""Writes large MindSpore graphs, and times the reading of one.

python -m benchmarks.graph_files FILE [--nodes N]
"""

import argparse
import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lanescope.core.graph.discovery import find_graphs
from tests import graphs

_Shape = tuple[int, ...]
_BATCH, _TOKENS, _WIDTH, _HEADS = 8, 512, 1024, 16
_HIDDEN, _SCORES = (_BATCH, _TOKENS, _WIDTH), (_BATCH, _HEADS, _TOKENS, _TOKENS)
_BACKBONE = "Default/network-WithLossCell/_backbone-Transformer"
_OPTIMIZER = "Default/optimizer-Adam"
_BLOCKS_IN_A_STAGE, _SKIP_SHARE, _LONGEST_SKIP = 24, 0.25, 20
_NAMES = {"input_names": ["x", "y"], "output_names": ["output"]}
_ATTRIBUTES = {
    kind: graphs.mindspore_attributes(values)
    for kind, values in {
        "MatMul": {"transpose_a": False, "transpose_b": True, **_NAMES},
        "BatchMatMul": {"transpose_a": False, "transpose_b": False, **_NAMES},
        "BiasAdd": {"format": "NCHW", **_NAMES},
        "LayerNorm": {"begin_norm_axis": -1, "begin_params_axis": -1, "epsilon": 1e-5},
        "Softmax": {"axis": (-1,), **_NAMES},
        "Adam": {"use_locking": False, "use_nesterov": False, "side_effect_mem": True},
        "Depend": {"side_effect_propagate": 1},
    }.items()
}
_CONSTANTS = {"state": "U", "scale": 0.125, "beta1": 0.9, "beta2": 0.999, "order": (0, 2, 1, 3)}


class _Operator(NamedTuple):
    name: str
    kind: str
    scope: str
    inputs: Sequence[str]
    shape: _Shape | None


class _Network:
    def __init__(self) -> None:
        self.operators: list[_Operator] = []
        self.parameters: dict[str, _Shape] = {"tokens": _HIDDEN}

    def add(self, kind: str, scope: str, *inputs: str, shape: _Shape | None = _HIDDEN) -> str:
        name = str(len(self.operators) + 1)
        self.operators.append(_Operator(name, kind, scope, inputs, shape))
        return name

    def write(self, path: Path) -> None:
        nodes = (
            graphs.mindspore_node(
                name,
                kind,
                f"{scope}/{kind}-op{name}",
                inputs,
                shape=shape,
                more=graphs.field(4, scope) + _ATTRIBUTES.get(kind, b""),
            )
            for name, kind, scope, inputs, shape in self.operators
        )
        graph = graphs.mindspore_graph(nodes, self.parameters, _CONSTANTS, path.stem)
        path.write_bytes(graphs.mindspore_model(graph))


class _Transformer(_Network):
    """One training step: the blocks, their gradients, and an update of each weight."""

    def __init__(self, blocks: int) -> None:
        super().__init__()
        hidden = "tokens"
        for index in range(blocks):
            stage, place = divmod(index, _BLOCKS_IN_A_STAGE)
            hidden = self._block(f"{_BACKBONE}/{stage}-Stage/{place}-Block", hidden)
        loss_scope = "Default/network-WithLossCell/_loss_fn-CrossEntropyLoss"
        loss = self.add("ReduceMean", loss_scope, hidden, shape=())
        state = "state"
        for weight, gradient in self._gradients(loss).items():
            moments = {f"moment{order}.{weight}": self.parameters[weight] for order in (1, 2)}
            self.parameters |= moments
            inputs = (weight, *moments, "beta1", "beta2", gradient, state)
            update = self.add("Adam", _OPTIMIZER, *inputs, shape=self.parameters[weight])
            state = self.add("UpdateState", _OPTIMIZER, state, update, shape=None)
        self.add("Depend", "Default", loss, state, shape=())

    def _block(self, scope: str, hidden: str) -> str:
        inner = f"{scope}/attention-Attention"
        normal = self._norm(f"{scope}/norm1-LayerNorm", hidden)
        query, key, value = (
            self.add("Transpose", inner, self._dense(f"{inner}/{name}-Dense", normal), "order")
            for name in ("query", "key", "value")
        )
        scores = self.add("BatchMatMul", inner, query, key, shape=_SCORES)
        scores = self.add("Mul", inner, scores, "scale", shape=_SCORES)
        scores = self.add("Softmax", f"{inner}/softmax-Softmax", scores, shape=_SCORES)
        mixed = self._dense(f"{inner}/out-Dense", self.add("BatchMatMul", inner, scores, value))
        hidden, inner = self.add("Add", scope, hidden, mixed), f"{scope}/mlp-FeedForward"
        wide = self._dense(f"{inner}/up-Dense", self._norm(f"{scope}/norm2-LayerNorm", hidden))
        narrow = self._dense(f"{inner}/down-Dense", self.add("GeLU", f"{inner}/act-GELU", wide))
        return self.add("Add", scope, hidden, narrow)

    def _dense(self, scope: str, hidden: str) -> str:
        product = self.add("MatMul", scope, hidden, self._weight(scope, "weight", _WIDTH, _WIDTH))
        return self.add("BiasAdd", scope, product, self._weight(scope, "bias", _WIDTH))

    def _norm(self, scope: str, hidden: str) -> str:
        weights = [self._weight(scope, name, _WIDTH) for name in ("gamma", "beta")]
        return self.add("LayerNorm", scope, hidden, *weights)

    def _weight(self, scope: str, name: str, *shape: int) -> str:
        cells = [each.partition("-")[0] for each in scope.removeprefix(f"{_BACKBONE}/").split("/")]
        name = ".".join([*cells, name])
        self.parameters[name] = shape
        return self.add("Load", scope, name, "state", shape=shape)

    def _gradients(self, loss: str) -> dict[str, str]:
        """Of each weight."""
        forward = {each.name: each for each in self.operators}
        flowing, found = {loss: [loss]}, {}
        for name, kind, scope, inputs, shape in reversed(forward.values()):
            scope, parts = f"Gradients/{scope}/Grad_{kind}", flowing.pop(name)
            gradient = self.add("AddN", scope, *parts, shape=shape) if parts[1:] else parts[0]
            if kind == "Load":
                found[inputs[0]] = gradient
                continue
            for taken in (forward[each] for each in inputs if each in forward):
                others = [each for each in inputs if each != taken.name]
                back = self.add(f"{kind}Grad", scope, gradient, *others, shape=taken.shape)
                flowing.setdefault(taken.name, []).append(back)
        return found


def write_model(path: Path, nodes: int) -> None:
    """A transformer's training step of exactly that many operators, or else of one block."""
    one, two = (len(_Transformer(blocks).operators) for blocks in (1, 2))
    network = _Transformer(max(1, 1 + (nodes - one) // (two - one)))
    while len(network.operators) < nodes:
        network.add("Depend", "Default", network.operators[-1].name, shape=())
    network.write(path)


def write_scope(path: Path, children: int) -> None:
    """`Default` holds a deep DAG. Types differ, so that nothing is aggregated."""
    rng, network, made = random.Random(children), _Network(), ["tokens"]
    for index in range(children):
        skips = index > 1 and rng.random() < _SKIP_SHARE
        skipped = [made[-rng.randint(2, min(index, _LONGEST_SKIP))]] if skips else []
        made.append(network.add(f"Op{index}", "Default", made[-1], *skipped))
    network.write(path)


def write_irregular(path: Path, nodes: int) -> None:
    """Scopes of five operators that are wired by chance, so that few look alike."""
    rng, network, made = random.Random(nodes), _Network(), ["tokens"]
    for index in range(nodes):
        scope, skipped = f"Default/{index // 100}/{index // 5}", rng.choice(made[-9:])
        made.append(network.add(f"Op{index % 97}", scope, made[-1], skipped))
    network.write(path)


def write_chain(path: Path, length: int) -> None:
    """`Default` holds a chain of one type, which becomes one aggregation."""
    network, last = _Network(), "tokens"
    for _ in range(length):
        last = network.add("Sin", "Default", last)
    network.write(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a graph, which is written if it is missing")
    parser.add_argument("--nodes", type=int, default=100_000)
    arguments = parser.parse_args()
    if not arguments.file.exists():
        write_model(arguments.file, arguments.nodes)
    start = time.perf_counter()
    graph = find_graphs(arguments.file)[0].read()
    seconds = time.perf_counter() - start
    print(f"{graph.operator_count:,} operators, {len(graph.sources):,} inputs: {seconds:.2f} s")


if __name__ == "__main__":
    main()
