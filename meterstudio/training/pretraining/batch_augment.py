"""Photometric augmentation of whole batches on the training device.

Generating a picture costs far more than learning from it, so pretraining shows each one many times, in another light
and focus each time. Nothing here moves a pixel, so the targets stay valid.
"""

import math

import torch
from torch import Tensor
from torch.nn import functional

_KERNEL_SIZE = 7
_JPEG_BLOCK = 8
_LUMA = (0.3, 0.59, 0.11)
_TUNGSTEN = (0.1, -0.25, -0.6)
"""The logarithms of the gains in red, green and blue under a bulb, which turns a white face as red as its ink."""


def augment(images: Tensor, blur: float) -> Tensor:
    """8-bit RGB pictures (batch, height, width, 3), each degraded differently. `blur` is the largest sigma."""
    pixels = images.permute(0, 3, 1, 2).float().contiguous()
    pixels = _relit(pixels)
    pixels = _recoloured(pixels)
    pixels = _defocused(pixels, blur)
    pixels = _noisy(pixels)
    pixels = _compressed(pixels)
    return pixels.clamp_(0, 255).permute(0, 2, 3, 1).contiguous().to(torch.uint8)


def _draw(pixels: Tensor, low: float, high: float, chance: float = 1, channels: int = 1) -> Tensor:
    """A uniform number for each picture, shaped to broadcast over it. It is 0 except with `chance`."""
    draws = torch.rand(len(pixels), channels + 1, 1, 1, device=pixels.device)
    return (low + draws[:, 1:] * (high - low)) * (draws[:, :1] < chance)


def _smooth_noise(pixels: Tensor, cell: int) -> Tensor:
    """Normal noise with blotches about `cell` pixels across."""
    height, width = pixels.shape[2:]
    coarse = torch.randn(len(pixels), 1, height // cell + 2, width // cell + 2, device=pixels.device)
    return functional.interpolate(coarse, (height, width), mode="bilinear", align_corners=True)


def _luma(pixels: Tensor) -> Tensor:
    return pixels[:, :1] * _LUMA[0] + pixels[:, 1:2] * _LUMA[1] + pixels[:, 2:] * _LUMA[2]


def _relit(pixels: Tensor) -> Tensor:
    """Uneven light, hard-edged shadows, and glare."""
    light = (_smooth_noise(pixels, 96) * _draw(pixels, 0, 0.4, 0.6)).exp()
    shadow = (_smooth_noise(pixels, 128) * _draw(pixels, 3, 30)).sigmoid() * _draw(pixels, 0.1, 0.6, 0.2)
    glare = (_smooth_noise(pixels, 48) - 0.3).clamp(0, 1) * _draw(pixels, 0.1, 0.75, 0.25)
    lit = pixels * (light * (1 - shadow))
    return lit + (255 - lit) * glare


def _recoloured(pixels: Tensor) -> Tensor:
    """Saturation, white balance, exposure, haze and gamma. Red stays red, since it marks decimals."""
    grey = _luma(pixels)
    pixels = grey + (pixels - grey) * (1 + _draw(pixels, -0.65, 0.4, 0.8))
    warmth = _draw(pixels, -0.5, 1.3, 0.25) * pixels.new_tensor(_TUNGSTEN)[:, None, None]
    balance = (_draw(pixels, -0.06, 0.06, 1, 3) + _draw(pixels, -0.25, 0.25, 0.2, 3) + warmth).exp()
    exposure = (_draw(pixels, -0.4, 0.3) + _draw(pixels, -1.1, 0.7, 0.18)).exp()
    haze = _draw(pixels, 0, 0.65, 0.3)
    pixels = pixels * (balance * exposure * (1 - haze)) + haze * _draw(pixels, 40, 230) + _draw(pixels, -25, 10, 0.3)
    return (pixels / 255).clamp(1e-3, 1) ** _draw(pixels, -0.45, 0.5, 0.5).exp() * 255


def _defocused(pixels: Tensor, most: float) -> Tensor:
    """Blur, stretched in one direction as by a shaking hand, or else the halo of a phone's sharpening."""
    count, channels, height, width = pixels.shape
    steps = torch.arange(_KERNEL_SIZE, device=pixels.device) - _KERNEL_SIZE // 2
    angle = _draw(pixels, 0, math.pi)
    along = steps * angle.cos() + steps[:, None] * angle.sin()
    across = steps[:, None] * angle.cos() - steps * angle.sin()
    sigma = 0.25 + _draw(pixels, 0, 1, 0.7) ** 1.5 * (most - 0.25)
    streak = sigma + _draw(pixels, 0, most * 0.7, 0.15)
    kernels = (-0.5 * ((along / streak) ** 2 + (across / sigma) ** 2)).exp()
    kernels = (kernels / kernels.sum((2, 3), keepdim=True)).repeat_interleave(channels, 0)
    padded = functional.pad(pixels.reshape(1, -1, height, width), [_KERNEL_SIZE // 2] * 4, mode="replicate")
    blurred = functional.conv2d(padded, kernels, groups=count * channels).reshape(pixels.shape)
    around = functional.avg_pool2d(blurred, 5, 1, 2, count_include_pad=False)
    return blurred + (blurred - around) * _draw(pixels, 0.3, 2, 0.25)


def _noisy(pixels: Tensor) -> Tensor:
    """Grain, both fine and as an enlarged crop shows it. It is weaker in a flat picture, which it would drown."""
    contrast = (pixels.std((2, 3), keepdim=True).mean(1, keepdim=True) / 40).clamp(0.15, 1)
    fine = torch.randn_like(pixels) * _draw(pixels, 0, 6, 0.4)
    coarse = _smooth_noise(pixels, 2) * _draw(pixels, 0, 9, 0.4) + _smooth_noise(pixels, 5) * _draw(pixels, 0, 7, 0.3)
    return pixels + (fine + coarse) * contrast


def _compressed(pixels: Tensor) -> Tensor:
    """JPEG's two losses: colour at a lower resolution, and quantised blocks of brightness."""
    count, _, height, width = pixels.shape
    luma = _luma(pixels)
    chroma = pixels - luma
    smeared = functional.interpolate(functional.avg_pool2d(chroma, 4), (height, width), mode="bilinear")
    chroma = chroma + (smeared - chroma) * _draw(pixels, 0.5, 1, 0.5)

    steps = torch.arange(_JPEG_BLOCK, device=pixels.device)
    basis = functional.normalize(((steps + 0.5) * steps[:, None] * math.pi / _JPEG_BLOCK).cos(), dim=1)
    transform = torch.kron(basis, basis)
    blocks = functional.pixel_unshuffle(luma, _JPEG_BLOCK).flatten(2)
    coarseness = 0.01 + _draw(pixels, 0.3, 3, 0.3).reshape(count, 1, 1)
    quantum = coarseness * (3 + 2 * (steps + steps[:, None]).reshape(-1, 1))
    restored = transform.T @ ((transform @ blocks / quantum).round() * quantum)
    shape = (count, -1, height // _JPEG_BLOCK, width // _JPEG_BLOCK)
    return functional.pixel_shuffle(restored.reshape(shape), _JPEG_BLOCK) + chroma
