import re

from support.reprint_games import words_in
from support.tutorial_steps import follow_tutorial

SIZE = re.compile(r"\d+(?= kB)")  # it varies a little with the compressor


def test_each_command_answers_as_shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command, shown, result in follow_tutorial():
        assert result.exit_code == any(line.startswith("error") for line in shown), result.output
        for line in shown:
            assert SIZE.sub("", line) in SIZE.sub("", result.output.replace("\\", "/")), (
                f"pnp {command}\n{result.output}"
            )
    reprint = words_in(tmp_path / "output/picnic/cards.pdf")
    assert (reprint["Watermelon"], reprint["Sandwich"]) == (2, 0)
