"""Makes picture files of any kind and size."""

from io import BytesIO

import pillow_heif
from PIL import Image

pillow_heif.register_heif_opener()


def saved(image, kind, **options):
    data = BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def as_image(photo, size=None):
    image = Image.fromarray(photo[..., ::-1])
    return image.resize(size) if size else image
