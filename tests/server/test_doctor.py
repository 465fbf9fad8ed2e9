from makeready.comp import fonts


def outcomes(done):
    return [" ".join(line.split()[:2]) for line in done.stdout.splitlines()]


def test_a_working_machine_passes_and_nothing_is_left_behind(run, workspace):
    before = set(workspace.iterdir())
    done = run("doctor")
    assert (done.returncode, outcomes(done)) == (0, ["ok workspace:", "ok browser:", "ok fonts:", "ok ocr:"])
    assert set(workspace.iterdir()) == before


def test_every_fault_is_named_with_its_mend(run, monkeypatch):
    monkeypatch.setenv("MAKEREADY_BROWSER", "no-such-browser")
    monkeypatch.setattr(fonts, "system_families", list)
    done = run("doctor", "--workspace", "absent")
    assert (done.returncode, outcomes(done)) == (
        1,
        ["FAILED workspace:", "FAILED browser:", "FAILED fonts:", "ok ocr:"],
    )
    assert all(mend in done.stdout for mend in ("Create it", "install-browser", "fonts-liberation"))
