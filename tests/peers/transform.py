import json
import sys

from pyproj import Transformer

move = Transformer.from_crs(sys.argv[1], sys.argv[2], always_xy=True).transform
json.dump([move(*position[:2]) for position in json.load(sys.stdin)], sys.stdout)
