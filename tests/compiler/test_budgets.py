import pytest

from runtime.playing import fault, game, value

DECLARED = """state n: int = 0
rule again(k: int) -> int; return again(k + 1); end
rule fork(k: int); if k > 0; fork(k - 1); fork(k - 1); end; end
event ping; event pong; upon ping; emit pong; end; upon pong; emit ping; end
"""


@pytest.mark.parametrize(
    ("body", "code", "culprit"),
    [
        ("while n > 0; n += 1; end", "endless", "while"),
        ("for i in 1..big; n = 1; end", "too-large", "for"),
        ("for i in 1..3; while true; n = 1; end; end", "endless", "while"),
        ("spend 1; option free costs 0: n = 1; end", "endless", "spend"),
        ("n = again(0)", "endless", "again(k + 1)"),
        ("fork(100)", "too-large", "fork(k - 1)"),
        ("emit ping", "endless", "emit p"),
        ("n = 2; while true; n = n * n; end", "too-large", "n * n"),
        ("while true; n += n; end", "too-large", "n += n"),
        ("let l = [1]; while true; l += l; end", "too-large", "l += l"),
        ('let t = "a"; while true; t = "{t}{t}"; end', "too-large", "{t}{t}"),
        ('let t = ""; while true; t = "{t}{t}"; end', "endless", "while"),
        ("n = (big)d6", "too-large", "d6"),
        ("n = roll(1, 1..big)", "too-large", "roll"),
        ("let l = 1..big", "too-large", "1..big"),
        ("n = sum(i for i in 1..big)", "too-large", "1..big"),
        ("while n < big; n += 1; end", "too-large", "while"),
        ('let l = 1..50000; let m = (l for i in l); say "{m}"', "too-large", "l for i"),
    ],
)
def test_work_without_end_fails_at_its_line_and_changes_nothing(body, code, culprit):
    rules = f"{DECLARED}move go(big: int = 1000000000000); n = 1; {body}; end"
    played = game(rules)
    step = played.run("go")
    assert fault(step) == code
    assert culprit in rules.replace("; ", "\n").splitlines()[step.diagnostics[0].span.line - 1]
    assert played.state == {"n": 0}


def test_work_within_the_limits_is_done():
    assert value("size(10000d6)") == 10_000
    assert value("sum(1..100000)") == 100_000 * 100_001 // 2
    assert value("1000000000 * 1000000000") == 10**18
    rules = "rule f(k: int) -> int; return if k == 0 then 0 else 1 + f(k - 1); end"
    assert game(rules).run("f", {"k": 199}).value == 199
    assert fault(game(rules).run("f", {"k": 200})) == "endless"
