"""Notebooks run in this environment's own Python, whatever kernels the user has installed."""

import sys

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager


class OwnPython(KernelSpecManager):
    """With no folder to search, Jupyter offers one kernel: the running interpreter's."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


class PagePython(OwnPython):
    """The same interpreter, with the lighter kernel of page_kernel.py."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        # -P keeps the notebook's folder from hiding a module while the kernel starts.
        launcher = [sys.executable, "-P", "-m", "cardlib.serve.page_kernel"]
        spec.argv = [*launcher, "-f", "{connection_file}"]
        return spec
