"""Writes meshes without glintsim."""
import json
import struct

import numpy as np


def grid(place, cells=1):
    """Positions in metres, UVs with v down, and triangles. `place` takes mm from the middle of SMALL's texture."""
    v, u = (axis.ravel() for axis in np.mgrid[0:1:(cells + 1) * 1j, 0:1:(cells + 1) * 1j])
    corner = (np.arange(cells)[:, None] * (cells + 1) + np.arange(cells)).ravel()
    triangles = corner[:, None] + [0, cells + 1, 1, 1, cells + 1, cells + 2]
    return np.stack(place(16 * u - 8, 4 - 8 * v), 1) / 1000, np.stack([u, v], 1), triangles.reshape(-1, 3)


def flat(x, y):
    return x, y, 0 * x


def ball(x, y):
    return 12 * np.sin(x / 12) * np.cos(y / 12), 12 * np.sin(y / 12), 12 * np.cos(x / 12) * np.cos(y / 12)


def obj(positions, uvs, triangles):
    lines = [f"v {x} {y} {z}" for x, y, z in positions] + [f"vt {u} {1 - v}" for u, v in uvs]
    corner = "{0}/{0}" if len(uvs) else "{0}"
    return "\n".join(lines + ["f " + " ".join(map(corner.format, face + 1)) for face in triangles])


def glb(positions, uvs, triangles, tangent=None, nodes=None):
    arrays = {"POSITION": positions, "TEXCOORD_0": uvs}
    if tangent:
        arrays.update(NORMAL=np.tile([0, 0, 1], (len(uvs), 1)), TANGENT=np.tile(tangent, (len(uvs), 1)))
    parts = [array.astype("<f4") for array in arrays.values()] + [triangles.astype("<u4").reshape(-1, 1)]
    starts = np.cumsum([0] + [part.nbytes for part in parts]).tolist()
    text = json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": nodes or [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {name: i for i, name in enumerate(arrays)},
                                    "indices": len(arrays)}]}],
        "buffers": [{"byteLength": starts[-1]}],
        "bufferViews": [{"buffer": 0, "byteOffset": at, "byteLength": part.nbytes} for at, part in zip(starts, parts)],
        "accessors": [{"bufferView": i, "count": len(part), "componentType": 5126 if i < len(arrays) else 5125,
                       "type": f"VEC{part.shape[1]}" if i < len(arrays) else "SCALAR"} for i, part in enumerate(parts)],
    }).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", starts[-1], b"BIN\0")
    body += b"".join(part.tobytes() for part in parts)
    return struct.pack("<4sII", b"glTF", 2, len(body) + 12) + body
