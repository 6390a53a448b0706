"""Names for the factions that a rule file leaves unnamed, and for places."""

from rules.core.wording.names import NameParts

FACTION_NAMES = NameParts(
    starts=["Al", "Bran", "Cor", "Dun", "Es", "Fal", "Gor", "Hal", "Ith", "Kes", "Lor", "Mar", "Os", "Tir", "Vel"],
    ends=["avia", "dor", "enne", "mark", "onia", "stan", "vane", "wyn"],
)

_STARTS = """Ald Amber Ash Bel Birch Black Bram Cald Cinder Crow Deep Elder Ever Far Fox Glen Grey Hart Hazel High Holly
    Iron Jas Kel King Lark Lin Mill Mist Nettle Oak Otter Pen Pine Quar Raven Red Rook Rush Salt Shel Silver Stone Swan
    Thorn Ul Vine Wal Whit Willow Wolf Wren Yar Yew"""
_ENDS = """bourne bridge brook bury by cliff combe croft dale den fell field ford gate ham haven holm hurst ley mere
    minster moor mouth ness ridge shaw stead stow thorpe ton vale wick wold wood worth"""

PLACE_NAMES = NameParts(starts=_STARTS.split(), ends=_ENDS.split())
SEA_WORDS = ("{} Sea", "{} Sound", "{} Bay", "{} Reach")
