"""What everyone hears of the race."""

from rules.star_powers.state import Census
from rules.star_powers.terms import Tech


def public(table):
    return [event for event in table.record.events if event.audience.public]


def test_the_race_is_told_to_all_and_shown_on_the_status_page(table):
    table.fund("brill", vp=15_990)
    table.fund("cray", vp=700, reputation=-20)
    table["avon"].tech = dict.fromkeys(Tech, 3)
    table.play()
    assert table.view("avon").census == Census(
        leading_vp=16_005, second_vp=714, leading_gain=16_005, most_tech=27, villains=1
    )
    assert [event.kind for event in public(table)] == ["census", "milestone", "milestone", "villains"]
    assert "16,005" in table.told("avon")
    assert "16,005" in table.page("avon", "power")
    table.play()
    assert ([event.kind for event in public(table)], table.state.census.leading_gain) == (["census"], 15)


def test_war_is_seen_from_afar_with_no_power_or_world_named(met):
    met.settle("vega", "brill", 10)
    met.place("brill", "vega", "army")
    met.place("avon", "vega", "army", 5)
    met.play({"avon": "attack Brill at Vega"})
    assert [event.kind for event in public(met)] == ["census", "distant-war", "distant-capture"]
    assert "Avon" in met.told("brill")
    assert "Brill" in met.told("avon")
    assert "Vega" in met.told("avon")
    assert not [name for name in ("Avon", "Brill", "Vega") if name in met.told("cray")]


def test_a_game_can_keep_the_race_secret(table):
    table.play()
    assert public(table)
    table.house_rule(public_census=False)
    table.play()
    assert (public(table), table.view("avon").census) == ([], None)
