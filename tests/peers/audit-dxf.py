"""Prints what ezdxf's audit finds in a DXF, and what it reads there."""
import json
import sys

import ezdxf
from ezdxf import path, recover

ezdxf.readfile(sys.argv[1])
drawing, auditor = recover.readfile(sys.argv[1])


def describe(entity):
    kind = entity.dxftype()
    found = {key: list(value) if hasattr(value, "xyz") else value for key, value in entity.dxfattribs().items()}
    if kind in ("LWPOLYLINE", "POLYLINE", "ARC", "CIRCLE"):
        found["path"] = [list(spot) for spot in path.make_path(entity).flattening(0.01)]
    if kind == "HATCH":
        found["loops"] = [[list(vertex) for vertex in loop.vertices] for loop in entity.paths]
    if kind == "MTEXT":
        found["text"] = entity.plain_text()
    return {"type": kind, **found}


json.dump(
    {
        "findings": [finding.message for finding in auditor.errors + auditor.fixes],
        "entities": [describe(entity) for entity in drawing.modelspace()],
        "layers": {layer.dxf.name: [layer.dxf.color, layer.rgb] for layer in drawing.layers},
        "blocks": {block.name: [entity.dxftype() for entity in block] for block in drawing.blocks},
    },
    sys.stdout,
)
