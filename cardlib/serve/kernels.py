"""Notebooks run in this environment's own Python, whatever kernels the user has installed."""

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager


class OwnPython(KernelSpecManager):
    """With no folder to search, Jupyter offers one kernel: the running interpreter's."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


class PagePython(OwnPython):
    """The same, less what only somebody typing code needs."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        spec.argv = [*spec.argv, "--HistoryManager.enabled=False", "--log-level=ERROR"]
        return spec
