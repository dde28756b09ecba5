"""The Roofline panel. Its page, which needs pyqtgraph, loads on first use."""

from importlib import import_module

from PySide6.QtWidgets import QWidget

from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.operator import Operator
from lanescope.core.roofline.counts import may_have_work
from lanescope.core.roofline.operator_roofline import roofline_of
from lanescope.widgets.operator.panel import OperatorPanel


class RooflinePanel(OperatorPanel[OperatorRequest]):
    @staticmethod
    def applies(operator: Operator) -> bool:
        return operator.has("roofline") or may_have_work(operator)

    def prepare(self, request: OperatorRequest) -> OperatorRequest:
        """Reads the sections. The page does the little that depends on the chip."""
        import_module("lanescope.widgets.operator.roofline_page")
        roofline_of(request, lambda _: None)
        return request

    def build(self) -> QWidget:
        from lanescope.widgets.operator.roofline_page import RooflinePage

        self.page = RooflinePage(self.preferences)
        return self.page

    def present(self, prepared: OperatorRequest) -> None:
        self.page.show_request(prepared)
