"""Spoils pictures as lamps, lenses, printers and scanners do."""

import cv2
import numpy as np

from training.paint import Chance, any_angle, any_colour, anywhere, as_picture, clouds, pixels
from vision.features import Floats, blurred
from vision.pictures import Picture, resized
from vision.pose import Pose


def photographed(chance: Chance, scene: Picture, pitch: int, harshness: float) -> Picture:
    """Takes a photo of a scene that has `pitch` pixels to a square. A harshness of 1 is a poor table."""
    side = len(scene)
    light, veil = _light(chance, side, pitch, harshness)
    picture = recoloured(chance, scene, 1).astype(np.float32) * light + veil
    across, down = (
        pitch / 100 * (0.4 + harshness * 1.7 * chance.random() ** 1.5) * chance.uniform(0.8, 1.25, 2)
    )
    picture = np.asarray(cv2.GaussianBlur(picture, (0, 0), across, sigmaY=down), np.float32)
    if chance.random() < 0.3:
        picture += chance.uniform(0, 1.2) * (picture - blurred(picture, chance.uniform(1, 2.5)))
    picture += chance.uniform(0.5, 1 + 6 * harshness) * chance.standard_normal((side, side, 1), np.float32)
    jpeg = cv2.imencode(
        ".jpg", as_picture(picture), (cv2.IMWRITE_JPEG_QUALITY, int(chance.integers(45, 96)))
    )[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8)


def recoloured(chance: Chance, picture: Picture, strength: float) -> Picture:
    """Changes white balance, saturation, hue, contrast and tone."""
    grey = np.full((3, 3), (0.114, 0.587, 0.299))
    mixing = grey + (np.eye(3) - grey) * np.exp(chance.normal(0, 0.25 * strength))
    mixing += chance.normal(0, 0.05 * strength, (3, 3)) @ (np.eye(3) - grey)
    cast, tint = chance.normal(0, (0.14 * strength, 0.04 * strength))
    mixing *= np.exp([[cast], [tint], [-cast]])
    levels = np.linspace(0, 1, 256) ** np.exp(chance.normal(0, 0.22 * strength))
    black = chance.uniform(-0.08, 0.12) * strength
    return np.asarray(
        cv2.LUT(cv2.transform(picture, mixing), as_picture(255 * (black + (1 - black) * levels)))
    )


def taught(seed: int, chance: Chance, picture: Picture, how: str) -> Picture:
    """Returns the picture of a card that the reader is taught.

    One seed gives a whole set the same colours.
    """
    if how == "exact":
        return picture
    colours = np.random.default_rng(seed)
    picture = recoloured(chance, recoloured(colours, picture, 0.8), 0.15)
    miscut = Pose(chance.normal(1, 0.022) * any_angle(chance, 1.5), anywhere(chance, 0.035))
    picture = miscut.cut(picture, len(picture), cv2.BORDER_REFLECT)
    if how == "scan":
        # Another printing has other inks, which no one matrix describes.
        inks = picture.astype(np.float32)
        waves = np.sin(inks @ colours.normal(0, 0.014, (3, 3)).astype(np.float32) + colours.uniform(0, 7, 3))
        inks += waves @ colours.normal(0, 9, (3, 3)) + chance.normal(
            0, chance.uniform(0, 7), (*inks.shape[:2], 1)
        )
        return as_picture(inks + chance.uniform(-1, 0.8) * (inks - blurred(inks, 1.3)))
    miscut = Pose(chance.normal(1.01, 0.02) * any_angle(chance, 2), anywhere(chance, 0.03))
    margin = len(picture) // 8
    on_table = cv2.copyMakeBorder(
        picture, margin, margin, margin, margin, cv2.BORDER_CONSTANT, value=any_colour(colours)
    )
    small = resized(miscut._replace(scale=miscut.scale * 0.8).cut(np.asarray(on_table), len(picture)), 64, 64)
    lit = small * colours.uniform(0.5, 1.05) * np.exp(0.06 * clouds(chance, 64, 1))
    noisy = blurred(lit.astype(np.float32), colours.uniform(0.3, 1.1)) + chance.normal(0, 1.5, lit.shape)
    return as_picture(noisy)


def _light(chance: Chance, side: int, pitch: int, harshness: float) -> tuple[Floats, Floats]:
    """Returns what multiplies a scene, and the glare that veils it."""
    exposure = chance.uniform(max(0.04, 0.8 - 0.6 * harshness), 1.15)
    light = exposure * np.exp(0.15 * harshness * clouds(chance, side, int(chance.integers(1, 5))))
    if chance.random() < 0.45:
        mask = np.zeros((side, side), np.float32)
        for _ in range(chance.integers(1, 4)):
            start, end = pixels([anywhere(chance, 0.6) + 0.5 + 0.5j for _ in range(2)], side).tolist()
            cv2.line(mask, start, end, (1,), round(pitch * chance.uniform(0.15, 1.8)))
        edge = chance.choice([0.01, 0.03, 0.1]) * pitch
        soft = cv2.blur(cv2.blur(mask, (round(2 * edge),) * 2), (round(2 * edge),) * 2)
        light = light * (
            1 - soft[..., None] * np.float32(chance.uniform(0.15, 0.66) + chance.normal(0, 0.02, 3))
        )
    veil = np.zeros((side, side, 1), np.float32)
    if chance.random() < 0.45:
        spots = (clouds(chance, side, int(chance.integers(2, 9))) / 2).clip(0, 1)
        veil = spots * np.float32(min(0.95, chance.uniform(0.05, 0.55) * harshness))
    return np.asarray(light * (1 - veil), np.float32), 255 * veil
