"""The window's language, switched live through QTranslator."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from lanescope.core.text import LANGUAGES, TRANSLATIONS, fill

_translators: list[QTranslator] = []
_current = ["en"]


def tr(key: str, /, **values: object) -> str:
    return fill(QCoreApplication.translate("lanescope", key), values)


def system_language() -> str:
    spoken = QLocale.system().language()
    return next((name for name in LANGUAGES if QLocale(name).language() == spoken), "en")


def current_language() -> str:
    return _current[0]


def set_language(language: str) -> None:
    """Qt then sends every widget a LanguageChange event."""
    qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    while _translators:
        QCoreApplication.removeTranslator(_translators.pop())
    for name, folder in ((f"qtbase_{language}", qt_folder), (language, str(TRANSLATIONS))):
        translator = QTranslator()
        if translator.load(name, folder):
            QCoreApplication.installTranslator(translator)
            _translators.append(translator)
    _current[0] = language
