"""Fleets and roads from data in memory."""

import datetime

import numpy as np
import pandas as pd
import pytest

import journeyman as jm

SIZE = 14
HOME = SIZE - 1
HOUR = pd.Timedelta(hours=1)
rng = np.random.default_rng(3)
metres = rng.integers(1000, 9000, (SIZE, SIZE)).astype(float)
seconds = np.round(metres / rng.uniform(5, 15, (SIZE, SIZE)))
missing = (rng.random((SIZE, SIZE)) < 0.1) & ~np.eye(SIZE, dtype=bool)
metres[missing] = seconds[missing] = np.inf
names = [f"stop {number}" for number in range(SIZE)]
opens = rng.integers(8, 11, SIZE)
stops = pd.DataFrame(
    {
        "name": names,
        "demand_kg": [0, *rng.integers(1, 9, SIZE - 2), 0],
        "ready": [None, *(datetime.time(hour) for hour in opens[1:HOME]), None],
        "due": [None, *((hour + 2) * HOUR for hour in opens[1:HOME]), None],
        "service": pd.to_timedelta([0, *[10] * (SIZE - 2), 0], unit="min"),
        "skills": [["tail lift"] if number in (2, 5) else [] for number in range(SIZE)],
        "penalty": [0.5 if number in (3, 7) else np.nan for number in range(SIZE)],
    }
)
fleet = [
    {"name": "Ann", "capacity_kg": 30, "end": names[HOME], "shift_start": 9 * HOUR},
    {"name": "Van", "count": 3, "capacity_kg": 20, "end": "open", "shift_start": 8 * HOUR},
]
fleet[0] |= {"fixed_cost": 500, "distance_cost": 0.02, "skills": {"fridge", "tail lift"}}
fleet[1] |= {"fixed_cost": 300, "distance_cost": 0.03}


def recomputed(best):
    """The cost, with every rule checked."""
    cost = stops.penalty[best.unserved].sum(skipna=False)
    assert sorted(sum(best.routes, best.unserved)) == list(range(1, HOME))
    for route, name in zip(best.routes, best.route_vehicles, strict=True):
        kind = next(kind for kind in fleet if kind["name"] == name)
        assert best.route_vehicles.count(name) <= kind.get("count", 1)
        assert stops.demand_kg[route].sum() <= kind["capacity_kg"]
        time = kind["shift_start"].total_seconds()
        for last, stop in zip([0, *route], route, strict=False):
            time = max(time + seconds[last, stop], 3600 * opens[stop]) + 600
            assert time - 600 <= 3600 * (opens[stop] + 2)
            assert set(stops.skills[stop]) <= kind.get("skills", set())
        way = [0, *route] if kind["end"] == "open" else [0, *route, HOME]
        cost += kind["fixed_cost"] + kind["distance_cost"] * metres[way[:-1], way[1:]].sum()
    return cost


def test_every_form_of_the_roads_and_the_fleet_gives_one_plan():
    pairs = list(zip(*np.nonzero(~missing), strict=True))
    osrm = {
        "code": "Ok",
        "distances": np.where(missing, None, metres).tolist(),
        "durations": np.where(missing, None, seconds).tolist(),
    }
    google = [
        {
            "originIndex": a,
            "destinationIndex": b,
            "distanceMeters": metres[a, b],
            "duration": f"{seconds[a, b]}s",
        }
        if not missing[a, b]
        else {"originIndex": a, "destinationIndex": b, "condition": "ROUTE_NOT_FOUND"}
        for a in range(SIZE)
        for b in range(SIZE)
    ]
    rows = pd.DataFrame(
        [(names[a], names[b], metres[a, b], seconds[a, b]) for a, b in pairs],
        columns=["from", "to", "metres", "seconds"],
    )
    plans = []
    for given in (
        {"matrix": osrm, "fleet": fleet},
        {"matrix": google, "fleet": pd.DataFrame(fleet)},
        {"matrix": rows, "fleet": pd.DataFrame(fleet).set_index("name")},
        {"matrix": metres, "time_matrix": seconds, "time_unit": "s", "fleet": fleet},
    ):
        best = jm.solve(stops, domain="vrptw", set=given, steps=3000).best
        assert best.objective == pytest.approx(recomputed(best))
        plans.append((best.routes, best.route_vehicles, best.unserved))
    assert all(plan == plans[0] for plan in plans)
    assert "Ann" in best.table().vehicle.tolist()


def test_a_dict_of_sheets_is_refused_with_the_remedy():
    with pytest.raises(jm.BadInput, match="the workbook's path"):
        jm.solve({"Stops": stops, "Fleet": pd.DataFrame(fleet)}, domain="cvrp")
