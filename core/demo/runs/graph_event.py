"""The network as the graph event of a MindSpore summary file."""

from functools import cache
from typing import Any

from lanescope.core.demo.runs.network import NETWORK, Network
from lanescope.core.demo.runs.tape import Operator, Shape
from lanescope.core.graph.readers.mindspore import DTYPES, SCHEMA, TENSOR, TUPLE
from lanescope.core.protobuf import message_classes

DTYPE_NUMBERS = {name: number for number, name in DTYPES.items()}
_MESSAGES = message_classes(SCHEMA)


def graph_event(network: Network, wall_time: float) -> bytes:
    event = _MESSAGES["Event"](wall_time=wall_time)
    graph = event.graph
    graph.name = f"synthetic_{NETWORK}_TrainOneStepCell".encode()
    for operator in network.operators:
        graph.nodes.add(**_node(operator))
    for each in network.parameters:
        graph.parameters.add(name=each.name.encode(), type=_type(each.dtype, each.shape))
    for value, constant in network.constants.items():
        graph.constants.add(name=constant.name.encode(), value=_value(value))
    return event.SerializeToString()


def _node(operator: Operator) -> dict[str, Any]:
    inputs = [{"name": each.name.encode()} for each in operator.inputs]
    controls = [{"name": each.name.encode(), "is_control": True} for each in operator.runs_after]
    attributes = operator.attributes.items()
    is_tuple = operator.type == "MakeTuple"
    return {
        "name": operator.name.encode(),
        "type": operator.type.encode(),
        "scope": operator.scope.encode(),
        "full_name": operator.full_name.encode(),
        "inputs": [*inputs, *controls],
        "attributes": [{"name": key.encode(), "value": _value(each)} for key, each in attributes],
        "output": {"dtype": TUPLE} if is_tuple else _type(operator.dtype, operator.shape),
    }


@cache
def _type(dtype: str, shape: Shape) -> Any:
    tensor = {"dtype": DTYPE_NUMBERS[dtype], "shape": {"dims": [{"size": n} for n in shape]}}
    return _MESSAGES["Type"](dtype=TENSOR, tensor=tensor)


def _value(value: object) -> dict[str, Any]:
    match value:
        case tuple():
            return {"dtype": TUPLE, "values": list(map(_value, value))}
        case bool():
            return {"dtype": DTYPE_NUMBERS["bool"], "bool": value}
        case int():
            return {"dtype": DTYPE_NUMBERS["int64"], "int": value}
        case float():
            return {"dtype": DTYPE_NUMBERS["float32"], "float": value}
    return {"dtype": DTYPE_NUMBERS["string"], "text": str(value).encode()}
