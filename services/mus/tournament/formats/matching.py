"""Weighted matching, which is the only use of the graph library."""

from collections.abc import Sequence


def cheapest_matching(nodes: int, costs: Sequence[tuple[int, int, int]]) -> list[tuple[int, int]]:
    """Match as many nodes as the edges allow, at the least total cost; lower node first."""
    # Imported here because it brings numpy, which most processes never need.
    import rustworkx

    ceiling = max((cost for _, _, cost in costs), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from([(a, b, ceiling - cost) for a, b, cost in costs])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(edge), max(edge)) for edge in matching)
