"""Training under torchrun, on loopback."""

import os
import subprocess
import sys

import pytest
from helpers import UNDER_WINE, json_lines
from tiny_projects import DIAL, QUICK, fill, free_port

from meterstudio.project.runs import list_runs


@pytest.mark.skipif(UNDER_WINE, reason="torchrun crashes inside Wine's ntdll.")
def test_two_ranks_train_one_model_and_end_with_the_same_weights(project, tmp_path):
    fill(project, [DIAL], tmp_path)
    (script := tmp_path / "train.py").write_text(
        """
import os
from meterstudio.cli import main
from meterstudio.training.trainer import Trainer
step = Trainer._step
def recorded(trainer, name, progress):
    loss = step(trainer, name, progress)
    weights = sum(each.sum().item() for each in trainer.tasks[name].network.parameters())
    with open(f"{os.path.dirname(__file__)}/rank{os.environ['RANK']}", "a") as file:
        print(loss, weights, file=file)
    return loss
Trainer._step = recorded
main()
"""
    )
    launch = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--master-addr=127.0.0.1",
        f"--master-port={free_port()}",
    ]
    arguments = map(str, (script, "train", project.folder, *QUICK, "--iterations", 40))
    done = subprocess.run(
        [*launch, *arguments], capture_output=True, text=True, env=os.environ | {"GLOO_SOCKET_IFNAME": "lo"}
    )
    assert done.returncode == 0, done.stderr
    assert [event["event"] for event in json_lines(done)].count("finished") == 1 and len(list_runs(project.folder)) == 1
    first, second = ([line.split() for line in (tmp_path / f"rank{rank}").read_text().splitlines()] for rank in (0, 1))
    assert len(first) == 40 and all(a[0] != b[0] and a[1] == b[1] for a, b in zip(first, second, strict=True))
