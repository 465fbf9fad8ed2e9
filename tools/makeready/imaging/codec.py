"""Picture files to upright sRGB arrays, and back."""

import io
import struct
import threading
import warnings
import zlib
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from makeready.errors import MakereadyError
from makeready.imaging.arrays import Pixels
from makeready.imaging.color import linear_light
from makeready.imaging.layers import Layer
from makeready.system import install_command

FORMATS = ("PNG", "JPEG", "WEBP", "AVIF")
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".avif", ".heic", ".heif")
HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
# The code of Display P3 in ITU-T H.273, and the matrix from it to sRGB in linear light.
P3_PRIMARIES = 12
P3_TO_SRGB = np.array([[1.22494, -0.22494, 0], [-0.04206, 1.04206, 0], [-0.01964, -0.07864, 1.09827]], np.float32)
MAX_PIXELS = 64_000_000
PNG_END = b"IEND\xaeB`\x82"
MIN_SIDE = 8
# They are the whole process's, and pictures are decoded on several threads.
_warning_filters = threading.Lock()


@dataclass(frozen=True)
class Decoded:
    pixels: Pixels
    lossy: bool
    dpi: float | None
    notes: list[str]
    png: bytes | None = None
    """The file itself, if it is a PNG with nothing but these pixels."""
    layer: Layer | None = None
    """If it has transparency."""


def is_lossy(image: Image.Image, content: bytes) -> bool:
    return image.format != "PNG" and not (image.format == "WEBP" and b"VP8L" in content[:4096])


def decode(content: bytes, name: str) -> Decoded:
    """Transparency is flattened on white. `name` stands for the file in notes and errors."""
    too_large = f"{name} has over {MAX_PIXELS // 10**6} million pixels. Export it at a lower ratio, or crop it."
    formats = (*FORMATS, *_heif(content, name))
    try:
        with _warning_filters, warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image: Image.Image = Image.open(io.BytesIO(content), formats=formats)
        if image.width * image.height > MAX_PIXELS:
            raise MakereadyError(too_large)
        if min(image.size) < MIN_SIDE:
            raise MakereadyError(f"{name} is only {image.width}x{image.height} pixels. Export it at full size.")
        image.load()
        lossy = is_lossy(image, content)
        dpi = float(image.info["dpi"][0]) if "dpi" in image.info else None
        is_plain = image.format == "PNG" and image.mode == "RGB" and image.info.keys() <= {"dpi", "srgb"}
        is_plain = is_plain and content.endswith(PNG_END)
        ImageOps.exif_transpose(image, in_place=True)
        notes: list[str] = []
        flat, alpha = _flat_srgb(image, name, notes)
        pixels = np.asarray(flat)
        layer = Layer(pixels, np.asarray(alpha)) if alpha else None
        return Decoded(pixels, lossy, dpi, notes, content if is_plain else None, layer)
    except Image.DecompressionBombError as error:
        raise MakereadyError(too_large) from error
    except UnidentifiedImageError as error:
        raise MakereadyError(f"{name} is not a whole PNG, JPEG, WebP, AVIF or HEIC file. Export it as one.") from error
    except (OSError, SyntaxError, ValueError, RuntimeError, EOFError) as error:
        raise MakereadyError(f"{name} is cut short or damaged ({error}). Export or copy it again.") from error


def _heif(content: bytes, name: str) -> tuple[str, ...]:
    """Pillow's name for the format, if the file needs its plugin. AVIF has the same container."""
    if content[4:8] != b"ftyp" or content[8:12] not in HEIF_BRANDS or b"avif" in content[8:40]:
        return ()
    try:
        from pillow_heif import register_heif_opener
    except ImportError:
        raise MakereadyError(f"{name} is a HEIC file. Export it as PNG, or run `{install_command('heic')}`.") from None
    register_heif_opener()
    return ("HEIF",)


def flattening_note(name: str) -> str:
    return f"{name} has transparency, which was flattened on #ffffff."


def _flat_srgb(image: Image.Image, name: str, notes: list[str]) -> tuple[Image.Image, Image.Image | None]:
    """On white, and its alpha unless it is opaque."""
    profile = image.info.get("icc_profile")
    is_p3 = image.info.get("nclx_profile", {}).get("color_primaries") == P3_PRIMARIES
    if image.mode.startswith("I"):
        # Pillow's own conversion clips 16-bit gray, which turns it white.
        levels = np.asarray(image)
        opaque = levels != image.info.get("transparency", -1)
        image = Image.fromarray(np.dstack([(levels / 257).round(), opaque * 255]).astype(np.uint8))
    alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    if image.mode not in ("RGB", "L", "CMYK"):
        image = image.convert("L") if image.mode in ("LA", "1") else image.convert("RGBA").convert("RGB")
    if profile:
        image = _converted(image, profile, name, notes)
    if image.mode != "RGB":
        image = image.convert("RGB")
    if is_p3 and not profile:
        image = _from_p3(image)
        notes.append(f"{name} was converted to sRGB from Display P3.")
    if not alpha or alpha.getextrema() == (255, 255):
        return image, None
    notes.append(flattening_note(name))
    return Image.composite(image, Image.new("RGB", image.size, "white"), alpha), alpha


def _from_p3(image: Image.Image) -> Image.Image:
    linear = linear_light(range(256)).astype(np.float32)[np.asarray(image)]
    light = cv2.transform(linear, P3_TO_SRGB).clip(0, 1)
    encoded = np.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, 12.92 * light)
    return Image.fromarray((255 * encoded).round().astype(np.uint8))


def _converted(image: Image.Image, profile: bytes, name: str, notes: list[str]) -> Image.Image:
    try:
        transform = ImageCms.buildTransform(io.BytesIO(profile), ImageCms.createProfile("sRGB"), image.mode, "RGB")
    except ImageCms.PyCMSError:
        notes.append(f"{name} has a color profile that does not fit it, so it was read as sRGB.")
        return image
    # A profile's name does not tell: "sRGB" also appears in the names of Display P3 profiles.
    probe = Image.frombytes("RGB", (4, 1), bytes([200, 60, 60, 60, 200, 60, 60, 60, 200, 30, 30, 30]))
    if image.mode == "RGB" and np.allclose(np.asarray(transform.apply(probe), int), np.asarray(probe, int), atol=1):
        return image
    notes.append(f"{name} was converted to sRGB from its color profile.")
    return transform.apply(image)


def decode_own(content: bytes) -> Pixels:
    """A picture that the browser or we encoded: sRGB, upright and opaque already."""
    image = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR_RGB)
    if image is None:
        raise MakereadyError("A stored picture is damaged. Measure again.")
    return image


def png_size(content: bytes) -> tuple[int, int] | None:
    """Width and height, without decoding. None for another format, and for a file that is cut short."""
    is_whole = content.startswith(b"\x89PNG") and content.rfind(PNG_END) > 0
    return struct.unpack(">II", content[16:24]) if is_whole and len(content) > 32 else None


def encode_png(image: Pixels | Image.Image) -> bytes:
    if isinstance(image, Image.Image):
        image.save(file := io.BytesIO(), "PNG", compress_level=1, compress_type=zlib.Z_RLE)
        return file.getvalue()
    # A page's rows repeat the one above more than its pixels repeat the one before: smaller, and so faster.
    options = [cv2.IMWRITE_PNG_FILTER, cv2.IMWRITE_PNG_FILTER_UP]
    return cv2.imencode(".png", cv2.cvtColor(image, cv2.COLOR_RGB2BGR), options)[1].tobytes()


def encode_jpeg(image: Pixels, quality: int) -> bytes:
    _, content = cv2.imencode(".jpg", cv2.cvtColor(image, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, quality])
    return content.tobytes()
