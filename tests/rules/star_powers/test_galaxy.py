import re
from collections import Counter
from itertools import combinations

import pytest

from rules.core.balance.simulation import simulate, started
from rules.core.contract.edit import Edit
from rules.core.dice import Dice, Secrets
from rules.core.errors import Refused
from rules.core.history.edits import apply_edits
from rules.core.maps.pictures import Marker, Route
from rules.star_powers import RULES
from rules.star_powers.terms import Colour, Tech


def set_up(extra="", seats=2):
    scenario = RULES.read_scenario(f'version = 1\nruleset = "star-powers"\ntitle = "T"\n{extra}')
    return RULES.set_up(scenario, seats, Dice(Secrets.from_seed("set-up")))


@pytest.mark.pins("star-map")
@pytest.mark.parametrize(("seats", "side"), [(2, 16), (6, 28), (60, 88)])
def test_the_galaxy(seats, side):
    galaxy = started(RULES, seats, seats)
    points = {(star.x, star.y) for star in galaxy.stars.values()}
    empty = {key: world.kind for key, world in galaxy.worlds.items() if not world.people}
    homes = [galaxy.stars[galaxy.factions[seat].homeworld] for seat in galaxy.seats]
    assert len(points) == 8 * seats
    assert max(max(point) for point in points) < side
    assert Counter(empty.values()) == {"fecund": 2 * seats, "barren": 2 * seats, "hostile": 2 * seats}
    assert min(one.distance(other) for one, other in combinations(homes, 2)) >= 8
    for home in homes:
        assert min(home.distance(galaxy.stars[key]) for key, kind in empty.items() if kind == "fecund") <= 4
    assert list(galaxy.stars) == sorted(galaxy.stars), "their order must not give the homeworlds away"


@pytest.mark.pins("powers", "alien-postures")
def test_how_players_and_aliens_start():
    galaxy = set_up('powers = [{ name = "Avon", colour = "teal" }]', seats=20)
    avon = galaxy.factions["avon"]
    assert (avon.treasury, avon.vp, avon.reputation, avon.public_works, avon.colour) == (500, 0, 25, 10, "teal")
    assert avon.tech == {"interplanetary": 2, "interstellar": 1, "weapons": 1, "industry": 1}
    assert Counter(unit.kind for unit in avon.units()) == {"scout": 1, "transport": 2, "warship": 1, "army": 2}
    assert {unit.grade(galaxy.house, 1) for unit in avon.units()} == {"regular"}
    assert (galaxy.worlds[avon.homeworld].people, list(avon.sightings)) == ({"avon": 5000}, [avon.homeworld])
    aliens = [power for power in galaxy.factions.values() if not power.seat]
    assert len(aliens) == 20
    assert len({power.name[:3] for power in started(RULES, 12, 1).factions.values()}) == 24
    for alien in aliens:
        assert galaxy.worlds[alien.homeworld].population in range(500, 3001, 500)
        assert (alien.posture.attitude, len(alien.troops[alien.homeworld]) in range(1, 7)) == ("uncontacted", True)
        assert bool(alien.ships) == bool(alien.level(Tech.INTERPLANETARY))
        assert min(alien.tech_total, 2) <= alien.level(Tech.INTERPLANETARY) <= alien.tech_total <= 4


@pytest.mark.parametrize(
    ("extra", "problem"),
    [
        ("house = { homeworld_spacing = 40 }", "do not fit 40 apart"),
        ('stars = ["Vega", "vega"]', "a name of their own"),
        ('powers = [{ name = "!" }]', "a name of their own"),
        ("house = { worlds = { barren = { most_people = 0 } } }", "worlds.barren.most_people"),
    ],
)
def test_a_scenario_that_cannot_work_says_why(extra, problem):
    with pytest.raises(Refused, match=problem):
        set_up(extra)


@pytest.mark.parametrize(
    ("path", "value", "problem"),
    [
        ("factions.avon.ships.scout-1.at", "atlantis", "no world with the id “atlantis”"),
        ("worlds.sol.ruler", "atlantis", "no power with the id “atlantis”"),
        ("factions.avon.charts.sol", "lovely", "unplayable"),
        ("house.worlds.barren", "remove", "needs a row for barren"),
    ],
)
def test_an_edit_that_would_stop_a_later_turn_is_refused(table, path, value, problem):
    table.place("avon", "sol", "scout")
    with pytest.raises(Refused, match=problem):
        apply_edits(RULES, table.state, [Edit(path=path, value=value)])


@pytest.mark.pins("turn-deadline")
def test_the_default_deadline_is_daily():
    assert RULES.schedule.startswith("daily")


def drawn(table, faction):
    view = table.view(faction)
    return RULES.maps(view)["galaxy"](view)


@pytest.mark.pins("star-map", "colours")
def test_the_map_shows_worlds_as_last_seen_with_their_age_and_chosen_colours(table):
    table.place("avon", "sol", "scout")
    table.play({"avon": "send Scout 1 to Rigel"})
    table.play({"avon": ["send Scout 1 to Sol", "colour Brill lime"]})
    table.world("rigel").people = {"cray": 9}
    table.play({"avon": "send Scout 1 to Far"})
    picture = drawn(table, "avon")
    markers = {shape.label: shape for shape in picture.shapes if isinstance(shape, Marker)}
    assert (markers["Rigel"].note, markers["Rigel"].colour) == ("2 turns ago", f"#{Colour.LIME.rgb:06x}")
    assert [markers[name].symbol for name in ("Sol", "Rigel", "Dust", "")] == ["star", "circle", "ring", "diamond"]
    assert [shape.dashed for shape in picture.shapes if isinstance(shape, Route)] == [True]
    assert "5,000, held by Brill" in table.page("avon", "stars")


@pytest.mark.pins("contact", "alliances")
def test_allies_share_sightings_without_naming_strangers(table):
    table.introduce("avon", "brill")
    table.place("brill", "zorna", "scout")
    table.place("brill", "capella", "scout")
    table.play()
    table.play({"avon": "ally with Brill", "brill": ["ally with Avon", "scrap Scout 1"]})
    table.play()
    assert {key: one.turn for key, one in table["avon"].sightings.items()} == {
        "sol": 3,
        "rigel": 3,
        "capella": 3,
        "zorna": 2,
    }
    assert "held by an unknown power" in table.page("avon", "Capella")
    assert "Unknown power" in [key.label for key in drawn(table, "avon").legend]
    assert re.search(r"\bbrill\b", repr(table.view("avon")), re.IGNORECASE)
    assert not re.search(r"\b(cray|zorn)\b", repr(table.view("avon")), re.IGNORECASE)


@pytest.fixture(scope="module")
def campaign():
    return list(simulate(RULES, started(RULES, 6, 0), 160, 0))


def test_computer_players_play_a_whole_game(campaign):
    orders = Counter(order.kind for played in campaign for given in played.inputs.orders.values() for order in given)
    events = {event.kind for played in campaign for event in played.outcome.record.events}
    assert campaign[-1].outcome.state.ending
    assert len(orders) >= 8
    assert sum(sum(played.outcome.record.refused.values()) for played in campaign) < orders.total() / 10
    assert events >= {"colony", "first-contact", "alliance", "post", "battle", "terraformed"}


@pytest.mark.pins("contact")
def test_nothing_that_a_power_reads_names_one_that_it_has_not_met(campaign):
    checked = 0
    for played in campaign[:-1]:
        galaxy = played.outcome.state
        record = played.outcome.record
        for faction in galaxy.seats:
            strangers = galaxy.factions.keys() - galaxy.factions[faction].contacts.keys() - {faction}
            read = [event for event in record.events if event.audience.includes(faction)]
            read += [line for line in record.ledger if line.faction == faction]
            if galaxy.turn % 10 == 0:
                draft = RULES.draft(RULES.view(galaxy, faction))
                read += [draft.view, *(page(draft) for page in RULES.pages(draft.view).values())]
                read += [draw(draft.view) for draw in RULES.maps(draft.view).values()]
            assert not strangers & set(re.findall(r"\w+", repr(read).lower()))
            checked += len(strangers)
    assert checked
