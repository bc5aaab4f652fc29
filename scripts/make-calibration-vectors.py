"""Writes tests/fixtures/calibration: made-up control and grids, with the answers of NumPy, GDAL and PROJ."""

import json
import struct
from pathlib import Path

import numpy as np
from osgeo import gdal
from pyproj import Proj, Transformer

OUT = Path(__file__).resolve().parent.parent / "tests/fixtures/calibration"
random = np.random.default_rng(5)
GRID = "+proj=tmerc +lon_0=114 +x_0=500000 +ellps=GRS80"
OLD_GRID = "+proj=tmerc +lon_0=114 +x_0=500000 +ellps=krass"


def pipeline(steps):
    return Transformer.from_pipeline(f"+proj=pipeline {steps}")


def write_grids():
    lon, lat = np.meshgrid(114 + 0.05 * np.arange(13), 30.2 + 0.05 * np.arange(13))
    geoid = -14 + 1.5 * np.sin(9 * lon) + 2 * np.cos(7 * lat)
    (OUT / "geoid.gtx").write_bytes(struct.pack(">4d2i", 30.2, 114, 0.05, 0.05, 13, 13) + geoid.astype(">f4").tobytes())
    gdal.Translate(str(OUT / "geoid.tif"), str(OUT / "geoid.gtx"), creationOptions=["COMPRESS=DEFLATE"])

    def record(name, value):
        kind = {int: "<i4x", float: "<d"}.get(type(value))
        return name.ljust(8).encode() + (struct.pack(kind, value) if kind else value.ljust(8).encode())

    def part(name, parent, west, south, step, count, bulge):
        x, y = np.meshgrid(np.arange(count), np.arange(count))
        lon, lat = west + step * x, south + step * y
        hill = bulge * np.sin(np.pi * x / (count - 1)) * np.sin(np.pi * y / (count - 1))
        nodes = np.stack([-0.3 + 0.2 * np.sin(8 * lon) + hill, -2 + 0.3 * np.cos(6 * lat) - hill, 0 * lon, 0 * lon], -1)
        head = dict(SUB_NAME=name, PARENT=parent, CREATED="", UPDATED="")
        edges = dict(S_LAT=south, N_LAT=lat.max(), E_LONG=-lon.max(), W_LONG=-west, LAT_INC=step, LONG_INC=step)
        head |= {key: float(round(value * 3600)) for key, value in edges.items()} | dict(GS_COUNT=count * count)
        return b"".join(record(*each) for each in head.items()) + nodes[:, ::-1].astype("<f4").tobytes()

    head = dict(NUM_OREC=11, NUM_SREC=11, NUM_FILE=2, GS_TYPE="SECONDS", VERSION="NTv2.0", SYSTEM_F="OLD", SYSTEM_T="WGS84")
    head |= dict(MAJOR_F=6378245.0, MINOR_F=6356863.019, MAJOR_T=6378137.0, MINOR_T=6356752.314)
    parts = part("WIDE", "NONE", 114, 30.2, 0.1, 7, 0) + part("TOWN", "WIDE", 114.2, 30.4, 0.025, 9, 0.05)
    (OUT / "shift.gsb").write_bytes(b"".join(record(*each) for each in head.items()) + parts + record("END", ""))


def grid_answers():
    places = [(114.3123, 30.4871), (114.0312, 30.7644), (114.5871, 30.2133)]
    separation = lambda grid, place: pipeline(f"+step +proj=vgridshift +grids={grid} +multiplier=1").transform(*place, 0)[2]
    to_old = pipeline(f"+step +inv +proj=hgridshift +grids={OUT / 'shift.gsb'} +step {OLD_GRID}")
    return {
        "geoid": [[*place, separation(OUT / "geoid.gtx", place)] for place in places],
        "egm96": [[*place, separation("egm96_15.gtx", place)] for place in [*places, (179.9, -17), (-105.13, 40.07)]],
        "shift": [[*place, *to_old.transform(*place)] for place in places],
    }


def plane_fit(lon, lat, h, north, east, elevation, terms):
    def design(lon, lat):
        e, n = Proj(GRID)(lon, lat)
        n, e, one = n - 3374000, e - 528000, np.ones_like(n)
        return np.vstack([np.c_[n, -e, one, 0 * one], np.c_[e, n, 0 * one, one]])

    plan = np.linalg.lstsq(design(lon, lat), np.r_[north, east], rcond=None)[0]

    def surface(lon, lat):
        n, e = np.split(design(lon, lat) @ plan / 1000, 2)
        return np.c_[n**0, n, e, n * n, n * e, e * e][:, :terms]

    heights = np.linalg.lstsq(surface(lon, lat), elevation - h, rcond=None)[0]
    convert = lambda lon, lat, h: (*np.split(design(lon, lat) @ plan, 2), h + surface(lon, lat) @ heights)
    return np.hypot(*plan[:2]), convert


def solid_fit(lon, lat, h, north, east, elevation):
    """By the linear equations of a small rotation, which is not how the product solves it."""
    to_wgs84, to_old = pipeline("+step +proj=cart +ellps=WGS84"), pipeline(f"+step +inv {OLD_GRID} +step +proj=cart +ellps=krass")
    source, target = np.array(to_wgs84.transform(lon, lat, h)), np.array(to_old.transform(east, north, elevation))
    centre = source.mean(1, keepdims=True)

    def design(points):
        x, y, z = points - centre
        o, i = 0 * x, 0 * x + 1
        return np.vstack([np.c_[i, o, o, o, z, -y, x], np.c_[o, i, o, -z, o, x, y], np.c_[o, o, i, y, -x, o, z]])

    solved = np.linalg.lstsq(design(source), (target - source).ravel(), rcond=None)[0]

    def convert(lon, lat, h):
        points = np.array(to_wgs84.transform(lon, lat, h))
        e, n, z = to_old.transform(*(points + (design(points) @ solved).reshape(3, -1)), direction="INVERSE")
        return n, e, z

    return 1 + solved[6], convert


def case(name, crs, method, heights, gnss, control, fit):
    checks = np.array([[114.301, 114.294], [30.492, 30.487], [40.0, 55.5]])
    scale, convert = fit
    residuals = control - np.array(convert(*gnss))
    answers = dict(scale=scale, residuals=residuals.T.tolist(), checks=np.vstack([checks, convert(*checks)]).T.tolist())
    return dict(file=name, crs=crs, method=method, heights=heights, **answers)


def write_pairs(name, gnss, control):
    rows = [f"CP{i + 1},{b:.9f},{l:.9f},{h:.3f},{n:.3f},{e:.3f},{z:.3f}" for i, (l, b, h, n, e, z) in enumerate(np.vstack([gnss, control]).T)]
    (OUT / name).write_text("\n".join(["name,lat,lon,h,north,east,elevation", *rows, ""]))


def shots(reach):
    around = np.array([(-1, -1), (0.1, -0.9), (1, -0.8), (0.9, 0.1), (1, 1), (-0.2, 0.8), (-0.9, 1), (-1, 0.1), (0.2, 0.1)]).T
    lon, lat = np.array([[114.3], [30.49]]) + reach * (around + random.normal(0, 0.05, around.shape))
    return np.array([lon.round(9), lat.round(9), random.uniform(20, 80, 9).round(3)])


def calibration_answers():
    gnss = shots(0.012)
    e, n = Proj(GRID)(*gnss[:2])
    site = (n - 3374500 + 1j * (e - 528800)) * 1.00004 * np.exp(0.4j)
    lift = 14.2 + 2e-5 * site.real - 1e-5 * site.imag + 8e-9 * site.real**2
    control = (np.array([site.real + 10000, site.imag + 5000, gnss[2] + lift]) + random.normal(0, 0.004, (3, 9))).round(3)
    write_pairs("site.csv", gnss, control)
    terms = dict(constant=1, plane=3, quadratic=6)
    cases = [case("site.csv", "EPSG:4547", 4, fit, gnss, control, plane_fit(*gnss, *control, count)) for fit, count in terms.items()]

    gnss = shots(0.15)
    helmert = "+proj=helmert +x=-15.8 +y=154.4 +z=82.3 +rx=0.4 +ry=-1.1 +rz=2.2 +s=3 +convention=position_vector"
    e, n, z = pipeline(f"+step +proj=cart +ellps=WGS84 +step {helmert} +step +inv +proj=cart +ellps=krass +step {OLD_GRID}").transform(*gnss)
    control = (np.array([n, e, z]) + random.normal(0, 0.004, (3, 9))).round(3)
    write_pairs("region.csv", gnss, control)
    return [*cases, case("region.csv", OLD_GRID, 7, "none", gnss, control, solid_fit(*gnss, *control))]


write_grids()
(OUT / "answers.json").write_text(json.dumps(dict(calibrations=calibration_answers(), **grid_answers())))
