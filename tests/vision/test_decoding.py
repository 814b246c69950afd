import numpy as np
import pytest
from PIL import Image, ImageOps

from tests.support.picture_files import saved
from vision.decoding import PHOTO_SIDE, NotAPicture, PictureTooLarge, decode, decode_within

RED, BLUE = (200, 30, 30), (30, 30, 200)


def flag(width=96, height=64):
    """Paints the top left quarter red and the rest blue."""
    image = Image.new("RGB", (width, height), BLUE)
    image.paste(RED, (0, 0, width // 2, height // 2))
    return image


def is_like(picture, image):
    return np.abs(picture[..., ::-1] - np.asarray(image, int)).mean() < 6


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "HEIF", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_set_upright(kind, orientation):
    image = flag()
    image.getexif()[0x0112] = orientation
    assert is_like(decode(saved(image, kind, exif=image.getexif().tobytes())), ImageOps.exif_transpose(image))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "HEIF"])
def test_a_large_picture_is_scaled_down_and_says_by_how_much(kind):
    picture, scale = decode_within(saved(flag(1200, 900), kind), 320)
    assert (picture.shape, scale) == ((225, 300, 3), 0.25)
    assert is_like(picture, flag(300, 225))


def test_forty_eight_million_pixels_are_read():
    assert PHOTO_SIDE / 2 < len(decode(saved(flag(6000, 8000), "JPEG"))) <= PHOTO_SIDE


@pytest.mark.parametrize(
    ("kind", "mode", "size", "options", "limit"),
    [
        ("JPEG", "L", (8001, 8000), {}, 64),
        ("JPEG", "RGB", (4000, 3300), {"progressive": True, "subsampling": 0}, 13),
        ("PNG", "1", (6000, 5600), {}, 33),
        ("WEBP", "RGB", (4000, 3300), {"lossless": True, "method": 0}, 13),
    ],
)
def test_a_picture_that_would_take_too_much_memory_is_refused_by_its_header(kind, mode, size, options, limit):
    with pytest.raises(PictureTooLarge) as refusal:
        decode(saved(Image.new(mode, size), kind, **options))
    assert refusal.value.limit == limit


def test_a_long_heic_file_may_have_fewer_pixels():
    data = saved(Image.new("RGB", (6000, 6000)), "HEIF", tile_size=512, enc_params={"preset": "ultrafast"})
    padding = (10_000_000).to_bytes(4, "big") + b"free" + bytes(10_000_000 - 8)
    with pytest.raises(PictureTooLarge) as refusal:
        decode(data + padding)
    assert refusal.value.limit == 35


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "HEIF", "WEBP"])
def test_a_file_that_is_cut_short_is_no_picture(kind):
    data = saved(Image.effect_noise((200, 200), 40).convert("RGB"), kind)
    for length in (0, 20, len(data) // 2):
        with pytest.raises(NotAPicture):
            decode(data[:length])


def test_what_is_transparent_is_white_unless_it_is_asked_for():
    data = saved(Image.new("RGBA", (4, 4), (*RED, 0)), "PNG")
    assert (decode(data)[0, 0].tolist(), decode(data, keep_alpha=True)[0, 0, 3]) == ([255] * 3, 0)
