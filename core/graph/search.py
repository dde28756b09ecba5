"""Finds items by a part of their path, or by their type."""

from functools import cached_property

from lanescope.core.graph.hierarchy import Hierarchy, Role


class Finder:
    def __init__(self, hierarchy: Hierarchy) -> None:
        self.hierarchy = hierarchy

    def find(self, text: str) -> list[int]:
        """Those with all its words, in any case. Those that have it in their name come first."""
        wanted, labels = text.strip().casefold(), self.hierarchy.labels
        if not wanted:
            return []
        hits, texts = list(range(len(self._texts))), self._texts
        for word in wanted.split():
            hits = [item for item in hits if word in texts[item]]
        return sorted(hits, key=lambda item: _distance(wanted, labels[item].casefold()))

    @cached_property
    def _texts(self) -> list[str]:
        hierarchy, types = self.hierarchy, self.hierarchy.graph.types
        prefixes, texts, namespace = {0: ""}, [""], int(Role.NAMESPACE)
        columns = (
            each[1:].tolist() for each in (hierarchy.parents, hierarchy.roles, hierarchy.nodes)
        )
        for label, parent, role, node in zip(hierarchy.labels[1:], *columns, strict=True):
            path = prefixes[parent] + label
            if node < 0:
                prefixes[len(texts)] = f"{path}/" if role == namespace else prefixes[parent]
            elif role == Role.OPERATOR:
                path = f"{hierarchy.graph.paths[node]}\n{types[node]}"
            texts.append(path.casefold())
        return texts


def _distance(wanted: str, label: str) -> int:
    return 0 if label == wanted else 1 if wanted in label else 2
