import os

import pytest

from pdflayout.run import cores


@pytest.mark.parametrize(
    ("quota", "usable"), [(None, 8), ("max 100000", 8), ("250000 100000", 3), ("1600000 100000", 8)]
)
def test_affinity_and_a_containers_quota_bound_the_cores(tmp_path, monkeypatch, quota, usable):
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: set(range(8)), raising=False)
    monkeypatch.setattr(cores, "CPU_QUOTA", tmp_path / "cpu.max")
    if quota:
        cores.CPU_QUOTA.write_text(quota)
    assert cores.usable_cores() == usable
