import pytest

from scrollrender.settings.values import parse_byte_size


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("7B", 7),
        ("500kB", 500_000),
        ("2.5 MB", 2_500_000),
        ("1g", 1_000_000_000),
        ("2KiB", 2048),
        ("8MiB", 8_388_608),
        ("1GiB", 1_073_741_824),
        ("none", None),
    ],
)
def test_a_file_size_has_decimal_and_binary_units(text, size):
    assert parse_byte_size(text) == size
