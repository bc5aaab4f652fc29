"""PROJ's side of the catalogue: each system's PROJ string, and what PROJ makes of its test points.

Reads [{code, points, shift}] from standard input. Points are [longitude, latitude] in degrees from
Greenwich, on the system's own datum. With --database, prints the path of PROJ's database instead.
"""

import json
import math
import os
import sys
import warnings
from functools import lru_cache

from pyproj import CRS, Transformer, datadir
from pyproj.exceptions import ProjError

warnings.simplefilter("ignore")


def finite(pairs):
    return [list(pair) if all(map(math.isfinite, pair)) else None for pair in pairs]


def own_coordinates(crs, points):
    """Each point as [along the east-west axis, along the north-south axis]."""
    base = crs.geodetic_crs
    meridian = base.prime_meridian.longitude * base.prime_meridian.unit_conversion_factor
    unit = base.axis_info[0].unit_conversion_factor
    project = Transformer.from_crs(base, crs, always_xy=True).transform
    pairs = [project(math.remainder(math.radians(x) - meridian, math.tau) / unit, math.radians(y) / unit) for x, y in points]
    # always_xy leaves these two orders as they are.
    north_first = [axis.direction for axis in crs.axis_info[:2]] in (["south", "west"], ["north", "west"])
    return finite(pair[::-1] if north_first else pair for pair in pairs)


@lru_cache(maxsize=None)
def operation(code):
    return Transformer.from_pipeline(f"urn:ogc:def:coordinateOperation:EPSG::{code}")


def shifted(shift, points):
    direction = "INVERSE" if shift["reversed"] else "FORWARD"
    return finite(operation(shift["code"]).transform(y, x, direction=direction)[::-1] for x, y in points)


def answer(question):
    crs = CRS.from_epsg(question["code"])
    try:
        return {
            "definition": crs.to_proj4(),
            "primeMeridian": math.degrees(crs.prime_meridian.longitude * crs.prime_meridian.unit_conversion_factor),
            "directions": [axis.direction for axis in crs.axis_info[:2]],
            "own": own_coordinates(crs, question["points"]),
            "wgs84": shifted(question["shift"], question["points"]) if question["shift"] else question["points"],
        }
    except ProjError:
        return None


if "--database" in sys.argv:
    print(os.path.join(datadir.get_data_dir(), "proj.db"))
else:
    json.dump([answer(question) for question in json.load(sys.stdin)], sys.stdout)
