"""Names for whatever a scenario leaves unnamed."""

from rules.core.wording.names import NameParts

_STARS = """
Vega Rigel Altair Deneb Sirius Capella Mira Castor Pollux Spica Antares Procyon Electra Fomalhaut Izar Tarazed
Achernar Bellatrix Canopus Dubhe Enif Gienah Hadar Kochab Lesath Markab Naos Okab Phecda Regulus Sabik Thuban
Unukalhai Wezen Yildun Zosma Algol Botein Cursa Diphda Eltanin Furud Gomeisa Hamal Jabbah Menkar Nunki Ruchbah
"""
_STAR_STARTS = """
Ad Bar Cal Dar Er Fen Gal Hel Il Jan Kel Lor Mel Nar Or Pel Ran Sar Tal Um Vor Wen Yar Zel Bel Dun Kir Mor Sen Tir
"""
_STAR_ENDS = "aba ach ades amar ane aris ax eda eph ibis ion ith oma ub ux"
_POWER_STARTS = """
Azh Brev Cyr Drom Esk Fael Ghol Hesp Ixt Jov Korv Lyss Myrr Nyx Oph Pyr Quor Rhov Syl Tzen Ulth Vael Xand Yth
"""
_POWER_ENDS = "ari athi ea enn ium ik ossi oth uni yne"

REAL_STARS = tuple(_STARS.split())
STAR_NAMES = NameParts(starts=_STAR_STARTS.split(), ends=_STAR_ENDS.split())
POWER_NAMES = NameParts(starts=_POWER_STARTS.split(), ends=_POWER_ENDS.split())
