"""From tables to results, against every plan of a few stops: the optimum is found, and nothing that
has a plan is called impossible."""

import itertools
import math

import numpy as np
import pytest

import journeyman as jm

CUSTOMERS = (1, 2, 3, 4)
PLACES = (0, 5)
SIZE = 6


def draw(seed):
    rng = np.random.default_rng(seed)

    def maybe(value, otherwise, chance=0.3):
        return value if rng.random() < chance else otherwise

    def whole(low, high):
        return int(rng.integers(low, high))

    lengths, times = rng.integers(1, 30, (2, SIZE, SIZE)).astype(float)
    lengths[rng.random((SIZE, SIZE)) < maybe(0.3, 0)] = math.inf
    stops = [{"name": f"s{node}", "depot": "yes" if node in PLACES else ""} for node in range(SIZE)]
    for node, stop in enumerate(stops):
        ready = maybe(whole(0, 40), 0)
        stop |= {"ready": ready, "due": maybe(ready + whole(10, 90), None)}
        if node in CUSTOMERS:
            stop |= {"demand_a": whole(0, 6), "demand_b": whole(0, 6), "service": whole(0, 15)}
            stop |= {"skills": maybe("k", None, 0.15), "vehicle": maybe("v0", None, 0.15)}
            stop["penalty"] = maybe(whole(0, 60), None)
    fleet = [
        {
            "name": f"v{kind}",
            "count": maybe(whole(0, 3), 1),
            "capacity_a": whole(4, 16),
            "capacity_b": whole(4, 16),
            "start": f"s{rng.choice(PLACES)}",
            "end": maybe("open", f"s{rng.choice(PLACES)}"),
            "shift_start": maybe(whole(0, 20), 0),
            "shift_end": maybe(whole(40, 120), None),
            "max_duration": maybe(whole(30, 90), None),
            "max_length": maybe(whole(20, 70), None),
            "fixed_cost": whole(0, 20),
            "distance_cost": whole(1, 5) / 2,
            "skills": maybe("k", None, 0.6),
        }
        for kind in range(2)
    ]
    return stops, fleet, lengths, times


def route_cost(route, kind, stops, lengths, times):
    def limit(row, key):
        return math.inf if row[key] is None else row[key]

    way = [int(kind["start"][1]), *route] + ([] if kind["end"] == "open" else [int(kind["end"][1])])
    length = lengths[way[:-1], way[1:]].sum()

    def can_leave_at(departure):
        time = departure
        for last, node in itertools.pairwise(way):
            time += times[last, node]
            if time > limit(stops[node], "due"):
                return False
            if node in route:
                time = max(time, stops[node]["ready"]) + stops[node]["service"]
        return time <= min(limit(kind, "shift_end"), departure + limit(kind, "max_duration"))

    feasible = (
        length <= limit(kind, "max_length")
        and all(sum(stops[n][f"demand_{x}"] for n in route) <= kind[f"capacity_{x}"] for x in "ab")
        and all(stops[node]["skills"] in (None, kind["skills"]) for node in route)
        and all(stops[node]["vehicle"] in (None, kind["name"]) for node in route)
        and any(map(can_leave_at, range(max(kind["shift_start"], stops[way[0]]["ready"]), 41)))
    )
    return kind["fixed_cost"] + kind["distance_cost"] * length if feasible else math.inf


def optimum(stops, fleet, lengths, times):
    def least(left, vehicles):
        if not vehicles:
            penalties = [stops[node]["penalty"] for node in left]
            return math.inf if None in penalties else sum(penalties)
        best = least(left, vehicles[1:])
        for size in range(1, len(left) + 1):
            for route in itertools.permutations(left, size):
                if (cost := route_cost(route, vehicles[0], stops, lengths, times)) < best:
                    best = min(best, cost + least(left - set(route), vehicles[1:]))
        return best

    return least(set(CUSTOMERS), [kind for kind in fleet for _ in range(kind["count"])])


def outcome(seed):
    stops, fleet, lengths, times = draw(seed)
    least = optimum(stops, fleet, lengths, times)
    table = {heading: [stop.get(heading) for stop in stops] for heading in stops[1]}
    given = {"fleet": fleet, "matrix": lengths, "time_matrix": times, "time_unit": "min"}
    try:
        best = jm.solve(table, domain="cvrp", set=given, steps=3000).best
    except jm.BadInput as refusal:
        assert "impossible" in str(refusal) and least == math.inf, seed
        return "proved"
    assert (best.objective if best else math.inf) == pytest.approx(least), seed
    return "solved" if best else "not found"


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_optima_and_proofs():
    # In the last two, a stop can be reached only by way of an optional one.
    outcomes = [outcome(seed) for seed in (*range(80), 473, 1493)]
    assert outcomes.count("solved") > 20 and outcomes.count("proved") > 10
