import shutil
from pathlib import Path

import pytest

import journeyman as jm

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="install Node.js")

IMITATING_MODEL = Path(__file__).parents[1] / "compatibility/v1/models/transfer.safetensors"


@pytest.fixture
def store():
    routes = {"domain": "ovrp", "set": {"heuristics": "classic"}}
    stages = [
        {
            "name": "routes",
            "steps": [50, 400],
            "record": True,
            "compare": True,
            "instances": [
                routes | {"generate": {"size": size, "seeds": 2}, "family": f"n{size}"}
                for size in (20, 30)
            ],
            "solvers": [
                {"solver": "simple"},
                {"solver": "adaphh"},
                {"solver": "apprentice", "model": str(IMITATING_MODEL)},
            ],
        },
        {
            "name": "fronts",
            "steps": 100,
            "instances": [{"domain": "motsp", "generate": {"size": 9, "set": {"objectives": 3}}}],
            "solvers": [{"solver": "pls"}, {"solver": "nsga2"}],
        },
    ]
    return jm.experiment({"seeds": 2, "stages": stages}, db="runs.db").store


@pytest.mark.filterwarnings("ignore::journeyman.InputWarning")
def test_the_pages_tables_and_figures_are_objects(store):
    report = store.report()
    runs = store.runs(stage="routes").query("budget_steps == 400 and family == 'n30'")
    medians = runs.groupby(["instance", "solver"]).objective.median()
    table = report.table("Each instance", "n30", "median")
    assert list(table["adaphh"]) == pytest.approx(list(medians[:, "adaphh"]), rel=1e-9)

    controlled = store.compare(stage="routes", control="adaphh")[0]
    assert set(controlled.pairs.against) == set(controlled.speedups.against) == {"adaphh"}
    budgets = {row["gap"] for row in controlled.members["overall"]["budgets"]}
    drawn = [gap for line in report.figure("Quality by budget").data for gap in line.y]
    assert sorted(drawn) == pytest.approx(sorted(budgets))

    # Plotly refuses any property that it does not know.
    titles = report.figures()
    assert len(titles) == 12
    for title in titles:
        assert report.figure(title).data
    for form in ("In space", "In pairs", "On parallel axes"):
        assert report.figure("Pareto fronts", form, stage="fronts").data
    assert "Median" in report.tables()["Each instance"]
    with pytest.raises(jm.BadInput, match=r"unknown option 'Mode'.*Median"):
        report.table("Each instance", "Mode")


def test_a_model_is_described(examples, command):
    path = examples / "../models/apprentice.safetensors"
    shown = jm.show_model(path, against=path)
    assert shown == command("models", "show", path, "--against", path, "--json")
    assert shown["differing_tensors"] == []
