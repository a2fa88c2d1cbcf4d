import gzip
from random import Random

from mus.app.displays.fanout.frames import Chunk, GzipStream, PageFrames
from tests.support.streams import PageStream

LINES = ["", "</li>", "<li>", "data: x", "a\rb", "Muñoz \u2028", *(f"id={n}" for n in range(9))]


def test_a_reader_of_patches_always_holds_the_page_that_was_rendered():
    chance, frames, reader = Random(1), PageFrames(), PageStream(gzipped=False)
    lines, held = [], None
    for _ in range(500):
        start = chance.randint(0, len(lines))
        lines[start : start + chance.randint(0, 3)] = chance.choices(LINES, k=chance.randint(0, 3))
        frame = frames.next(html := "\n".join(lines))
        if frame.whole != held and chance.random() < 0.8:
            assert reader.feed(frame.after(held).plain) == [("page", html)]
            held = frame.whole


def test_chunks_compressed_apart_make_one_sound_gzip_file():
    for chunks in ([], [Chunk(b"abc" * 100), Chunk(b""), Chunk(b"abc" * 100)]):
        stream = GzipStream()
        packed = b"".join([*map(stream.write, chunks), stream.end()])
        assert gzip.decompress(packed) == b"".join(chunk.plain for chunk in chunks)
