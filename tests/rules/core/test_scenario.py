from rules.core.api import Scenario


def test_a_released_plug_in_keeps_its_own_setting_called_atlas():
    class Voyage(Scenario):
        atlas: str = "world"

    scenario = Voyage(version=1, ruleset="voyage", title="West", atlas="europe")
    assert scenario.with_atlas(None).atlas == "europe"
