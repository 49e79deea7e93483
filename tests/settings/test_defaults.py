from jarvis_fsm.settings import defaults


def test_an_upgrade_refreshes_the_files_that_the_user_never_changed(jarvis, monkeypatch):
    defaults.install_defaults(jarvis.home)
    own = jarvis.write("rules/wake.yaml", "names: [フライデー]\n")
    (jarvis.home.rules / "ng.yaml").unlink()
    shipped = defaults.default_text
    monkeypatch.setattr(defaults, "default_text", lambda file: shipped(file) + "# new in this version\n")
    defaults.install_defaults(jarvis.home)
    assert own.read_text() == "names: [フライデー]\n"
    for file in ("rules/ng.yaml", "rules/modes.yaml", "config/system_prompt.md"):
        assert (jarvis.home.root / file).read_text().endswith("# new in this version\n")


def test_diff_shows_only_what_the_user_changed(jarvis):
    assert jarvis("rules", "diff").stdout == ""
    jarvis.write("rules/modes.yaml", defaults.default_text("rules/modes.yaml").replace("30000", "50000"))
    changes = [line for line in jarvis("rules", "diff").stdout.splitlines()[2:] if line[0] in "+-"]
    assert changes == ["-  tokens_per_day: 30000", "+  tokens_per_day: 50000"]
