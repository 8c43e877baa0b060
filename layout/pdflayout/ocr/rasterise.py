"""A script that renders one page of the PDF on standard input to a grey PGM image on standard output.

python rasterise.py PAGE WIDTH HEIGHT UPDATE < FILE.pdf

UPDATE is empty, or bytes in hexadecimal to append to the file.
"""

import io
import os
import sys
from contextlib import suppress

_MAX_MEMORY = 2 << 30


def _limit_memory() -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit, and macOS refuses it
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))


def main() -> None:
    number, width, height = map(int, sys.argv[1:4])
    _limit_memory()
    import pypdfium2  # type: ignore[import-untyped, import-not-found, unused-ignore]

    source = sys.stdin.buffer
    if sys.argv[4]:
        source.seek(0)
        source = io.BytesIO(source.read() + bytes.fromhex(sys.argv[4]))
    try:
        document = pypdfium2.PdfDocument(source, os.environ.get("PDFLAYOUT_PASSWORD") or None)
    except pypdfium2.PdfiumError:
        document = pypdfium2.PdfDocument(source)  # it may not need the password given
    document.init_forms()
    page = document[number - 1]
    scale = min(width / page.get_width(), height / page.get_height())
    bitmap = page.render(scale=scale, grayscale=True)
    pixels = memoryview(bitmap.buffer).cast("B")
    output = sys.stdout.buffer
    output.write(b"P5 %d %d 255\n" % (bitmap.width, bitmap.height))
    for start in range(0, bitmap.height * bitmap.stride, bitmap.stride):
        output.write(pixels[start : start + bitmap.width])


if __name__ == "__main__":
    main()
