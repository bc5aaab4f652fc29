"""Finds chequered targets in photos and intersects them, from a table of poses. It shares nothing with the renderer."""
import csv, json, sys
import numpy as np

job = json.load(sys.stdin)
rows = csv.DictReader(line for line in job["poses"].lstrip("\ufeff").splitlines() if not line.startswith("#"))


def camera_of(row):
    name = row.pop("Photo")
    own = {key: float(value) for key, value in row.items()}
    (co, cp, ck), (so, sp, sk) = (f(np.radians([own["Omega"], own["Phi"], own["Kappa"]])) for f in (np.cos, np.sin))
    turn = np.array([[1, 0, 0], [0, co, -so], [0, so, co]]) @ np.array([[cp, 0, sp], [0, 1, 0], [-sp, 0, cp]])
    turn = turn @ np.array([[ck, -sk, 0], [sk, ck, 0], [0, 0, 1]]) @ np.diag([1, -1, -1])
    grey = np.fromfile(job["pixels"][name], np.uint8).reshape(int(own["Image height"]), -1).astype(float)
    return {**own, "name": name, "turn": turn, "grey": grey, "at": np.array([own["Easting"], own["Northing"], own["Elevation"]])}


def pixel_of(c, point):
    x, y, z = c["turn"].T @ (point - c["at"])
    x, y = x / z, y / z
    r = x * x + y * y
    radial = 1 + c["k1"] * r + c["k2"] * r**2 + c["k3"] * r**3
    return np.array([
        c["cx"] + c["fx"] * (x * radial + 2 * c["p1"] * x * y + c["p2"] * (r + 2 * x * x)),
        c["cy"] + c["fy"] * (y * radial + c["p1"] * (r + 2 * y * y) + 2 * c["p2"] * x * y),
    ])


def corner_near(grey, start):
    """Foerstner's operator: the point to which every edge around it runs."""
    down, right = np.gradient(grey)
    for _ in range(20):
        v, u = np.mgrid[round(start[1]) - 9 : round(start[1]) + 10, round(start[0]) - 9 : round(start[0]) + 10]
        weight = np.exp(-((u - start[0]) ** 2 + (v - start[1]) ** 2) / 30).ravel()
        edges = np.stack([right[v, u].ravel(), down[v, u].ravel()], 1) * weight[:, None]
        start = np.linalg.lstsq(edges, edges[:, 0] * u.ravel() + edges[:, 1] * v.ravel(), rcond=None)[0]
    return start


cameras = [camera_of(row) for row in rows]
found = []
for target in job["targets"]:
    point = np.array([target["east"], target["north"], target["height"]]) + [0.03, -0.02, 0.02]
    marks = np.array([corner_near(c["grey"], pixel_of(c, point)) for c in cameras])
    misses = lambda at: (np.array([pixel_of(c, at) for c in cameras]) - marks).ravel()
    for _ in range(5):
        slopes = np.stack([(misses(point + step) - misses(point)) / 1e-3 for step in 1e-3 * np.eye(3)], 1)
        point = point - np.linalg.lstsq(slopes, misses(point), rcond=None)[0]
    found.append({
        "point": point.tolist(),
        "pixels": np.abs(misses(point)).max(),
        "marks": [{"photo": c["name"], "x": x, "y": y} for c, (x, y) in zip(cameras, marks)],
    })
json.dump(found, sys.stdout)
