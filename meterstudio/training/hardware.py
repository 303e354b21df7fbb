"""Where training runs, and in which precision."""

import re
import warnings
from concurrent.futures import ThreadPoolExecutor

import torch
from torch.nn import functional

from meterstudio import UserError
from meterstudio.language import tr

_OUT_OF_MEMORY = re.compile("out of memory|can't allocate memory|not enough memory|insufficient memory", re.IGNORECASE)
"""Only CUDA's error has a class of its own. The CPU's, MPS's and OpenCV's are told by their words."""


def choose_device(name: str) -> torch.device:
    """The device called "cpu", "cuda" or "mps", or for "auto" the fastest that works.

    Raises UserError if a named one is absent or does not work.
    """
    is_present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
    if name == "auto":
        working = (gpu for gpu in is_present if is_present[gpu] and _failure_on(gpu) is None)
        return torch.device(next(working, "cpu"))
    if name == "cpu":
        return torch.device(name)
    if not is_present[name]:
        raise UserError(
            tr(
                "This computer has no {device} device that PyTorch can use. Choose the CPU instead.",
                device=name.upper(),
            )
        )
    if cause := _failure_on(name):
        raise UserError(
            tr(
                "PyTorch cannot train on this {device} device ({cause}). Choose the CPU instead.",
                device=name.upper(),
                cause=cause,
            )
        )
    return torch.device(name)


def _failure_on(device: str) -> str | None:
    """Why a tiny training step fails on a device, or None. PyTorch lists even GPUs for which it has no kernels."""
    try:
        with warnings.catch_warnings(action="ignore"):
            _take_trial_step(device)
    except RuntimeError as error:
        return str(error).partition("\n")[0] or type(error).__name__
    return None


def _take_trial_step(device: str) -> None:
    kernel = torch.ones(4, 3, 3, 3, device=device, requires_grad=True)
    features = functional.conv2d(torch.ones(2, 3, 8, 8, device=device), kernel).flatten(1)
    (gradient,) = torch.autograd.grad((features @ features.T).sum(), kernel)
    # Fetching a value waits for the device, which reports its errors only then.
    gradient.sum().item()


def is_out_of_memory(error: BaseException) -> bool:
    """Whether an error means that memory ran out."""
    return isinstance(error, MemoryError) or _OUT_OF_MEMORY.search(str(error)) is not None


def torch_pool(workers: int, threads_each: int) -> ThreadPoolExecutor:
    """A pool in which each worker's torch operations use `threads_each` threads."""

    def use_threads() -> None:
        # A thread's first call into torch resets its count to the process's, so that call must come first.
        torch.get_num_threads()
        torch.set_num_threads(threads_each)

    return ThreadPoolExecutor(workers, initializer=use_threads)


def training_precision(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it, which doubles the speed. Where it is emulated it is far slower."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        # oneDNN can be held to older instructions than the CPU has.
        is_allowed = torch.backends.mkldnn.is_available() and torch.ops.mkldnn._is_mkldnn_bf16_supported()
        native = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported() and is_allowed
    return torch.bfloat16 if native else torch.float32
