"""CAM++ (arXiv:2303.00332), the speaker network of 3D-Speaker, in numpy. Channels are the last axis throughout."""

from pathlib import Path

import numpy as np

from jarvis_fsm.speech.speakers.checkpoint import Array, read_checkpoint

STRIDE = 2  # frames of input for each frame of output

_BLOCKS = ((12, 1), (24, 2), (16, 2))  # the layers in each, and their dilation
_SEGMENT_FRAMES = 100


class Network:
    def __init__(self, path: Path) -> None:
        tensors = read_checkpoint(path)
        # Each kernel as taps by inputs by outputs, and each batch norm as a scale and a shift.
        self._kernels = {
            name.removesuffix(".weight"): np.ascontiguousarray(np.moveaxis(tensor, (1, 0), (-2, -1)))
            for name, tensor in tensors.items()
            if tensor.ndim > 1
        }
        self._biases = {name: tensors[f"{name}.bias"] for name in self._kernels if f"{name}.bias" in tensors}
        self._norms: dict[str, tuple[Array, Array]] = {}
        for name in (key.removesuffix(".running_var") for key in tensors if key.endswith(".running_var")):
            scale = tensors.get(f"{name}.weight", 1) / np.sqrt(tensors[f"{name}.running_var"] + 1e-5)
            self._norms[name] = (
                scale,
                tensors.get(f"{name}.bias", 0) - tensors[f"{name}.running_mean"] * scale,
            )

    def frames(self, bands: Array) -> Array:
        """What each moment says about the voice. This is nearly all of the work."""
        x = self._along_time(self._head(bands - bands.mean(axis=0)), "xvector.tdnn.linear")[::STRIDE]
        x = self._activate(x, "xvector.tdnn.nonlinear.batchnorm")
        for block, (layers, dilation) in enumerate(_BLOCKS, 1):
            for layer in range(1, layers + 1):
                x = np.hstack([x, self._dense_layer(x, f"xvector.block{block}.tdnnd{layer}", dilation)])
            transit = f"xvector.transit{block}"
            x = self._linear(self._activate(x, f"{transit}.nonlinear.batchnorm"), f"{transit}.linear")
        return self._activate(x, "xvector.out_nonlinear.batchnorm")

    def pool(self, frames: Array) -> Array:
        """The voice in any stretch of `frames`, as a unit vector."""
        statistics = np.concatenate([frames.mean(axis=0), frames.std(axis=0, ddof=1)])
        vector = self._norm(
            self._linear(statistics, "xvector.dense.linear"), "xvector.dense.nonlinear.batchnorm"
        )
        return vector / np.linalg.norm(vector)

    def _head(self, bands: Array) -> Array:
        x = self._activate(self._along_both(bands.T[:, :, None], "head.conv1"), "head.bn1")
        for layer in ("head.layer1", "head.layer2"):
            shortcut = self._norm(self._along_both(x, f"{layer}.0.shortcut.0", 2), f"{layer}.0.shortcut.1")
            x = np.maximum(self._residual(x, f"{layer}.0", 2) + shortcut, 0)
            x = np.maximum(self._residual(x, f"{layer}.1", 1) + x, 0)
        x = self._activate(self._along_both(x, "head.conv2", 2), "head.bn2")
        return x.transpose(1, 2, 0).reshape(len(bands), -1)

    def _residual(self, x: Array, name: str, stride: int) -> Array:
        x = self._activate(self._along_both(x, f"{name}.conv1", stride), f"{name}.bn1")
        return self._norm(self._along_both(x, f"{name}.conv2"), f"{name}.bn2")

    def _dense_layer(self, x: Array, name: str, dilation: int) -> Array:
        """A convolution, masked by the context of the whole clip and of each segment."""
        x = self._linear(self._activate(x, f"{name}.nonlinear1.batchnorm"), f"{name}.linear1")
        x = self._activate(x, f"{name}.nonlinear2.batchnorm")
        segments = [x[at : at + _SEGMENT_FRAMES].mean(axis=0) for at in range(0, len(x), _SEGMENT_FRAMES)]
        context = np.maximum(
            self._linear(np.stack(segments) + x.mean(axis=0), f"{name}.cam_layer.linear1"), 0
        )
        mask = (1 + np.tanh(self._linear(context, f"{name}.cam_layer.linear2") / 2)) / 2  # the sigmoid
        local = self._along_time(x, f"{name}.cam_layer.linear_local", dilation)
        local *= mask.repeat(_SEGMENT_FRAMES, axis=0)[: len(x)]
        return local

    def _along_both(self, x: Array, name: str, stride: int = 1) -> Array:
        """A convolution over bands and time, which strides over bands alone. One band at a time stays in the CPU's cache."""
        kernel, (bands, times, _) = self._kernels[name], x.shape
        size, outputs = len(kernel), kernel.shape[-1]
        padded = np.pad(x, ((size // 2,) * 2, (size // 2,) * 2, (0, 0)))
        result = np.empty((bands // stride, times, outputs), np.float32)
        for row, band in enumerate(range(0, bands, stride)):
            taps = [padded[band + up, on : on + times] for up in range(size) for on in range(size)]
            np.matmul(np.hstack(taps), kernel.reshape(-1, outputs), out=result[row])
        return result

    def _along_time(self, x: Array, name: str, dilation: int = 1) -> Array:
        kernel = self._kernels[name]
        reach = len(kernel) // 2 * dilation
        padded = np.pad(x, ((reach, reach), (0, 0)))
        taps = [padded[at : at + len(x)] for at in range(0, 2 * reach + 1, dilation)]
        return np.hstack(taps) @ kernel.reshape(-1, kernel.shape[-1])

    def _linear(self, x: Array, name: str) -> Array:
        result: Array = x @ self._kernels[name][0]
        return result + self._biases[name] if name in self._biases else result

    def _norm(self, x: Array, name: str) -> Array:
        scale, shift = self._norms[name]
        result = x * scale
        result += shift
        return result

    def _activate(self, x: Array, name: str) -> Array:
        result = self._norm(x, name)
        np.maximum(result, 0, out=result)
        return result
