"""Names for the nations, cities, ships, marines and coasts that are left unnamed."""

from collections.abc import Iterator
from functools import cache
from itertools import count
from random import Random

from rules.core.wording.names import NameParts
from rules.core.wording.prose import ordinal
from rules.core.wording.words import slug
from rules.nova_terra.state import Nation

_NATION_STARTS = """Bel Cal Dor Esk Fen Gal Ist Jor Kar Lum Nor Pel Quen Ryn Sol Thal Ul Vesp Wyn Yar"""
_NATION_ENDS = """adia amar avia enne essa heim ica mark onia ora ovar und"""
NATION_NAMES = NameParts(starts=_NATION_STARTS.split(), ends=_NATION_ENDS.split())
_CITY_STARTS = """Amble Bright Brine Cable Chalk Clam Cold Copper Coral Crab Dawn Drift Dusk Eel Ember Fathom
    Flint Foam Gale Green Grey Heron Kelp Lark Lee Mist Oyster Pilot Rain Salt Sand Shell Silver Spray Storm
    Tern Thorn Wave West Wind"""
_CITY_ENDS = """bank bar bight cove deep dock firth gate haven head hold hythe light moor ness pool quay reach
    ring sound stead wall wharf wick"""
CITY_NAMES = NameParts(starts=_CITY_STARTS.split(), ends=_CITY_ENDS.split())
_SHIPS = """Adamant Albatross Arbalest Ardent Barracuda Basilisk Boreas Bulwark Caliban Centaur Clarion Comet Cormorant
    Corsair Dauntless Defiance Diligence Dolphin Endeavour Falcon Fearless Firedrake Fulmar Gannet Grampus Griffin
    Harrier Hotspur Hydra Intrepid Javelin Kestrel Kraken Leviathan Magpie Marlin Meteor Minotaur Nautilus Nemesis
    Oberon Orion Osprey Paladin Pegasus Petrel Phoenix Puffin Quicksilver Rapier Redoubt Resolute Sabre Scimitar
    Sentinel Sirocco Skua Sovereign Stalwart Swordfish Talisman Tempest Tenacity Trident Triton Typhoon Unicorn
    Valiant Vanguard Vigilant Viper Warden Whirlwind Wolverine Zealous Zephyr"""
SHIP_NAMES = NameParts(starts=_SHIPS.split())
SITE_NAMES = NameParts(
    starts=["Bitter", "Creeping", "Fang", "Fever", "Howling", "Hungry", "Maw", "Nettle", "Spore", "Strangler", "Venom"],
    ends=[" Beach", " Bluff", " Delta", " Inlet", " Isle", " Marsh", " Point", " Shore", " Spit", " Strand"],
)


def ship_names(nation: Nation, random: Random) -> Iterator[str]:
    return SHIP_NAMES.names(random, [*nation.ships, *nation.forces])


@cache
def _force_name(number: int) -> tuple[str, str]:
    name = f"{ordinal(number)} Marines"
    return name, slug(name)


def next_force_name(nation: Nation) -> str:
    forces = nation.forces
    ships = nation.ships
    return next(name for name, key in map(_force_name, count(1)) if key not in forces and key not in ships)
