"""`kit`: writes the PDF, and the camera's pictures of the same cards."""

from pathlib import Path

from companion import files
from companion.cli.outputs import add_to_folder, write_output
from companion.drawing.raster import face_picture
from companion.games.base.message import printable
from companion.printing.document import make_pdf
from companion.printing.order import Order
from companion.text import say
from vision.pictures import encode


def write_kit(order: Order, out: Path, face_folder: Path | None) -> str:
    pdf, pages = make_pdf(order)
    write_output(out, pdf)
    if face_folder:
        with files.in_file(face_folder):
            files.make_folder(face_folder)
        for face in order.edition.deck:
            add_to_folder(face_folder / f"{face.name}.png", encode(face_picture(face, order.sky), ".png"))
    return say("report.kit", path=printable(str(out)), pages=pages)
