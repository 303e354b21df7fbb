"""The default method's networks. Each takes 8-bit RGB pictures as (batch, height, width, 3).

They are plain 3×3 convolutions, which a CPU trains several times faster than depthwise ones of the same cost.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from meterstudio.engine.trunk import Trunk
from meterstudio.methods.digits import ALPHABET, WHEEL_BINS
from meterstudio.methods.finder import GEOMETRY

Pair = int | tuple[int, int]


def convolution(inputs: int, outputs: int, stride: Pair = 1, kernel: Pair = 3, padding: Pair = 1) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, channels: int, dilation: int = 1, *, row: bool = False, ring: bool = False) -> None:
        """With `row` it looks only along a row, and with `ring` that row's ends meet."""
        super().__init__()
        self.wrap = dilation if ring else 0
        kernel, padding = ((1, 3), (0, dilation - self.wrap)) if row else ((3, 3), (dilation, dilation))
        self.convolution = nn.Conv2d(
            channels, channels, kernel, 1, padding, (1 if row else dilation, dilation), bias=False
        )
        self.norm = nn.BatchNorm2d(channels)
        nn.init.constant_(self.norm.weight, 0.5)

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.norm(self.convolution(wrapped(features, self.wrap))))


def wrapped(features: Tensor, columns: int) -> Tensor:
    return torch.cat([features[..., -columns:], features, features[..., :columns]], -1) if columns else features


def standardised(images: Tensor) -> Tensor:
    """Each colour loses its own mean, or a vivid backlight would count as contrast and drown faint digits."""
    pixels = images.float()
    pixels = pixels - pixels.mean((1, 2), keepdim=True)
    return (pixels / (pixels.abs().mean((1, 2, 3), keepdim=True) * 1.25 + 3)).permute(0, 3, 1, 2)


def pooled(features: Tensor) -> Tensor:
    return torch.cat([features.mean((2, 3)), features.amax((2, 3))], 1)


def precise(layer: nn.Module, features: Tensor) -> Tensor:
    """A last layer in full precision: bfloat16 has too few digits for a coordinate."""
    with torch.autocast(features.device.type, enabled=False):
        return layer(features.float())


class Finder(nn.Module):
    """Centre heatmaps and box geometry at stride 8, from a top-down neck on the frozen trunk."""

    def __init__(self, classes: int, groups: int) -> None:
        super().__init__()
        self.trunk = Trunk()
        self.coarse = nn.Sequential(convolution(128, 96, 1, 1, 0), Residual(96), Residual(96, 2))
        self.middle = nn.Sequential(convolution(96 + 96, 96, 1, 1, 0), Residual(96), Residual(96, 2), Residual(96))
        self.fine = nn.Sequential(convolution(96 + 64, 64, 1, 1, 0), Residual(64), Residual(64))
        self.heat = nn.Conv2d(64, classes, 1)
        self.geometry = nn.Conv2d(64, groups * GEOMETRY, 1)
        for head, bias in ((self.heat, -4.0), (self.geometry, 0.0)):
            nn.init.normal_(head.weight, std=0.01)
            nn.init.constant_(head.get_parameter("bias"), bias)

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        fine, middle, coarse = self.trunk(images)
        features = self.coarse(coarse)
        for stage, lateral in ((self.middle, middle), (self.fine, fine)):
            features = stage(torch.cat([functional.interpolate(features, scale_factor=2.0), lateral], 1))
        return precise(self.heat, features), precise(self.geometry, features)


class Aligner(nn.Module):
    """The corners of what a crop shows, in units of the crop, and a logit that it shows anything."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            convolution(3, 16, 2),
            convolution(16, 32, 2),
            Residual(32),
            convolution(32, 64, 2),
            *(Residual(64, dilation) for dilation in (1, 2, 4, 1)),
        )
        self.votes = nn.Conv2d(64, 4 * 3, 1)
        self.presence = nn.Linear(128, 1)
        nn.init.normal_(self.votes.weight, std=0.01)

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        features = self.body(standardised(images))
        rows, columns = images.shape[1] // 8, images.shape[2] // 8
        # Every cell votes for every corner and says how much its vote should count.
        votes = precise(self.votes, features).reshape(-1, 4, 3, rows, columns)
        weights = votes[:, :, 0].flatten(2).softmax(2)
        x = (votes[:, :, 1] + torch.arange(columns, device=images.device) + 0.5) / columns
        y = (votes[:, :, 2] + torch.arange(rows, device=images.device)[:, None] + 0.5) / rows
        corners = torch.stack([(x.flatten(2) * weights).sum(2), (y.flatten(2) * weights).sum(2)], 2)
        return corners, precise(self.presence, pooled(features))[:, 0]


def _strip_body() -> nn.Sequential:
    """From a strip 40 pixels tall to a row of features, one for every four pixels."""
    return nn.Sequential(
        convolution(3, 32, 2),
        convolution(32, 64, 2),
        Residual(64),
        convolution(64, 96, (2, 1)),
        Residual(96),
        convolution(96, 160, 1, (5, 1), 0),
        *(Residual(160, dilation, row=True) for dilation in (1, 2, 4, 1)),
    )


class DigitReader(nn.Module):
    """Per column, logits of the characters (for CTC) and of the wheel's position; per strip, of upright and legible."""

    def __init__(self) -> None:
        super().__init__()
        self.body = _strip_body()
        self.columns = nn.Conv2d(160, len(ALPHABET) + WHEEL_BINS, 1)
        self.flags = nn.Linear(320, 2)

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        features = self.body(standardised(images))
        columns = precise(self.columns, features)[:, :, 0].transpose(1, 2)
        return columns[..., : len(ALPHABET)], columns[..., len(ALPHABET) :], precise(self.flags, pooled(features))


class StateReader(nn.Module):
    """Logits of every state class's values and, last, of none of them. It starts from the digit reader's body."""

    def __init__(self, values: int) -> None:
        super().__init__()
        self.body = _strip_body()
        # Standardising hides how bright a lamp is, and the digit reader has learnt to ignore colour.
        self.tint = nn.Sequential(convolution(3, 32, 2), convolution(32, 32, 2))
        self.values = nn.Linear(320 + 64, values + 1)

    def forward(self, images: Tensor) -> tuple[Tensor]:
        tint = self.tint(functional.avg_pool2d(images.float().permute(0, 3, 1, 2) / 128 - 1, 4))
        return (precise(self.values, torch.cat([pooled(self.body(standardised(images))), pooled(tint)], 1)),)


class DialReader(nn.Module):
    """From an unrolled dial: per bearing, logits of the needle and the scale's two ends; of wrapping and legible."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            convolution(3, 16, (2, 1)),
            convolution(16, 32, 2),
            Residual(32),
            convolution(32, 48, (2, 1)),
            convolution(48, 80, 1, (4, 1), 0),
        )
        self.ring = nn.Sequential(*(Residual(80, step, row=True, ring=True) for step in (1, 2, 4, 8, 16, 32, 1)))
        self.bearings = nn.Conv2d(80, 3, 1)
        self.flags = nn.Linear(160, 2)

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        features = self.ring(self.body(wrapped(standardised(images), 8))[..., 4:-4])
        return precise(self.bearings, features)[:, :, 0], precise(self.flags, pooled(features))
