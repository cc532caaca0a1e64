import shutil

from support import EXAMPLES, command, write_files


def test_a_files_modules_and_given_come_before_each_scenarios_own(tmp_path):
    pack = shutil.copytree(EXAMPLES / "delve", tmp_path / "delve")
    scenarios = """
        modules: [damp]
        given: {torches: 7, ada.wounds: 2}
        scenarios:
          - name: shared
            steps: [{run: make_camp, dice: [1], expect: {state: {torches: 6}}}]
          - name: its own value wins, and the rest stays
            given: {torches: 1}
            steps: [{run: make_camp, dice: [1], expect: {state: {torches: 0, ada.wounds: 2}}}]
          - name: a module can be switched off again
            no_modules: [damp]
            steps: [{run: make_camp, expect: {state: {torches: 7}}}]
    """
    write_files(pack, {"tests/door.yaml": scenarios})
    report = command("test", pack, "--json").json
    assert (report["passed"], report["failed"]) == (3, 0)
