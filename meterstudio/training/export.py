"""Runs networks that are still in PyTorch, and saves them as a model folder: safetensors, ONNX and the config."""

import copy
import io
import threading
import warnings
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import nn

from meterstudio import STARTER_MODEL
from meterstudio.imaging.geometry import Array
from meterstudio.inference.config import WEIGHTS_FILE, ModelConfig
from meterstudio.inference.runner import OnnxRunner
from meterstudio.methods.registry import method_named
from meterstudio.project.files import write_atomically
from meterstudio.training.quantisation import quantised
from meterstudio.training.weights import save_tensors

_TRACING_SIZE = (64, 64)
"""For a network that takes any size."""
_OPSET = 17
_EXPORT_SECONDS_PER_NETWORK = 0.2
_EXPORT_SECONDS_PER_MODULE = 0.003
_EXPORT_SECONDS_PER_PARAMETER = 6e-8
_QUANTISING_FACTOR = 2.5


class TorchRunner:
    """A predictor's runner for networks as they stand, on whichever device they are. Any other is the starter's."""

    def __init__(self, networks: Mapping[str, nn.Module]) -> None:
        self._networks = networks
        self._starter = OnnxRunner(STARTER_MODEL, threads=1)
        self._lock = threading.Lock()

    @torch.no_grad()
    def __call__(self, network: str, images: Sequence[Array]) -> list[Array]:
        if network not in self._networks:
            return self._starter(network, images)
        module = self._networks[network]
        with self._lock:
            if module.training:
                module.eval()
        outputs = module(torch.from_numpy(np.stack(images)).to(next(module.parameters()).device))
        return [output.cpu().numpy() for output in outputs]


def save_model(
    folder: Path,
    config: ModelConfig,
    networks: Mapping[str, nn.Module],
    calibration_batches: Mapping[str, Iterable[Array]],
    unchanged: Sequence[str] = (),
) -> None:
    """Write a model into `folder`.

    A network that has `calibration_batches` of typical images is quantised. The starter's ONNX files are copied for
    the `unchanged` networks, and for those that only `config` lists.
    """
    weights: dict[str, torch.Tensor] = {}
    checksums = {}
    for name in dict.fromkeys([*networks, *config.checksums]):
        network = networks.get(name)
        if network is not None and method_named(config.method).network(name).is_tuned:
            weights |= {key: _compact(value) for key, value in network.state_dict(prefix=f"{name}.").items()}
        if network is None or name in unchanged:
            graph = (STARTER_MODEL / f"{name}.onnx").read_bytes()
        elif name in calibration_batches:
            graph = quantised(_onnx_graph(name, network, config), calibration_batches[name])
        else:
            graph = _with_half_weights(_onnx_graph(name, network, config))
        write_atomically(folder / f"{name}.onnx", graph)
        checksums[name] = zlib.crc32(graph)
    save_tensors(folder / WEIGHTS_FILE, weights)
    replace(config, checksums=checksums).save(folder)


def export_seconds(network: nn.Module, *, quantise: bool) -> float:
    """About how long `save_model` takes for one network."""
    modules = len(list(network.modules()))
    parameters = sum(each.numel() for each in network.parameters())
    seconds = (
        _EXPORT_SECONDS_PER_NETWORK + _EXPORT_SECONDS_PER_MODULE * modules + _EXPORT_SECONDS_PER_PARAMETER * parameters
    )
    return seconds * (_QUANTISING_FACTOR if quantise else 1)


def _compact(tensor: torch.Tensor) -> torch.Tensor:
    """Kernels and matrices in half precision. Biases and statistics are small, and stay exact."""
    return tensor.half() if tensor.ndim > 1 and tensor.is_floating_point() else tensor


def _onnx_graph(name: str, network: nn.Module, config: ModelConfig) -> bytes:
    shape = config.network_input(name)
    width, height = shape.size or _TRACING_SIZE
    axes = {0: "batch", 1: "height", 2: "width"} if shape.size is None else {0: "batch"}
    if shape.any_width:
        axes[2] = "width"
    graph = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        # The TorchScript exporter takes a tenth of the time of its successor.
        torch.onnx.export(
            copy.deepcopy(network).cpu().eval(),
            (torch.zeros(2, height, width, shape.channels, dtype=torch.uint8),),
            graph,  # type: ignore[arg-type]
            input_names=["images"],
            dynamic_axes={"images": axes},
            opset_version=_OPSET,
            dynamo=False,
        )
    return graph.getvalue()


def _with_half_weights(graph: bytes) -> bytes:
    """A graph at half the size. ONNX Runtime widens the weights as it loads them, so it computes as before."""
    model = onnx.load_from_string(graph)
    for weights in model.graph.initializer:
        values = onnx.numpy_helper.to_array(weights)
        if values.dtype == np.float32 and values.ndim > 1 and np.abs(values).max() < np.finfo(np.float16).max:
            half_name = f"{weights.name}.half"
            model.graph.node.insert(
                0, onnx.helper.make_node("Cast", [half_name], [weights.name], to=onnx.TensorProto.FLOAT)
            )
            weights.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), half_name))
    return model.SerializeToString()
