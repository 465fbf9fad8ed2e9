"""Minimal ICC version 2 profiles, from the layout in ICC.1."""

import struct
from itertools import product

D50 = (0.9642, 1, 0.8249)


def _fixed(values):
    return b"".join(struct.pack(">i", round(value * 65536)) for value in values)


def _xyz(values):
    return b"XYZ \0\0\0\0" + _fixed(values)


def _profile(kind, name, tags):
    text = name.encode() + b"\0"
    tags = {b"desc": b"desc\0\0\0\0" + struct.pack(">I", len(text)) + text + bytes(78), b"wtpt": _xyz(D50), **tags}
    table, body, start = struct.pack(">I", len(tags)), b"", 132 + 12 * len(tags)
    for signature, content in tags.items():
        table += signature + struct.pack(">II", start + len(body), len(content))
        body += content + bytes(-len(content) % 4)
    header = struct.pack(">I4xI", start + len(body), 0x02100000) + kind + bytes(12) + b"acsp" + bytes(28) + _fixed(D50)
    return header.ljust(128, b"\0") + table + body


def display_p3():
    """Under the name that Android gives it."""
    levels = [step / 255 for step in range(256)]
    light = [level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4 for level in levels]
    curve = b"curv\0\0\0\0" + struct.pack(">I256H", 256, *(round(each * 65535) for each in light))
    primaries = {
        b"rXYZ": _xyz((0.5151, 0.2412, -0.0011)),
        b"gXYZ": _xyz((0.2920, 0.6922, 0.0419)),
        b"bXYZ": _xyz((0.1571, 0.0666, 0.7841)),
    }
    curves = dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), curve)
    return _profile(b"mntrRGB XYZ ", "sRGB EOTF with DCI-P3 Color Gamut", primaries | curves)


def gray_press():
    """A CMYK press whose colored inks each print as neutral L* 50, which no profile-blind conversion would give."""
    corners = [(0 if inks[3] else 128 if any(inks) else 255, 128, 128) for inks in product((0, 1), repeat=4)]
    straight = bytes(range(256))
    table = b"mft1\0\0\0\0\x04\x03\x02\0" + _fixed((1, 0, 0, 0, 1, 0, 0, 0, 1))
    table += straight * 4 + b"".join(map(bytes, corners)) + straight * 3
    return _profile(b"prtrCMYKLab ", "Press", {b"A2B0": table})
