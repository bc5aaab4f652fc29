"""For each case, how far PROJ puts a place by our WKT from where it puts it by a reference definition."""
import json
import math
import sys

from pyproj import CRS, Transformer
from pyproj.exceptions import ProjError


def place(text, longitude, latitude):
    system = CRS(text)
    system = system.sub_crs_list[0] if system.is_compound else system
    system = system.source_crs if system.is_bound else system
    figure, meridian = system.ellipsoid, system.prime_meridian
    degrees = math.degrees(meridian.longitude * meridian.unit_conversion_factor)
    move = Transformer.from_crs(system.geodetic_crs, system, always_xy=True)
    return [*move.transform(longitude - degrees, latitude), figure.semi_major_metre, figure.inverse_flattening * 1e3, degrees * 1e5]


def miss(case):
    try:
        expected = place(case["reference"], *case["at"])
    except ProjError:
        return "unknown to PROJ"
    try:
        found = place(case["wkt"], *case["at"])
    except ProjError as error:
        return str(error)[-200:]
    # Web Mercator's sphere may be stated as the ellipsoid whose latitudes it takes.
    compared = 2 if "+R=6378137" in case["reference"] else 5
    worst = max(0 if a == b else abs(a - b) for a, b in zip(expected[:compared], found))
    return worst if math.isfinite(worst) else "not finite"


json.dump([miss(case) for case in json.load(sys.stdin)], sys.stdout)
