import rulewright


def test_every_exported_name_is_there_and_no_other():
    assert [getattr(rulewright, name).__name__ for name in rulewright.__all__] == rulewright.__all__
    assert set(rulewright.__all__) <= set(dir(rulewright))
    assert not hasattr(rulewright, "Engine")
