"""Layers that several networks share."""

import torch
from torch import Tensor, nn
from torch.nn import functional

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


class RowAttention(nn.Module):
    """Self-attention among the columns of a row of features, shaped (batch, channels, 1, columns)."""

    _HEAD_CHANNELS = 32

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.heads = channels // self._HEAD_CHANNELS
        self.queries_keys_values = nn.Sequential(
            nn.Conv2d(channels, 3 * channels, 1, bias=False), nn.BatchNorm2d(3 * channels)
        )
        self.projection = nn.Conv2d(channels, channels, 1, bias=False)
        self.norm = nn.BatchNorm2d(channels)
        nn.init.constant_(self.norm.weight, 0.2)

    def forward(self, features: Tensor) -> Tensor:
        shape = (-1, 3, self.heads, self._HEAD_CHANNELS, features.shape[3])
        queries, keys, values = self.queries_keys_values(features).reshape(shape).unbind(1)
        weights = (queries.transpose(2, 3) @ keys * self._HEAD_CHANNELS**-0.5).softmax(3)
        attended = (values @ weights.transpose(2, 3)).reshape(features.shape)
        return features + self.norm(self.projection(attended))


def wrapped(features: Tensor, columns: int) -> Tensor:
    return torch.cat([features[..., -columns:], features, features[..., :columns]], -1) if columns else features


def standardised(images: Tensor) -> Tensor:
    """Each colour loses its own mean, or a vivid backlight would count as contrast and drown faint digits."""
    planes = images.permute(0, 3, 1, 2)
    # Unless they are flattened, ONNX Runtime keeps the channels last, and takes ten times as long to subtract.
    pixels = planes.flatten(2).float()
    pixels = pixels - pixels.mean(2, keepdim=True)
    return (pixels / (pixels.abs().mean((1, 2), keepdim=True) * 1.25 + 3)).reshape(planes.shape)


def pooled(features: Tensor) -> Tensor:
    return torch.cat([features.mean((2, 3)), features.amax((2, 3))], 1)


def precise(layer: nn.Module, features: Tensor) -> Tensor:
    """A last layer in full precision: bfloat16 has too few digits for a coordinate."""
    with torch.autocast(features.device.type, enabled=False):
        return layer(features.float())
