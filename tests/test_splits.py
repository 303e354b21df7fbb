import random

import pytest

from meterstudio.project.model import Photo
from meterstudio.project.splits import extend_split, load_split, save_split


def photo(number, look=None):
    look = random.Random(number).getrandbits(256) if look is None else look
    return Photo(
        f"{number:032x}", "", "", "", 1, 1, f"2026-01-01T00:{number // 60:02}:{number % 60:02}", f"{look:064x}"
    )


def split_of(photos, before=None, seed=0, teaches=None):
    return extend_split(before or {}, photos, {each.id: {"counter"} for each in photos} | (teaches or {}), seed)


def test_it_is_seeded_stored_and_stays_put(tmp_path):
    photos = [photo(number) for number in range(200)]
    first = split_of(photos[:100])
    assert sum(first.values()) == 15
    assert first == split_of(photos[:100][::-1]) != split_of(photos[:100], seed=1)
    save_split(tmp_path / "split.xml", first)
    grown = split_of(photos, load_split(tmp_path / "split.xml"), seed=1)
    assert first.items() <= grown.items() and sum(grown.values()) == 30


@pytest.mark.parametrize("seed", range(5))
def test_near_duplicates_share_a_side_even_when_added_later(seed):
    originals = [photo(number) for number in range(60)]
    twins = [photo(100 + number, int(each.look, 16) ^ 0b10111) for number, each in enumerate(originals)]
    for split in (split_of(originals + twins, seed=seed), split_of(originals + twins, split_of(originals, seed=seed))):
        assert any(split.values())
        assert [split[each.id] for each in originals] == [split[each.id] for each in twins]


def test_a_fixed_camera_validates_on_its_latest_photos():
    photos = [photo(number, 1 << number) for number in range(40)]
    split = split_of(random.Random(0).sample(photos, 40))
    assert [split[each.id] for each in photos] == [False] * 34 + [True] * 6


@pytest.mark.parametrize("seed", range(20))
def test_the_only_photo_of_a_class_trains(seed):
    photos = [photo(number) for number in range(5)]
    split = split_of(photos, seed=seed, teaches={photos[2].id: {"rare"}})
    assert not split[photos[2].id] and sum(split.values()) == 1
