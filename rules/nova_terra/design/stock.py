"""Designs that every nation may build, so that nobody needs SpringSharp to play. Their figures are made up."""

from rules.core.wording.words import slug
from rules.nova_terra.design.figures import Design, DesignId
from rules.nova_terra.design.typed import read_figures

_SOUND = "stability 1.15, seakeeping 1.1, strength 1, engine year 1950"
_FIGURES = {
    "Cutter": f"""warship, normal 450 t, 18 knots, length 52 m, beam 7.5 m, draught 2.4 m, shafts 2, block 0.47
        guns 76 mm, armament 14 t, no armour, machinery 55 t, stores 70 t, misc 50 t, {_SOUND}""",
    "Sloop": f"""warship, normal 2000 t, 24 knots, length 100 m, beam 11 m, draught 3.6 m, shafts 2, block 0.49
        guns 127 mm, armament 110 t, armour 20 t, gun armour only, machinery 380 t, stores 340 t, misc 200 t
        {_SOUND}""",
    "Patrol Cruiser": f"""warship, normal 6000 t, 28 knots, length 150 m, beam 15.5 m, draught 5 m, shafts 2
        block 0.5, guns 152 mm, armament 380 t, armour 90 t, gun armour only, machinery 1250 t, stores 1100 t
        misc 600 t, {_SOUND}""",
    "Patrol Submarine": """submarine, normal 750 t, 15 knots, length 62 m, beam 6.4 m, draught 4 m, shafts 2
        guns 102 mm, armament 12 t, machinery 160 t, stores 90 t""",
    "Transport": f"""auxiliary, normal 10000 t, 15 knots, length 125 m, beam 18 m, draught 6.5 m, shafts 1
        block 0.67, no guns, armament 0 t, no armour, machinery 400 t, stores 900 t, misc 5000 t, {_SOUND}""",
    "Torpedo Boat": """MTB, normal 45 t, 40 knots, length 22 m, beam 5.5 m, draught 1.3 m, shafts 3
        torpedoes 533 mm, armament 5 t, machinery 10 t, stores 8 t""",
    "Attack Submarine": """submarine, normal 1200 t, 18 knots, length 76 m, beam 7.8 m, draught 4.4 m, shafts 2
        guns 102 mm, torpedoes 533 mm, armament 45 t, machinery 260 t, stores 170 t""",
    "Destroyer": """destroyer, light 1280 t, normal 1500 t, 35 knots, length 106 m, beam 10 m, draught 3.2 m
        shafts 2, block 0.43, guns 120 mm, torpedoes 533 mm, armament 85 t, no armour, machinery 640 t, stores 220 t
        misc 40 t, ordnance 20 t, stability 1.2, seakeeping 0.7, cshs 0.5, engine year 1950""",
    "Light Cruiser": f"""warship, normal 8000 t, 32 knots, length 168 m, beam 17.5 m, draught 5.3 m, shafts 4
        block 0.5, guns 152 mm, barbettes 3, armament 620 t, armour 1350 t, machinery 1950 t, stores 1150 t
        misc 150 t, {_SOUND}""",
    "Heavy Cruiser": f"""warship, normal 14000 t, 32 knots, length 200 m, beam 21 m, draught 6.4 m, shafts 4
        block 0.51, guns 203 mm, guns 102 mm, barbettes 3, armament 1150 t, armour 3100 t, machinery 2700 t
        stores 1900 t, misc 200 t, {_SOUND}""",
    "Battleship": f"""warship, normal 35000 t, 27 knots, length 215 m, beam 31 m, draught 8.8 m, shafts 4
        block 0.58, guns 381 mm, guns 127 mm, barbettes 4, armament 3400 t, armour 12000 t, machinery 2800 t
        stores 3900 t, misc 300 t, {_SOUND}""",
}

STOCK_DESIGNS: dict[DesignId, Design] = {
    slug(name): Design(**{**read_figures(figures).model_dump(), "name": name}) for name, figures in _FIGURES.items()
}
