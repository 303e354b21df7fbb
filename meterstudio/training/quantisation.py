"""Static 8-bit quantisation of an ONNX network, which makes it 1.5 to 2 times as fast on a CPU."""

import logging
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from unittest.mock import patch

import onnx
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static

from meterstudio.imaging.geometry import Array
from meterstudio.synth.rng import Rng
from meterstudio.training.tasks.task import Task

_QUANTISED_OPERATORS = ["Conv", "Add", "Relu", "Concat", "Resize", "Slice"]
_CALIBRATION_IMAGES = 24

# It logs a warning for every graph that was not pre-processed, which PyTorch's need not be.
logging.getLogger().addFilter(lambda record: "onnxruntime" not in record.pathname)


class _Batches(CalibrationDataReader):
    def __init__(self, batches: Iterable[Array]) -> None:
        self._inputs = ({"images": batch} for batch in batches)

    def get_next(self) -> dict[str, Array] | None:
        return next(self._inputs, None)


def calibration_batches(task: Task) -> Iterator[Array]:
    """Some of the images that a task trains on. Being augmented, they span more than a project's own photos do."""
    rng = Rng(0)
    for _ in range(_CALIBRATION_IMAGES):
        yield task.example(task.sampler(rng), rng)["image"][None]


def quantised(graph: bytes, batches: Iterable[Array]) -> bytes:
    """A network whose body computes in 8 bits, over the ranges that it reaches on these batches of images."""
    model = onnx.load_from_string(graph)
    any_path = patch.object(onnx.shape_inference, "infer_shapes_path", _infer_shapes_path)
    with tempfile.TemporaryDirectory() as scratch, any_path:
        source = Path(scratch) / "float.onnx"
        source.write_bytes(graph)
        target = Path(scratch) / "quantised.onnx"
        quantize_static(
            source,
            target,
            _Batches(batches),
            op_types_to_quantize=_QUANTISED_OPERATORS,
            nodes_to_quantize=_body(model.graph),
            per_channel=True,
            # With full 8-bit weights, the sums saturate on CPUs that have AVX2 but no VNNI.
            reduce_range=True,
            activation_type=QuantType.QUInt8,
        )
        return target.read_bytes()


def _infer_shapes_path(source: str, target: str) -> None:
    """Stands in for ONNX's own, which on Windows cannot write to the temporary folder of a user with a Chinese name."""
    onnx.save(onnx.shape_inference.infer_shapes(onnx.load(source)), target)


def _body(graph: onnx.GraphProto) -> list[str]:
    """The nodes from the first convolution up to the output layers, whose coordinates need more than 8 bits.

    An output layer is a direct child of its network, so its node's name has one level.
    """
    convolutions = [index for index, node in enumerate(graph.node) if node.op_type == "Conv"]
    first_output = next(index for index in convolutions if graph.node[index].name.count("/") == 2)
    return [node.name for node in graph.node[convolutions[0] : first_output]]
