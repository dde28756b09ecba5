"""The nodes of each graph."""

from lanescope.core.asking.question import Answer, Question, led_by_title, titles_of
from lanescope.core.graph.choosing import chosen_graphs, named_graphs
from lanescope.core.graph.table import GRAPH_NODES, graph_nodes


def available(question: Question) -> dict[str, str]:
    return titles_of(GRAPH_NODES) if not question.baseline and named_graphs(question.found) else {}


def answers(question: Question, table_id: str) -> list[Answer] | None:
    if table_id != GRAPH_NODES:
        return None
    given = question.span, question.options, question.baseline, question.chip
    question.refuse_if(table_id, *given, question.rank is not None)
    sources = chosen_graphs(question.path, question.found, question.graph)
    return [
        Answer(source.path, led_by_title(graph_nodes(source.read()), "graph", name, len(sources)))
        for name, source in sources.items()
    ]
