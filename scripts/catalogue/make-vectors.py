"""Writes PROJ's answers for the geodesy tests to tests/fixtures/vectors. Every pair is east first."""

import json
import warnings
from pathlib import Path

from pyproj import CRS, Transformer, proj_version_str

warnings.simplefilter("ignore")
FOLDER = Path(__file__).resolve().parents[2] / "tests/fixtures/vectors"


def save(name, method, cases):
    rows = ",\n".join(json.dumps(case, ensure_ascii=False) for case in cases)
    source = json.dumps(f"PROJ {proj_version_str}, by scripts/catalogue/make-vectors.py: {method}")
    (FOLDER / name).write_text(f'{{"source":{source},\n"tolerance":0.001,\n"cases":[\n{rows}\n]}}\n', encoding="utf-8")


def place_in(crs):
    west, south, east, north = crs.area_of_use.bounds
    longitude = west + 0.3 * ((east - west) % 360 or 360)
    return [round((longitude + 180) % 360 - 180, 4), round(south + 0.7 * (north - south), 4)]


def on_grid(crs, place):
    """From longitude east of Greenwich and latitude, on the grid's own datum."""
    base = crs.geodetic_crs
    degree = 0.017453292519943295
    meridian = base.prime_meridian.longitude * base.prime_meridian.unit_conversion_factor / degree
    unit = base.axis_info[0].unit_conversion_factor / degree
    pair = Transformer.from_crs(base, crs, always_xy=True).transform((place[0] - meridian) / unit, place[1] / unit)
    return list(pair[::-1] if [axis.direction for axis in crs.axis_info] == ["south", "west"] else pair)


def spellings(code):
    crs = CRS.from_epsg(code)
    texts = {dialect: crs.to_wkt(dialect) for dialect in ["WKT1_GDAL", "WKT1_ESRI", "WKT2_2015_SIMPLIFIED"]}
    place = place_in(crs)
    return {"code": code, "name": crs.name, "place": place, "grid": on_grid(crs, place), "texts": {**texts, "PROJ": crs.to_proj4()}}


# The usual projection methods, both feet, a zone prefix, grids that count south, and two other prime meridians.
CODES = [4526, 28407, 32756, 2264, 2222, 2053, 2065, 5514, 27572, 31251, 5070, 3395, 3857, 3375, 29873, 2056,
         3031, 32661, 28992, 3068, 3035, 5880, 27200]
save("spellings.json", "`place` is on the grid's own datum, from Greenwich", map(spellings, CODES))


def shifted(source, operation, target):
    place = place_in(CRS.from_epsg(source))
    north, east = Transformer.from_pipeline(f"urn:ogc:def:coordinateOperation:EPSG::{operation}").transform(*place[::-1])
    arrived = [east, north] if target == 4326 else on_grid(CRS.from_epsg(target), [east, north])
    return {"from": f"EPSG:{source}", "to": f"EPSG:{target}", "by": f"EPSG:{operation}",
            "given": on_grid(CRS.from_epsg(source), place), "expected": arrived}


def direct(source, target, given):
    expected = Transformer.from_crs(source, target, always_xy=True).transform(*given)
    return {"from": source, "to": target, "given": given, "expected": expected}


MSK = "+proj=tmerc +lon_0=38.48333333333 +x_0=2250000 +y_0=-5712900.566 +ellps=krass"
MSK_MAPINFO = "38.48333333333, 0, 1, 2250000, -5712900.566"
SK42 = "9999, 3, 23.57, -140.95, -79.8, 0, -0.35, -0.79, -0.22, 0"
SK42_SHIFT = "+towgs84=23.57,-140.95,-79.8,0,0.35,0.79,-0.22"


def spelt_as(text, definition):
    return {**direct(definition, "EPSG:4326", [2195000.125, 468000.25]), "from": text, "by": definition}


def bound(dialect):
    definition = f"{MSK} {SK42_SHIFT} +type=crs"
    return spelt_as(CRS(definition).to_wkt(dialect), definition)


save("conversions.json", "at height 0, by the operation or the definition in `by` where there is one", [
    shifted(28407, 5044, 4326),
    shifted(28407, 5044, 32637),
    shifted(20007, 5043, 4326),
    shifted(27700, 1314, 4326),
    shifted(2056, 1676, 4326),
    shifted(2100, 1272, 4326),
    direct("EPSG:4547", "EPSG:4526", [502087.72, 3543984.88]),
    direct("EPSG:4526", "EPSG:4527", [38640000, 3380000]),
    direct("EPSG:2383", "EPSG:2384", [640000, 3380000]),
    direct("EPSG:28407", "EPSG:28408", [7680000, 6180000]),
    direct("EPSG:2264", "EPSG:32119", [2100000, 740000]),
    direct("EPSG:2264", "EPSG:26917", [2100000, 740000]),
    direct("EPSG:2222", "EPSG:26948", [700000, 900000]),
    direct("EPSG:2053", "EPSG:32735", [95000, 2900000]),
    direct("EPSG:32660", "EPSG:32601", [830000, 1000000]),
    direct(f"{MSK} {SK42_SHIFT}", "+proj=utm +zone=37 +ellps=intl +towgs84=-87,-98,-121", [2195000, 468000]),
    direct("+proj=tmerc +lon_0=-79 +x_0=609601.22 +ellps=GRS80 +to_meter=0.3048006096012192", "EPSG:4269", [2e6, 13e6]),
    direct("+proj=tmerc +lon_0=114d30'15.5\"E +x_0=500000 +datum=WGS84", "EPSG:4326", [510000, 3380000]),
    bound("WKT1_GDAL"),
    bound("WKT2_2019"),
    spelt_as(f'CoordSys Earth Projection 8, {SK42}, "m", {MSK_MAPINFO} Bounds (0, 0) (3000000, 900000)', f"{MSK} {SK42_SHIFT}"),
    spelt_as(f'"МСК, зона 2", 8, {SK42}, 7, {MSK_MAPINFO}', f"{MSK} {SK42_SHIFT}"),
    spelt_as(f'"МСК", 2008, {SK42}, 7, {MSK_MAPINFO}, 0, 0, 3000000, 900000', f"{MSK} {SK42_SHIFT}"),
    spelt_as(f'CoordSys Earth Projection 8, 999, 3, 28, -130, -95, "m", {MSK_MAPINFO}', f"{MSK} +towgs84=28,-130,-95"),
    spelt_as(f'CoordSys Earth Projection 8, 1001, "m", {MSK_MAPINFO}', f"{MSK} +towgs84=24,-123,-94,0.02,-0.25,-0.13,1.1"),
    spelt_as('CoordSys Earth Projection 8, 104, "ft", 39, 50, 0.9996, 2000000, 1000',
             "+proj=tmerc +lon_0=39 +lat_0=50 +k=0.9996 +x_0=609600 +y_0=304.8 +datum=WGS84 +units=ft"),
])


def custom(form, projection, given, shift=""):
    """A projection height is given to PROJ as a larger ellipsoid, which is how site grids define it."""
    pipeline = f"+proj=pipeline +step +inv {projection} {shift} +step +proj=unitconvert +xy_in=rad +xy_out=deg"
    return {"form": form, "by": pipeline, "given": given, "expected": Transformer.from_pipeline(pipeline).transform(*given)}


def helmert(ellipsoid, values, convention):
    terms = " ".join(f"+{name}={value}" for name, value in zip(["x", "y", "z", "rx", "ry", "rz", "s"], values))
    return (f"+step +proj=cart +ellps={ellipsoid} +step +proj=helmert {terms} +convention={convention.replace('-', '_')}"
            " +step +inv +proj=cart +ellps=WGS84")


def shifted_grid(values, convention, height=0):
    form = {"ellipsoid": "krassovsky", "centralMeridian": 39, "projectionHeight": height, "shift": {"values": values, "convention": convention}}
    return custom(form, f"+proj=tmerc +lon_0=39 +x_0=500000 +a={6378245 + height} +rf=298.3", [412000, 6180000], helmert("krass", values, convention))


SEVEN = [23.57, -140.95, -79.8, 0.1, -0.35, -0.79, -0.22]
save("custom-grids.json", "`form` holds what differs from a plain Gauss-Krüger grid; `expected` is WGS 84", [
    custom({"centralMeridian": 102.75, "projectionHeight": 1900}, "+proj=tmerc +lon_0=102.75 +x_0=500000 +a=6380037 +rf=298.257222101", [512000, 2770000]),
    custom({"centralMeridian": 114, "falseEasting": 38500000}, "+proj=tmerc +lon_0=114 +x_0=38500000 +ellps=GRS80", [38530000, 3380000]),
    custom({"centralMeridian": -110, "originLatitude": 31, "scale": 0.9999, "unit": "foot", "projectionHeight": 800},
           "+proj=tmerc +lon_0=-110 +lat_0=31 +k=0.9999 +x_0=500000 +a=6378937 +rf=298.257222101 +units=ft", [1700000, 900000]),
    custom({"projection": "lambert-conic", "centralMeridian": -79, "originLatitude": 33.75, "standardParallels": [36.1, 34.3], "unit": "us-foot"},
           "+proj=lcc +lon_0=-79 +lat_0=33.75 +lat_1=36.1 +lat_2=34.3 +x_0=500000 +ellps=GRS80 +units=us-ft", [2100000, 740000]),
    custom({"projection": "lambert-conic", "centralMeridian": 25, "originLatitude": -30, "scale": 1.0001},
           "+proj=lcc +lon_0=25 +lat_0=-30 +lat_1=-30 +k_0=1.0001 +x_0=500000 +ellps=GRS80", [450000, -60000]),
    custom({"projection": "oblique-stereographic", "centralMeridian": 25, "originLatitude": 46, "scale": 0.99975, "falseNorthing": 500000},
           "+proj=sterea +lon_0=25 +lat_0=46 +k=0.99975 +x_0=500000 +y_0=500000 +ellps=GRS80", [590000, 330000]),
    custom({"projection": "mercator", "ellipsoid": "wgs84", "centralMeridian": 122, "originLatitude": 30},
           "+proj=merc +lon_0=122 +lat_ts=30 +x_0=500000 +ellps=WGS84", [520000, 3100000]),
    shifted_grid([28, -130, -95], "position-vector"),
    shifted_grid(SEVEN, "position-vector"),
    shifted_grid(SEVEN, "coordinate-frame"),
    shifted_grid(SEVEN, "coordinate-frame", 1200),
])
