"""Writes a workbook of 200 stops that uses every feature of fleets: contractors.py SEED FILE"""

import math
import random
import sys
import zipfile
from xml.sax.saxutils import escape

STOPS = 200
HOMES = ["Ann", "Ben", "Cem", "Dee", "Eva", "Fay"]
SCHEMAS = "http://schemas.openxmlformats.org"


def stops_sheet(rng):
    rows = [["Warehouse", "", "", "", "6:00", "19:00"], ["North hub"]]
    rows += [[f"{name}'s home"] for name in HOMES]
    for number in range(1, STOPS + 1):
        ready = rng.randrange(8, 15)
        window = [f"{ready}:00", f"{ready + rng.choice([2, 3, 4])}:00"]
        tied = rng.choice(HOMES) if rng.random() < 0.02 else ""
        loads = [rng.randint(5, 60), rng.randint(1, 12) / 20]
        rows.append(
            [f"Stop {number}", *loads, rng.choice([5, 10, 15])]
            + (window if rng.random() < 0.6 and not tied else ["", ""])
            + [rng.choice(["fridge", "lift"]) if rng.random() < 0.15 and not tied else "", tied]
            + [rng.choice([10, 30, 100]) if rng.random() < 0.15 else ""]
        )
    headings = "name demand_weight demand_volume service ready due skills vehicle penalty"
    return [headings.split(), *rows]


def fleet_sheet():
    rows = [
        ["Truck", 2, 1200, 12, "Warehouse", "Warehouse", "7:00", "17:00", 540, 110, 0.9, "lift"],
        ["Cooler", 2, 700, 7, "Warehouse", "Warehouse", "7:00", "17:00", 540, 90, 0.7, "fridge"],
        ["Van", 4, 600, 6, "North hub", "North hub", "8:00", "18:00", 480, 70, 0.5, ""],
        ["Courier", 6, 350, 3.5, "Warehouse", "open", "9:00", "17:00", 360, 45, 0.6, ""],
    ]
    for number, name in enumerate(HOMES):
        ends = ["North hub" if number % 3 == 0 else "Warehouse", f"{name}'s home"]
        shift = ["7:30", "16:30"] if number % 2 else ["9:00", "18:00"]
        skills = ["fridge", "lift", ""][number % 3]
        rows.append([name, 1, 600, 6, *ends, *shift, 480, 60, 0.5, skills])
    headings = (
        "name count capacity_weight capacity_volume start end shift_start shift_end max_duration "
        "fixed_cost distance_cost skills"
    )
    return [headings.split(), *rows]


def roads_sheet(rng, names):
    towns = [(rng.uniform(5, 35), rng.uniform(5, 35)) for _ in range(5)]
    places = [(20, 15), (20, 32)]
    while len(places) < len(names):
        x, y = rng.choice(towns)
        in_town = (rng.gauss(x, 2), rng.gauss(y, 2))
        places.append(in_town if rng.random() < 0.5 else (rng.uniform(0, 40), rng.uniform(0, 40)))
    rows = [["from", "to", "distance (km)", "time (min)"]]
    for origin, a in zip(names, places, strict=True):
        for destination, b in zip(names, places, strict=True):
            km = math.dist(a, b) * rng.uniform(1.2, 1.4)
            closed = origin.startswith("Stop") and destination.startswith("Stop")
            if origin != destination and not (closed and rng.random() < 0.005):
                rows.append([origin, destination, round(km, 2), round(min(2 * km, 3 + km), 1)])
    return rows


def write_workbook(path, sheets):
    strings = {}

    def cell(column, row, value):
        place = f"{chr(ord('A') + column)}{row}"
        if isinstance(value, str):
            return f'<c r="{place}" t="s"><v>{strings.setdefault(value, len(strings))}</v></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    def line(number, row):
        cells = [cell(column, number, value) for column, value in enumerate(row) if value != ""]
        return f'<row r="{number}">{"".join(cells)}</row>'

    def element(tag, parts, schema="spreadsheetml/2006/main", more=""):
        return f'<{tag} xmlns="{SCHEMAS}/{schema}"{more}>{"".join(parts)}</{tag}>'

    relations = f"{SCHEMAS}/officeDocument/2006/relationships"

    def relationships(parts):
        listed = [
            f'<Relationship Id="r{number}" Type="{relations}/{kind}" Target="{target}"/>'
            for number, (kind, target) in enumerate(parts, 1)
        ]
        return element("Relationships", listed, "package/2006/relationships")

    listed, related = [], []
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        for number, (name, rows) in enumerate(sheets.items(), 1):
            lines = [line(at, row) for at, row in enumerate(rows, 1)]
            target = f"worksheets/sheet{number}.xml"
            book.writestr(
                f"xl/{target}", element("worksheet", ["<sheetData>", *lines, "</sheetData>"])
            )
            listed.append(f'<sheet name="{name}" sheetId="{number}" r:id="r{number}"/>')
            related.append(("worksheet", target))
        texts = [f"<si><t>{escape(text)}</t></si>" for text in strings]
        counts = f' count="{len(texts)}" uniqueCount="{len(texts)}"'
        book.writestr("xl/sharedStrings.xml", element("sst", texts, more=counts))
        parts = ["<sheets>", *listed, "</sheets>"]
        book.writestr("xl/workbook.xml", element("workbook", parts, more=f' xmlns:r="{relations}"'))
        related.append(("sharedStrings", "sharedStrings.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", relationships(related))
        book.writestr("_rels/.rels", relationships([("officeDocument", "xl/workbook.xml")]))


def main():
    rng = random.Random(int(sys.argv[1]))
    stops = stops_sheet(rng)
    roads = roads_sheet(rng, [row[0] for row in stops[1:]])
    write_workbook(sys.argv[2], {"Stops": stops, "Fleet": fleet_sheet(), "Roads": roads})


if __name__ == "__main__":
    main()
