"""A small galaxy to test on."""

from decimal import Decimal
from itertools import permutations

from rules.star_powers import RULES
from rules.star_powers.house import StarHouse
from rules.star_powers.mechanics.sightings import chart_worlds
from rules.star_powers.state import Contact, Galaxy, JoiningScores, Posture, Power, Star, World
from rules.star_powers.terms import Attitude, Tech, UnitKind
from tests.rules.table import Table

STARS = {
    "Sol": (10, 10, "fecund"),
    "Vega": (12, 10, "fecund"),
    "Dust": (10, 12, "barren"),
    "Fume": (8, 10, "hostile"),
    "Zorna": (10, 8, "fecund"),
    "Rigel": (14, 10, "fecund"),
    "Capella": (10, 14, "fecund"),
    "Far": (19, 10, "fecund"),
}
HOMES = {"avon": "sol", "brill": "rigel", "cray": "capella", "zorn": "zorna"}
STILL = {"event_chance": 0, "assimilation": 0, "people_per_garrison": 10**6}


class StarTable(Table):
    """Avon (at Sol), Brill (Rigel) and Cray (Capella) are players with 5,000 people, 500 TP and starting technology.

    Zorn (Zorna) are 1,000 uncontacted aliens. Nobody has met or has any unit. Vega, Dust, Fume and Far are empty, and
    only Far is more than a turn from Sol. So that a test counts only what it names, nothing grows, assimilates or
    happens by chance, and Zorn raise no armies, until `let_live`.
    """

    def __init__(self):
        house = StarHouse(**STILL)
        still = {kind: row.model_copy(update={"growth": 0}) for kind, row in house.worlds.items()}
        galaxy = Galaxy(
            turn=1,
            house=house.model_copy(update={"worlds": still}),
            factions={},
            stars={name.lower(): Star(name=name, x=x, y=y) for name, (x, y, _) in STARS.items()},
            worlds={name.lower(): World(kind=kind) for name, (_, _, kind) in STARS.items()},
        )
        super().__init__(RULES, galaxy)
        for (faction, home), colour in zip(HOMES.items(), ("blue", "red", "green", "pink"), strict=True):
            power = galaxy.factions[faction] = Power(name=faction.title(), colour=colour, homeworld=home)
            if faction == "zorn":
                power.seat = False
                power.posture = Posture(attitude=Attitude.UNCONTACTED)
            else:
                power.tech = dict(house.starting_tech)
                power.public_works = 10
                galaxy.entries[faction] = JoiningScores()
                self.fund(faction, treasury=500, reputation=25)
            self.settle(home, faction, 1000 if faction == "zorn" else 5000)

    def let_live(self):
        self.state.house = StarHouse(event_chance=0)

    def world(self, key):
        return self.state.worlds[key]

    def fund(self, faction, **balances):
        self[faction].funds |= {currency: Decimal(amount) for currency, amount in balances.items()}

    def teach(self, faction, **levels):
        self[faction].tech |= {Tech[name.upper()]: level for name, level in levels.items()}

    def settle(self, key, faction, people, *, rules=True):
        self.world(key).people[faction] = people
        if rules:
            self.world(key).ruler = faction
        self.look()

    def place(self, faction, key, kind, amount=1, **record):
        """Give a power regular units, unless `record` says otherwise, and return the last."""
        power = self[faction]
        for _ in range(amount):
            ship = power.add_unit(UnitKind(kind), key)
            unit = power.ships[ship] if ship else power.troops[key][-1]
            for field, value in record.items():
                setattr(unit, field, value)
        self.look()
        return unit

    def look(self):
        chart_worlds(self.state, self.state.presence(), self.state.turn - 1)

    def introduce(self, *factions):
        for one, other in permutations(factions, 2):
            self[one].contacts.setdefault(other, Contact(met=0))
        self.look()

    def ally(self, one, other):
        self.introduce(one, other)
        self[one].contacts[other].allied_since = self[other].contacts[one].allied_since = 0

    def set_posture(self, words):
        """Give Zorn a posture, such as `hostile avon`."""
        attitude, _, toward = words.partition(" ")
        self["zorn"].posture = Posture(attitude=attitude, toward=toward or None)

    @property
    def posture(self):
        posture = self["zorn"].posture
        return posture and f"{posture.attitude} {posture.toward or ''}".strip()

    def armies(self, faction, key):
        return len(self[faction].landed(key, UnitKind.ARMY))

    def _lines(self, currency, faction, sources):
        lines = (line for line in self.record.ledger if (line.faction, line.currency.id) == (faction, currency))
        return sum(line.amount for line in lines if line.reason.startswith(sources or ""))

    def vp(self, faction, *sources):
        """What the last turn gave from the sources that start so, or from all."""
        return self._lines("vp", faction, sources)

    def reputation(self, faction, *sources):
        return self._lines("reputation", faction, sources)

    def money(self, faction, *sources):
        return self._lines("treasury", faction, sources)

    def rolled(self, start):
        return [roll for roll in self.record.rolls if roll.label.startswith(start)]

    def page(self, faction, name, *lines):
        draft = self.draft(faction, *lines)
        return repr(self.rules.pages(draft.view)[name](draft))

    def warnings(self, faction, *lines):
        return " ".join(self.rules.warnings(self.draft(faction, *lines)))
