"""Every picture, at the sizes that Discord shows it."""

import inspect
import pkgutil
import re
from importlib import import_module
from io import BytesIO

import pytest
from PIL import Image

import rendering
from language.words import Words, languages
from rendering.canvas import Canvas
from rendering.picture import Picture, encode
from rendering.text import ELLIPSIS
from tests.rendering.gallery import GALLERY

DESKTOP, PHONE = (550, 350), 300


def faults(picture, lettering):
    width, height = Image.open(BytesIO(picture.data)).size
    on_desktop, on_phone = min(DESKTOP[0] / width, DESKTOP[1] / height, 1), PHONE / width
    if height > width:
        yield f"{width} by {height} is taller than wide"
    if len(picture.data) > 120_000 and picture.filename != "replay.gif":
        yield f"{len(picture.data)} bytes"
    if not lettering.of(picture):
        yield "no type was seen"
    for line in lettering.of(picture):
        if round(line.size * on_desktop, 6) < 10 or round(line.size * on_phone, 6) < 9:
            yield f"{line.text!r} is too small"
        if line.box is None:
            yield f"{line.text!r} runs over an edge"
        # Only the gallery's long names may be.
        if ELLIPSIS in line.text and not re.search(r"\b(Wil|Max|WW)\w*( [\w-]+)*…", line.text):
            yield f"{line.text!r} is cut short"


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("kind", GALLERY)
def test_a_picture_is_wide_light_and_readable(kind, language, lettering):
    pictures = GALLERY[kind](Words(language))
    assert pictures
    assert {fault for picture in pictures for fault in faults(picture, lettering)} == set()


def test_the_gallery_has_every_kind_of_picture():
    found = pkgutil.walk_packages(rendering.__path__, "rendering.")
    makers = {
        f"{function.__module__}.{function.__qualname__}"
        for module in found
        for name, function in vars(import_module(module.name)).items()
        if inspect.isfunction(inspect.unwrap(function))
        and not name.startswith("_")
        and inspect.signature(function).return_annotation in (Picture, "Picture")
    }
    assert makers - {"rendering.picture.encode"} == set(GALLERY)


def test_type_that_shrinks_with_its_layer_is_noticed(lettering):
    layer, canvas = Canvas.clear(200, 60), Canvas.blank(600, 601)
    layer.text("Small", (10, 30), 30)
    canvas.paste(layer.image, (0, 0))
    assert list(faults(encode(canvas.image, "tall", ""), lettering)) == [
        "600 by 601 is taller than wide"
    ]
    canvas.paste(layer.image.reduce(2), (0, 100))
    assert "'Small' is too small" in faults(encode(canvas.image, "small", ""), lettering)
