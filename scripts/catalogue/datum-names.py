"""Writes core/geodesy/catalogue/datum-names.json: what EPSG and Esri call each datum of the catalogue, from PROJ's database."""
import json
import pathlib
import re

from pyproj import CRS
from pyproj.exceptions import CRSError

folder = pathlib.Path(__file__).parents[2] / "core/geodesy/catalogue"
tables = json.loads((folder / "epsg.json").read_text(encoding="utf-8"))
names = {}
for code, _, projection, _, datum, _, _, status, _ in sorted(tables["systems"], key=lambda row: row[7]):
    key = tables["datums"][datum][0]
    if key in names or status == "3d" or "+proj=longlat" not in tables["projections"][projection]:
        continue
    try:
        system = CRS.from_epsg(code)
    except CRSError:
        continue
    if system.prime_meridian.longitude != 0 or len(system.axis_info) != 2 or system.is_derived:
        continue
    quoted = lambda dialect: re.findall(r'(?:GEOGCS|DATUM|SPHEROID)\["([^"]*)"', system.to_wkt(dialect))
    names[key] = quoted("WKT1_GDAL")[1:] + quoted("WKT1_ESRI")
lines = [f"{json.dumps(key, ensure_ascii=False)}:{json.dumps(row, ensure_ascii=False, separators=(',', ':'))}" for key, row in sorted(names.items())]
(folder / "datum-names.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
