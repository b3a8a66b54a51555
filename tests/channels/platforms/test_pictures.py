import random
from base64 import b64encode

import pytest
from PIL import Image

from drivers.platform_server import opened_picture
from howcome.bot.channels.formatting.raster import as_png

WHITE, RED = (255, 255, 255), (255, 0, 0)


@pytest.fixture
def drawn(tmp_path):
    def draw(content):
        path = tmp_path / "picture.svg"
        path.write_text(
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="20mm" height="10mm" viewBox="0 0 20 10">{content}</svg>'
        )
        return opened_picture(as_png(path))

    return draw


def test_an_svg_is_drawn_large_on_white(drawn):
    picture = drawn(
        '<defs><rect id="r" width="10" height="10" fill="red"/></defs><use xlink:href="#r"/>'
    )

    assert picture.size == pytest.approx((1000, 500), abs=2)
    assert (picture.getpixel((250, 250)), picture.getpixel((750, 250))) == (RED, WHITE)


@pytest.mark.parametrize("font", ["", 'font-family="sans-serif"', 'font-family="Unheard Of"'])
def test_an_svgs_text_is_drawn_whatever_its_font(drawn, font):
    assert len(drawn(f'<text y="8" font-size="8" {font}>Hi</text>').getcolors()) > 1


@pytest.mark.parametrize("attribute", ["href", "xlink:href"])
def test_an_svg_cannot_show_another_file(drawn, tmp_path, attribute):
    Image.new("RGB", (2, 1), RED).save(tmp_path / "private.png")
    picture = drawn(f'<image {attribute}="{tmp_path}/private.png" width="20" height="10"/>')

    assert [colour for _, colour in picture.getcolors()] == [WHITE]


def test_nor_can_an_svg_within_an_svg(drawn, tmp_path):
    Image.new("RGB", (2, 1), RED).save(tmp_path / "private.png")
    inner = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><rect width="1" height="1"/>'
        f'<image href="{tmp_path}/private.png" width="2" height="1"/></svg>'
    )
    address = f"data:image/svg+xml;base64,{b64encode(inner.encode()).decode()}"
    picture = drawn(f'<image href="{address}" width="20" height="10"/>')

    assert (picture.getpixel((250, 250)), picture.getpixel((750, 250))) == ((0, 0, 0), WHITE)


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.gif", "a.webp"])
def test_a_long_strip_is_brought_within_telegrams_limits(tmp_path, name):
    Image.new("RGB", (12_000, 30), RED).save(tmp_path / name)
    width, height = opened_picture(as_png(tmp_path / name)).size

    assert width + height <= 10_000
    assert width <= 20 * height


def test_a_tall_screenshot_stays_wide_enough_to_read(tmp_path):
    Image.new("RGB", (800, 3000), RED).save(tmp_path / "a.png")

    assert opened_picture(as_png(tmp_path / "a.png")).size == (800, 3000)


def test_large_noise_stays_below_telegrams_ten_megabytes(tmp_path):
    noise = random.Random(0).randbytes(3 * 2400 * 2400)
    Image.frombytes("RGB", (2400, 2400), noise).save(tmp_path / "a.png", compress_level=0)

    assert len(as_png(tmp_path / "a.png")) < 10**7


@pytest.mark.parametrize(
    ("name", "mode", "colour", "shown"),
    [
        ("a.png", "RGBA", (0, 0, 0, 0), WHITE),
        ("a.png", "LA", (0, 0), WHITE),
        ("a.png", "I;16", 0x8080, (128, 128, 128)),
        ("a.gif", "RGBA", (0, 0, 0, 0), WHITE),
        ("a.webp", "RGBA", (0, 0, 0, 0), WHITE),
        ("a.jpg", "CMYK", (0, 255, 255, 0), RED),
    ],
)
def test_every_kind_of_pixel_is_shown_on_white(tmp_path, name, mode, colour, shown):
    Image.new(mode, (8, 8), colour).save(tmp_path / name)

    assert opened_picture(as_png(tmp_path / name)).getpixel((4, 4)) == shown


@pytest.mark.parametrize("mode", ["1", "P"])
def test_a_thin_line_survives_shrinking(tmp_path, mode):
    picture = Image.new("L", (4000, 4000), "white")
    picture.paste("black", (0, 2000, 4000, 2001))
    picture.convert(mode).save(tmp_path / "a.png")

    assert len(opened_picture(as_png(tmp_path / "a.png")).getcolors()) > 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.png", "no picture"),
        ("a.svg", "<svg"),
        ("a.svg", "<html/>"),
        ("a.svg", '<?xml version="1.0" encoding="unheard-of"?><svg/>'),
        ("a.svg", '<!DOCTYPE svg [<!ENTITY a "b">]><svg>&a;</svg>'),
    ],
)
def test_a_broken_file_gives_no_picture(tmp_path, name, content):
    (tmp_path / name).write_text(content)

    assert as_png(tmp_path / name) is None
