from benchmarks.turn_wave import make_maps_differ
from bot.games.shared.turns import new_secrets
from bot.games.storage.stored import read_state
from bot.store.database import unpack
from rules.core.dice import Dice
from rules.core.history.resolve import Inputs, resolve
from rules.core.maps.pictures import GREY, Marker
from rules.nova_terra import RULES
from rules.nova_terra.maps import world_chart
from scripts.loopback.world import make_world


async def test_no_two_timed_games_share_the_scenery_or_a_minor_nations_marker(tmp_path):
    world = await make_world(tmp_path, RULES, games=4, factions=2, players=1)
    make_maps_differ(world.file)
    charts = []
    for version, packed in world.rows("SELECT version, state FROM snapshot JOIN game ON snapshot_id = snapshot.id"):
        after = resolve(RULES, read_state(RULES, version, unpack(packed)), Inputs(), Dice(new_secrets())).state
        charts.append(world_chart(RULES.view(after, after.seats[0])))
    assert len({chart.scenery for chart in charts}) == 4
    markers = {shape for chart in charts for shape in chart.shapes if isinstance(shape, Marker)}
    assert sum(marker.colour == GREY for marker in markers) == 4 * (len(after.factions) - len(after.seats)) > 0
