from pathlib import Path

import click

from meterstudio import STARTER_MODEL
from meterstudio.cli.common import PATH, device_option

_GPU_MINUTES = 20
_CPU_MINUTES = 48 * 60


@click.command("pretrain")
@click.argument("photos", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("work", type=PATH)
@click.option("--target", type=PATH, default=STARTER_MODEL, help="Where the model goes. Default: over the shipped one.")
@click.option("--only", metavar="NETWORK", multiple=True, help="Train just these, and export nothing.")
@click.option("--effort", type=click.FloatRange(0, min_open=True), default=1.0, help="Scales the training time.")
@device_option
def command(photos: Path, work: Path, target: Path, only: tuple[str, ...], effort: float, device: str) -> None:
    """Rebuild the starter models.

    PHOTOS holds wheels.zip, segments.zip and needles.zip, and may hold folders of backgrounds and fonts. WORK keeps
    checkpoints: run the command again to resume.
    """
    from meterstudio.training.hardware import choose_device
    from meterstudio.training.pretraining.run import NETWORKS, Pretraining, assemble, pretrain

    if not set(only) <= set(NETWORKS):
        raise click.BadParameter(f"choose from {', '.join(NETWORKS)}.", param_hint="--only")
    hardware = choose_device(device)
    minutes = _GPU_MINUTES if hardware.type == "cuda" else _CPU_MINUTES
    pretrain(Pretraining(photos, work, minutes * 60 * effort, hardware, only or NETWORKS))
    if not only:
        assemble(photos, work, target)
        click.echo(f"Wrote {target}.", err=True)
