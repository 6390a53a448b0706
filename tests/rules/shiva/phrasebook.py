"""Orders as people type them, and what each comes to."""

from rules.core.balance.simulation import started
from rules.shiva import RULES
from rules.shiva.state import Colony
from rules.shiva.terms import Region
from tests.rules.subjects import Phrasebook
from tests.rules.table import Table


def position():
    """Portugal in the starter scenario, with a colony."""
    table = Table(RULES, started(RULES, 6, 1))
    table["portugal"].colonies["ghana"] = Colony(name="Elmina", wealth=6, resources=5)
    table["portugal"].voyages.append(Region.ENA)
    table.state.lands["ghana"].owner = "portugal"
    return table


MEANT = [
    ("2 EP: ten divisions", "recruit 10 divisions for 2 EP"),
    ("Spend 3EP on troops", "recruit for 3 EP"),
    ("raise 5 colonial divisions in Elmina", "recruit 5 divisions in Elmina (Ghana)"),
    ("2 EP: 16 mercenary divisions", "hire 16 divisions for 2 EP"),
    ("buy five ships (1 EP)", "build 5 squadrons for 1 EP"),
    ("recruit 5 squadrons", "build 5 squadrons"),
    ("**bank** the rest", "bank"),
    ("Save 2 EP for next turn", "bank 2 EP"),
    (
        "If attacked, hire 16 divisions; take it from Education",
        "if attacked hire 16 divisions and take it from Education",
    ),
    (
        "If war breaks out, recruit 16 divisions. Take the EP from the bank, then Infrastructure and voyages",
        "if war breaks out hire 16 divisions and take it from Infrastructure, Voyages",
    ),
    ("in case of war raise 10 standing divisions", "if war breaks out hire 10 divisions as standing troops"),
    ("contingency for war: hire 16 divisions", "if war breaks out hire 16 divisions"),
    ("contingency: hire 16 divisions for war", "if war breaks out hire 16 divisions"),
    ("if attacked, hire 40 divisions as needed", "if attacked hire 40 divisions as needed"),
    ("appoint a governor in Elmina", "govern Elmina (Ghana)"),
    ("3 EP on patronage", "patronise the arts for 3 EP"),
    ("3 EP on civilian leadership", "improve Civil Leadership for 3 EP"),
    ("Education: 2 EP", "improve Education for 2 EP"),
    ("1 EP infra", "improve Infrastructure for 1 EP"),
    ("raise Agriculture by one level", "improve Agriculture"),
    ("Increase education to +2 (3 EP)", "improve Education to 2 for 3 EP"),
    ("2 EP: Education: a college at Coimbra", "improve Education for 2 EP: a college at Coimbra"),
    ("train the navy", "improve Navy Quality"),
    ("lower government control", "control to 1"),
    ("Gov control: 4", "control to 4"),
    ("3 EP: raise economic freedom to 4", "freedom to 4 for 3 EP"),
    ("change religion to secular", "religion to Secular"),
    ("religion up", "religion to Secular"),
    ("3 EP: VoD to IOS", "voyage to Indian Ocean for 3 EP"),
    ("Send a voyage of discovery to the east coast of South America", "voyage to Eastern South America"),
    ("sail around the world westward", "circumnavigate west"),
    ("send an explorer to Benguela", "explorer to Benguela"),
    ("1 EP: set up a TP in cape verde", "explorer to Cape Verde for 1 EP"),
    ("open an overland trade route to East Asia", "explore overland to East Asia"),
    ("4 EP: TC at Evora: the cork trade", "trade centre in Évora for 4 EP because the cork trade"),
    ("make Porto a trade center because it’s rich", "trade centre in Porto because it’s rich"),
    ("found a colony in Benguela called São Filipe", 'found colony in Benguela named "São Filipe"'),
    ("send colonists to Benguela", "found colony in Benguela"),
    ("send colonists to Elmina", "colonists to Elmina (Ghana)"),
    ("1 EP: develop Ghana", "develop resources in Elmina (Ghana) for 1 EP"),
    ("convert Elmina’s resources into wealth", "convert resources in Elmina (Ghana)"),
    ("bring 4 EP home from Elmina", "transfer 4 wealth from Elmina (Ghana)"),
    ("send all wealth home from Ghana", "transfer from Elmina (Ghana)"),
    ("send 5 divisions to Elmina", "station 5 divisions in Elmina (Ghana)"),
    (
        "Invade Seville with 10 divisions and 5 ships: by night",
        "attack Seville with 10 divisions 5 squadrons: by night",
    ),
    ("attack Seville: 10 divisions", "attack Seville with 10 divisions"),
    ("send conquistadors to Florida", "conquistadors to Florida"),
    ("go to war with Castile", "declare war on Castile"),
    ("ask Castile for a trading post in Seville", "propose trading post to Castile in Seville"),
    ("sell Castile our West Africa map for 3 EP", "sell map of West Africa to Castile for 3 EP"),
    ("two explorers to Benguela and Senegambia", "explorer to Benguela, Senegambia 2 explorers"),
    ("Name Vasco da Gama as captain: he is bold", 'appoint "Vasco da Gama" as captain: he is bold'),
    ("+1 Infrastructure", "improve Infrastructure"),
    ("4 EP: Royal Academy", "fund Royal Academy for 4 EP"),
]

ASKED = [
    ("improve Educaton", "Did you mean", "improve Education"),
    ("voyage to Indain Ocean", "Did you mean", "voyage to Indian Ocean"),
    ("improve leadership", "could mean", ""),
    ("voyage to South America", "could mean", ""),
    ("voyage", "The region can be Indian Ocean or Eastern South America", ""),
    ("raise Education by 2", "did not understand “2”", "free: raise Education by 2"),
    ("recruit 2.5 divisions", "whole number", ""),
    ("hire 0 divisions", "more than 0", ""),
]

PHRASEBOOK = Phrasebook(position, "portugal", MEANT, ASKED)
