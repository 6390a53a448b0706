"""What a large turn on a map costs its moderator, through the real commands."""

from benchmarks.sample_maps import GridMap, saved

WORLD = GridMap(columns=27, rows=22, side=30)
"""500 places of land."""
NATIONS = [f"Realm {letter}" for letter in "BCDEFGHJKLMNOPQRSTUV"]
WARS = 6
MOST_ACTS = 25


def home_of(number):
    """Give the square of that nation's home. The nations stand in pairs, side by side."""
    return 2 + 5 * (number // 2 % 5) + number % 2, 4 + 10 * (number // 10)


def name_of(square):
    first, second = (chr(ord("a") + part % 26) for part in square)
    return f"{'New' if square[0] >= 26 else 'Old'}{first}{second}ton"


def places_sheet():
    homes = {home_of(number): f"{name},3" for number, name in enumerate(NATIONS)}
    rows = ["name,x,y,owner,infantry"]
    for square in WORLD.squares:
        x, y = WORLD.middle(square)
        rows.append(f"{name_of(square)},{x},{y},{homes.get(square, ',')}")
    return "places.csv", "\n".join(rows).encode()


def post_of(number):
    """Write that nation's orders. Every nation builds and expands. The first six pairs also fight, and say how."""
    column, row = home_of(number)
    lines = ["raise 2 infantry", f"move 1 infantry to {name_of((column, row + 1))}"]
    if number < 2 * WARS and number % 2:
        lines.append(f"hold {name_of((column, row))}: behind the river")
    elif number < 2 * WARS:
        lines += [f"declare war against {NATIONS[number + 1]}", f"attack {name_of((column + 1, row))}: at dawn"]
    return "orders.txt", "\n".join(lines).encode()


async def test_a_turn_of_twenty_nations_and_six_battles_takes_few_acts_and_no_sheet(server, monkeypatch):
    players = await server.play("realms", len(NATIONS), map=("map.png", saved(WORLD.draw())), places=places_sheet())
    for number, player in enumerate(players):
        await player("order upload", file=post_of(number))

    moderator = server.moderator
    acts = []
    for kind in ("slash", "click", "select", "submit_modal"):

        def counted(*arguments, act=getattr(moderator.actor, kind), **options):  # noqa: B008
            acts.append(options)
            return act(*arguments, **options)

        monkeypatch.setattr(moderator.actor, kind, counted)

    # They read every battle, write a story for each, and read the results before those go out.
    await server.resolve()
    card = await moderator.press("Judge")
    for battle in range(WARS):
        assert "at dawn" in card
        assert "behind the river" in card
        card = await moderator.submit(await moderator.press("Write…", card), story=f"The tale of battle {battle}.")
    await moderator("turn preview")
    await moderator.press("Publish", card)

    state = await server.state()
    assert state.turn == 2
    assert len(state.board().geography.land) == 500
    assert sum(place.last_battle == 1 for place in state.places.values()) == WARS
    assert sum(place.owner is not None for place in state.places.values()) == 2 * len(NATIONS)
    assert all(f"The tale of battle {battle}." in server.read("announcements") for battle in range(WARS))
    assert len(acts) <= MOST_ACTS
    assert not any("file" in options for options in acts)
