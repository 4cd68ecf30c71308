from tests.faults.storm import FAULTS, Storm


async def test_no_acknowledged_move_is_lost_in_a_storm():
    report = await Storm(seed=1, races=16, faults=len(FAULTS), at_once=8, events=1).run()
    assert report.violations == []
    assert report.races >= 16
    assert report.events >= 1
    assert report.reconnections > 0
    assert set(report.faults) == set(FAULTS)


async def test_the_storm_catches_acknowledging_before_storing():
    report = await Storm(seed=1, races=16, faults=2 * len(FAULTS), at_once=8, early_acks=True).run()
    assert any("acknowledged, then lost" in violation for violation in report.violations)
