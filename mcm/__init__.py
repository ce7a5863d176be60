"""Design, compute and evaluate music similarity measures as rows of a database."""

from importlib import import_module
from typing import TYPE_CHECKING

from mcm.errors import Error, Invalid, NotComputed, NotFound, Stale

if TYPE_CHECKING:
    from mcm.analysis.agreement import Agreement
    from mcm.analysis.classification import Classification
    from mcm.analysis.hubs import Hubs
    from mcm.analysis.leaderboard import Leaderboard
    from mcm.analysis.sweep import Sweep
    from mcm.database import Database, Incomplete, open
    from mcm.evaluation import Evaluation
    from mcm.executables.arguments import Range
    from mcm.executables.registry import distance, extractor, list_executables
    from mcm.field import Field
    from mcm.listening import Listener, ListeningTest
    from mcm.playlist import Playlist
    from mcm.similarity import Neighbour, Similarity
    from mcm.song import Song
    from mcm.values import Audio, Frames, Gaussian, Gmm, Hmm, Svm, Vector, from_blob

__version__ = "0.1.0"

__all__ = [
    "Agreement",
    "Audio",
    "Classification",
    "Database",
    "Error",
    "Evaluation",
    "Field",
    "Frames",
    "Gaussian",
    "Gmm",
    "Hmm",
    "Hubs",
    "Incomplete",
    "Invalid",
    "Leaderboard",
    "Listener",
    "ListeningTest",
    "Neighbour",
    "NotComputed",
    "NotFound",
    "Playlist",
    "Range",
    "Similarity",
    "Song",
    "Stale",
    "Svm",
    "Sweep",
    "Vector",
    "distance",
    "extractor",
    "from_blob",
    "list_executables",
    "open",
]

# Loaded on first use, so that a worker process never pays for the database libraries.
_LAZY = {
    "analysis.agreement": ["Agreement"],
    "analysis.classification": ["Classification"],
    "analysis.hubs": ["Hubs"],
    "analysis.leaderboard": ["Leaderboard"],
    "analysis.sweep": ["Sweep"],
    "database": ["Database", "Incomplete", "open"],
    "evaluation": ["Evaluation"],
    "executables.arguments": ["Range"],
    "executables.registry": ["distance", "extractor", "list_executables"],
    "field": ["Field"],
    "listening": ["Listener", "ListeningTest"],
    "playlist": ["Playlist"],
    "similarity": ["Neighbour", "Similarity"],
    "song": ["Song"],
    "values": ["Audio", "Frames", "Gaussian", "Gmm", "Hmm", "Svm", "Vector", "from_blob"],
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                return getattr(import_module(f"mcm.{module}"), name)
        raise AttributeError(f"module 'mcm' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
