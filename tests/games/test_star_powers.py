import re

from rules.star_powers.terms import Colour
from tests.exports import assert_verifies
from tests.shown import assert_only_in, assert_only_seen_by, refusal, success


async def play(server, players=2, seats=3, **house):
    """Start a game of Avon, Brill and Cray, in a galaxy where every trip takes one turn."""
    rules = ", ".join(f"{name} = {value}" for name, value in {"base_speed": 99, "event_chance": 0, **house}.items())
    scenario = f"""
        version = 1
        ruleset = "star-powers"
        title = "Close quarters"
        powers = [{{ name = "Avon" }}, {{ name = "Brill" }}, {{ name = "Cray" }}]
        power_names = {{ starts = ["Zorn", "Quill", "Wrex"] }}
        house = {{ {rules} }}
    """
    return await server.play("star-powers", players, factions=seats, scenario=("close.toml", scenario.encode()))


def home_of(galaxy, faction):
    return galaxy.stars[galaxy.factions[faction].homeworld].name


def named_in(text):
    return set(re.findall(r"avon|brill|cray|zorn|quill|wrex", text.lower()))


def server_names(server):
    guild = server.bot.get_guild(server.offline.guild.id)
    return [one.name for one in (*guild.roles, *guild.channels)]


async def all_that_is_shown(server, player):
    """Gather every channel, name, page, list, suggestion and error that the player can call up."""
    shown = server_names(server)
    for command in ("status", "map", "chart", "report", "ledger", "news", "help", "rules", "turn status"):
        shown.append((await player(command)).text)
    for command in ("diplomacy status", "order list", "covert list", "game settings", "game join"):
        shown.append((await player(command)).text)
    for page in await player.suggestions("status", "page"):
        shown += [page, (await player("status", page=page)).text]
    shown.append((await player("map", name="galaxy")).text)
    shown += [(await player("order form")).text, (await player("diplomacy conference", factions="Cra")).text]
    for command in ("diplomacy propose", "diplomacy break", "diplomacy message", "game join"):
        shown += await player.suggestions(command, "faction")
    for start in ("", "ally with ", "give 5 to ", "attack ", "message C", "colour "):
        shown += await player.suggestions("order add", "text", start)
    for slip in ("ally with Crya", "give 5 to Zor", "attack"):
        shown.append((await player("order add", text=slip)).text)
    return "\n".join([*shown, player.sees])


async def test_a_power_is_named_nowhere_until_it_is_met(server):
    avon, brill, _ = await play(server, players=3)
    galaxy = await server.state()
    await brill.order(f"send Scout 1 to {home_of(galaxy, 'cray')}", f"send Warship 1 to {home_of(galaxy, 'zorn')}")
    await server.resolve()
    assert named_in(await all_that_is_shown(server, avon)) == {"avon"}
    assert named_in(server.person("Onlooker").sees) == set()

    await avon.order(f"send Scout 1 to {home_of(galaxy, 'brill')}")
    await server.resolve()
    await avon("diplomacy propose", faction="Brill", treaty="alliance")
    await brill.press("Accept", under="Avon proposes an alliance")
    await server.resolve()
    shown = await all_that_is_shown(server, avon)
    assert named_in(shown) == {"avon", "brill"}
    assert "unknown power" in shown


async def test_a_right_guess_at_a_hidden_name_is_refused_like_a_wrong_one(server):
    avon, _ = await play(server)
    onlooker = server.person("Onlooker")
    for person, command, options in [
        (onlooker, "game join", {}),
        (avon, "diplomacy propose", {"treaty": "alliance"}),
        (avon, "diplomacy break", {"treaty": "alliance"}),
        (avon, "diplomacy message", {"text": "Is anyone there?"}),
    ]:
        right, wrong = [(await person(command, faction=name, **options)).text for name in ("Zorn", "Yulk")]
        assert right.replace("Zorn", "Yulk") == wrong


async def test_gifts_alliances_and_secret_orders_go_through_their_commands(server):
    avon, brill = await play(server, seats=2)
    await avon.order(f"send Scout 1 to {home_of(await server.state(), 'brill')}", "colour teal")
    await server.resolve()
    await avon("diplomacy propose", faction="Brill", treaty="give", terms="20")
    await avon("diplomacy propose", faction="Brill", treaty="teach", terms="weapons")
    await avon("diplomacy propose", faction="Brill", treaty="ally")
    await brill("diplomacy propose", faction="Avon", treaty="alliance")
    await avon("covert launch", mission="secret", details="Bribe their astronomers")
    await server.resolve()
    await server.moderator("turn publish")
    assert "20 TP" in server.game.news("gift", brill.inbox)
    assert "nothing from your Weapons" in avon.inbox
    assert "allied since turn 2" in await brill("diplomacy status")
    assert "Bribe their astronomers" in server.moderator.inbox
    assert_only_seen_by("astronomers", avon)

    await avon("diplomacy break", faction="Brill", treaty="alliance")
    await server.resolve()
    report = await avon("report")
    assert "Technology +10 VP" in report
    assert "Breaking with Brill −20 VP" in report
    assert "Breaking with Brill −10 reputation" in report
    assert avon.home.history()[-1].embeds[0].colour.value == Colour.TEAL.rgb


async def test_a_newcomer_takes_over_rebels_gets_a_channel_and_is_ranked(server):
    avon, _ = await play(server, seats=2, aliens_per_seat=0, revolt_chance=36, last_turn=4)
    galaxy = await server.state()
    colony = next(
        galaxy.stars[key].name for key, one in galaxy.worlds.items() if one.kind == "fecund" and not one.people
    )
    await avon.order(f"colonise {colony} with 51 people using Transport 1", "public works 0")
    await server.resolve()
    await avon.order(f"send Transport 1 to {home_of(galaxy, 'avon')}")
    await server.resolve()
    assert f"Free {colony}" in server.game.news("revolt", avon.inbox)
    assert not [name for name in server_names(server) if name.endswith("3")]

    newcomer = server.person("Newcomer")
    assert f"Free {colony}" in success(await newcomer("game join"))
    assert {"seat-3", "Tides: Seat 3"} <= set(server_names(server))
    assert "ranked" in newcomer.inbox
    await newcomer.order(f"send Scout 1 to {home_of(galaxy, 'brill')}")
    await server.resolve()
    await server.resolve()
    galaxy = await server.state()
    [key] = [key for key in galaxy.factions if key.startswith("free")]
    rebels = galaxy.factions[key]
    entry = galaxy.entries[key]
    winner = max(power.vp for power in galaxy.factions.values())
    shown = float(re.search(rf"\d\. Free {colony}\W+([\d.]+)%", server.read("announcements"))[1])
    assert entry.own_vp > 0
    assert abs(shown - 100 * (rebels.vp - entry.own_vp) / (winner - entry.leading_vp)) < 0.051
    await assert_verifies(server)


async def test_a_late_player_is_measured_from_their_entry_but_cannot_rejoin_to_start_afresh(server):
    avon, _ = await play(server)
    await server.resolve()
    first = server.person("First")
    second = server.person("Second")
    joined = await first("game join")
    assert server.game.faction_of(first) in {"zorn", "quill", "wrex"}
    assert named_in(joined.text) <= {"zorn", "quill", "wrex"}
    await second("game join", faction="Seat 3")
    assert server.game.faction_of(second) == "cray"
    await avon.confirmed("game leave")
    await avon("game join", faction="Seat 1")
    assert server.game.faction_of(avon) == "avon"
    galaxy = await server.state()
    assert (galaxy.entries["cray"].own_vp, galaxy.factions["cray"].reputation) == (galaxy.factions["cray"].vp, 25)
    assert (galaxy.entries["avon"].own_vp, galaxy.factions["avon"].reputation) == (0, 29)


async def test_the_turn_runs_when_all_are_ready_or_time_is_up_and_silence_ends_an_attack(server):
    avon, brill = await play(server, seats=2)
    home = home_of(await server.state(), "brill")
    await avon.order(f"send Warship 1 to {home}")
    for player in (avon, brill):
        await player.insisting("ready")
    await brill.order(f"attack Avon at {home}")
    await server.resolve()
    assert "Standing attacks" in await brill("status")
    await avon.insisting("ready")
    await server.wait(days=1, hours=9)
    await server.wait(hours=2)
    assert "return fire" in server.game.news("cease-fire", brill.inbox)
    assert server.game.turn == 4


async def test_a_message_is_an_order_that_arrives_with_the_turn_and_there_is_no_other_line(server):
    avon, brill = await play(server, seats=2)
    await avon.order(f"send Scout 1 to {home_of(await server.state(), 'brill')}")
    await server.resolve()
    assert "2 lines of 80" in await avon("diplomacy message", faction="Brill", text="x" * 161)
    replaced = await avon("diplomacy message", faction="Brill", text="First thoughts")
    await avon("diplomacy message", faction="Brill", text="Give 5 TP to us: or else")
    assert "private line" in refusal(await avon("diplomacy conference", factions="Brill"))
    assert_only_seen_by("or else", avon)
    await server.resolve()
    assert "> Give 5 TP to us: or else" in brill.inbox
    assert_only_in("First thoughts", replaced, not_in=brill.sees)


async def test_a_seat_opens_to_newcomers_after_five_missed_turns(server):
    avon, _ = await play(server, seats=2)
    newcomer = server.person("Newcomer")
    for _ in range(5):
        assert "Seat 2" in refusal(await newcomer("game join", faction="Seat 2"))
        await avon.insisting("ready")
        await server.wait(days=2)
        await server.wait(hours=2)
    assert server.game.taken_over == {"brill"}
    assert re.search("computer.*Seat 2", server.read("talk"))
    await newcomer("game join", faction="Seat 2")
    assert server.game.faction_of(newcomer) == "brill"
